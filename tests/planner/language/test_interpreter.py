"""The interpreter, which replays every plan, against brute force."""

import random
from dataclasses import replace

import pytest

import planner
from planner.language.interpreter import LiftedState, replay
from planner.language.model import Step
from random_pddl import random_pddl
from samples import MONKEY, read, tower


@pytest.mark.parametrize("number", range(100))
def test_a_walk_has_the_true_states(number):
    truth = random_pddl(number)
    task = read(truth.text)
    operators = {operator.name: operator for operator in task.operators}
    world, state = LiftedState(task), truth.initial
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


@pytest.mark.parametrize("seed", range(5))
def test_copies_and_undoing_keep_each_state_apart(seed):
    task = read(tower(3))
    chance, worlds = random.Random(seed), [LiftedState(task)]

    def steps(world):
        return sorted(step.code for each in task.operators for step in world.steps(each, {}))

    for _ in range(20):
        world = chance.choice(worlds)
        before = [each.facts for each in worlds]
        step = chance.choice([step for each in task.operators for step in world.steps(each, {})])
        changed = world.take(step)
        if is_undone := chance.random() < 0.3:
            world.undo(changed)
        for each, facts in zip(worlds, before, strict=True):
            assert (each.facts == facts) == (is_undone or each is not world)
            assert steps(each) == steps(
                LiftedState(replace(task, initial=dict.fromkeys(each.facts, 0)))
            )
        if chance.random() < 0.2:
            worlds.append(world.copy())
