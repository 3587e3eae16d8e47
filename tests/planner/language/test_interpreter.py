"""The lifted model holds PDDL's features too, and replay rejects wrong plans."""

from fractions import Fraction

import pytest

import planner
from planner.language.interpreter import World, replay
from planner.language.model import (
    ALWAYS,
    Atom,
    DerivedRule,
    Effect,
    Junction,
    Not,
    Operator,
    Quantified,
    Step,
    Task,
    Variable,
)
from samples import MONKEY

LAMP, OTHER = Variable("l", ("lamp",)), Variable("m", ("lamp",))


def atom(predicate, *terms):
    return Atom(predicate, terms, None)


def operator(*effects, parameters=()):
    return Operator("do", parameters, ("do",), ALWAYS, effects, Fraction(1), None)


def lamps(goal, operators, strata=()):
    objects = {name: frozenset({"lamp"}) for name in "abc"} | {"cat": frozenset({"pet"})}
    initial = (atom("on", "a"), atom("wire", "a", "b"), atom("wire", "b", "c"))
    return Task(objects, initial, goal, operators, strata=strata)


def test_conditional_effects_read_the_old_state():
    toggle = operator(
        Effect(atom("on", LAMP), True, (LAMP,), Not(atom("on", LAMP))),
        Effect(atom("on", LAMP), False, (LAMP,), atom("on", LAMP)),
    )
    task = lamps(ALWAYS, (toggle,))
    world = World(task)
    world.take(Step(toggle, ()))
    assert {fact[1] for fact in world.facts if fact[0] == "on"} == {"b", "c"}
    with pytest.raises(planner.InputError, match="conditional"):
        planner.solve(task)


def test_derived_predicates_recur_and_negate_earlier_strata():
    fed = Quantified((OTHER,), Junction((atom("live", OTHER), atom("wire", OTHER, LAMP))), False)
    live = DerivedRule(atom("live", LAMP), Junction((atom("on", LAMP), fed), needs_all=False))
    dark = DerivedRule(atom("dark"), Quantified((LAMP,), Not(atom("live", LAMP)), True))
    switch_off = operator(Effect(atom("on", "a"), False))
    task = lamps(atom("dark"), (switch_off,), ((live,), (dark,)))
    assert World(task).holds(atom("live", "c"), {})
    assert not World(task).holds(atom("dark"), {})
    assert replay(task, [Step(switch_off, ())]) == 1


def test_types_restrict_grounding():
    switch_on = operator(Effect(atom("on", LAMP), True), parameters=(LAMP,))
    assert planner.solve(lamps(atom("on", "c"), (switch_on,))).cost == 1
    assert planner.solve(lamps(atom("on", "cat"), (switch_on,))).status == "unsolvable"


def test_replay_rejects_wrong_plans():
    task = planner.load(MONKEY)
    plan = planner.solve(task).plan
    with pytest.raises(planner.InvalidPlan, match=r"\(push c b\) does not apply"):
        replay(task, plan[1:])
    with pytest.raises(planner.InvalidPlan, match="before the goal"):
        replay(task, plan[:-1])
