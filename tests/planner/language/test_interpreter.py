"""The interpreter, which replays every plan, against brute force."""

import pytest

import planner
from planner.language.interpreter import World, replay
from planner.language.model import Step
from random_pddl import random_pddl
from samples import MONKEY, read


@pytest.mark.parametrize("number", range(100))
def test_a_walk_has_the_true_states(number):
    truth = random_pddl(number)
    task = read(truth.text)
    operators = {operator.name: operator for operator in task.operators}
    world, state = World(task), truth.initial
    for turn in range(10):
        assert {fact for fact in world.facts if "toll" not in fact[0]} == state
        assert world.holds(task.goal, {}) == truth.is_goal(state)
        edges = truth.edges[state]
        assert {code for code, _, _ in edges} == {
            Step(operator, tuple(binding[each] for each in operator.parameters)).code
            for operator in task.operators
            for binding in world.witnesses(operator.parameters, operator.precondition, True, {})
        }
        if edges:
            code, _, state = edges[(number + turn * turn) % len(edges)]
            name, *objects = code.strip("()").split()
            world.take(Step(operators[name], tuple(objects)))


def test_replay_rejects_wrong_plans():
    task = planner.load(MONKEY)
    plan = planner.solve(task).plan
    with pytest.raises(planner.InvalidPlan, match=r"\(push c b\) does not apply"):
        replay(task, plan[1:])
    with pytest.raises(planner.InvalidPlan, match="before the goal"):
        replay(task, plan[:-1])
