"""Conditions keep their size, and pruning is for the planner alone."""

from itertools import pairwise

import pytest

import planner
import rl
from planner.grounding.relevance import relevant_part
from samples import pack, read

COUNT = 40
NAMES = [f"o{number}" for number in range(COUNT)]
EACH = ["?a", "?b", "?c", "?d", "?e", "?f", "?g", "?h"]
CHAIN = " ".join(f"(next {one} {other})" for one, other in pairwise(EACH))


def switches(condition, parameters=""):
    pairs = [f"(next {one} {other})" for at, one in enumerate(NAMES) for other in NAMES[at + 1 :]]
    return read(f"""(define (domain d) (:constants {" ".join(NAMES)})
      (:predicates (p ?x) (q ?x) (next ?x ?y) (six ?a ?b ?c ?d ?e ?f) (done))
      (:action set-p :parameters (?x) :effect (p ?x))
      (:action set-q :parameters (?x) :effect (q ?x))
      (:action finish :parameters ({parameters}) :precondition {condition} :effect (done)))
      (define (problem p) (:init (six o1 o2 o3 o4 o5 o6) {" ".join(pairs)}) (:goal (done)))""")


@pytest.mark.parametrize(
    ("condition", "cost"),
    [
        (f"(and {' '.join(f'(or (p {name}) (q {name}))' for name in NAMES)})", COUNT + 1),
        ("(forall (?x) (or (p ?x) (q ?x)))", COUNT + 1),
        ("(forall (?x) (exists (?y) (and (= ?x ?y) (or (p ?y) (q ?x)))))", COUNT + 1),
        (f"(exists ({' '.join(EACH)}) (and {' '.join(f'(p {each})' for each in EACH)}))", 2),
        (f"(exists ({' '.join(EACH)}) (and {CHAIN} (p ?a) (q ?h)))", 3),
        (f"(forall ({' '.join(EACH)}) (or {' '.join(f'(not (p {v}))' for v in EACH)}))", 1),
    ],
)
def test_nothing_is_multiplied_out(condition, cost):
    # Multiplied out, these have 2 ** 40 alternatives, or up to 40 ** 8.
    task = switches(condition)
    assert pack(task).task.rules.count < 10 * COUNT**2
    assert planner.solve(task, fast=True).cost == cost


def test_a_disjunction_binds_parameters():
    task = switches("(or (six ?a ?b ?c ?d ?e ?f) (six ?f ?e ?d ?c ?b ?a))", " ".join(EACH[:6]))
    assert len(pack(task).task.steps) == 2 * COUNT + 2


def test_derived_facts_that_never_change_are_compiled_away():
    task = read("""(define (domain d) (:predicates (road ?x ?y) (way ?x ?y) (at ?x))
      (:derived (way ?x ?y) (or (road ?x ?y) (exists (?z) (and (road ?x ?z) (way ?z ?y)))))
      (:action go :parameters (?x ?y) :precondition (and (at ?x) (way ?x ?y)) :effect (at ?y)))
      (define (problem p) (:objects a b c) (:init (at a) (road a b) (road b c)) (:goal (at c)))""")
    assert (pack(task).task.rules.axiom_count, planner.solve(task).cost) == (0, 1)


def test_only_the_planner_prunes():
    task = read("""Initial Situation: none
    Goal: tea
    BOIL IF ADD water
    BREW IF water ADD tea
    TUNE IF ADD music
    DANCE IF music DELETE water""")
    pruned = relevant_part(pack(task).task, planner.Budget())
    assert [step.code for step in pruned.steps] == ["(boil)", "(brew)"]
    assert sorted(pruned.facts) == [("tea",), ("water",)]
    comparison = rl.compare(task, seeds=1, steps=10)
    assert (comparison.planner.expanded, comparison.exact.states) == (2, 6)


def test_an_effect_may_reuse_a_variable_of_its_condition():
    task = read("""(define (domain d) (:predicates (lit ?x) (seen ?x))
      (:action look :effect (when (exists (?x) (lit ?x)) (forall (?x) (seen ?x)))))
      (define (problem p) (:objects a b) (:init (lit a)) (:goal (seen b)))""")
    assert planner.solve(task).cost == 1
