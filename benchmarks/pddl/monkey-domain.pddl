; domains/monkey.strips for the peer.
(define (domain monkey)
  (:requirements :strips)
  (:constants monkey bananas box low high)
  (:predicates (at ?thing ?place) (height ?thing ?level) (path ?from ?to) (has ?who ?what)
               (go ?who ?to) (grasp ?who ?what) (climb ?who ?what) (push ?who ?what ?to))
  (:action go
    :parameters (?x ?y)
    :precondition (and (at monkey ?x) (path ?x ?y) (height monkey low))
    :effect (and (go monkey ?y) (at monkey ?y) (not (at monkey ?x))))
  (:action grasp
    :parameters (?x ?y)
    :precondition (and (at monkey ?x) (at bananas ?x) (height monkey ?y) (height bananas ?y))
    :effect (and (grasp monkey bananas) (has monkey bananas)))
  (:action climb
    :parameters (?x)
    :precondition (and (at monkey ?x) (at box ?x) (height monkey low) (height box low))
    :effect (and (climb monkey box) (height monkey high) (not (height monkey low))))
  (:action push
    :parameters (?x ?y)
    :precondition (and (at monkey ?x) (at box ?x) (height monkey low) (height box low) (path ?x ?y))
    :effect (and (push monkey box ?y) (at monkey ?y) (at box ?y)
                 (not (at monkey ?x)) (not (at box ?x)))))
