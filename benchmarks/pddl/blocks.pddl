; domains/blocks.strips for the peer. tasks.py fills in the cost of stacking.
(define (domain blocks)
  (:requirements :strips :action-costs)
  (:predicates (on ?block ?below) (on-table ?block) (clear ?block) (holding ?block) (hand-empty))
  (:functions (total-cost))
  (:action pick-up
    :parameters (?block)
    :precondition (and (on-table ?block) (clear ?block) (hand-empty))
    :effect (and (holding ?block) (increase (total-cost) 1)
                 (not (on-table ?block)) (not (clear ?block)) (not (hand-empty))))
  (:action put-down
    :parameters (?block)
    :precondition (holding ?block)
    :effect (and (on-table ?block) (clear ?block) (hand-empty) (increase (total-cost) 1)
                 (not (holding ?block))))
  (:action stack
    :parameters (?block ?below)
    :precondition (and (holding ?block) (clear ?below))
    :effect (and (on ?block ?below) (clear ?block) (hand-empty) (increase (total-cost) STACK-COST)
                 (not (holding ?block)) (not (clear ?below))))
  (:action unstack
    :parameters (?block ?below)
    :precondition (and (on ?block ?below) (clear ?block) (hand-empty))
    :effect (and (holding ?block) (clear ?below) (increase (total-cost) 1)
                 (not (on ?block ?below)) (not (clear ?block)) (not (hand-empty)))))
