"""`planner.solve` on every kind of task, and the pieces that its solvers share."""

import random

import numpy as np
import pytest

import planner
import rl
from planner.mdp.solvers.policy_iteration import Problem, policy_iteration
from planner.mdp.transitions import Transitions
from samples import DOMAINS, MONKEY

LAKE = DOMAINS / "frozen-lake.strips"


@pytest.mark.parametrize(
    ("options", "search"),
    [({}, "exact"), ({"optimal": True}, "exact"), ({"fast": True}, "lrtdp with ff")],
)
def test_a_task_with_chance_gets_a_policy(options, search):
    found = planner.solve(planner.load(LAKE), policy_limit=2, **options)
    assert (found.search, len(found.policy)) == (search, 2)
    assert found.success_rate == pytest.approx(14 / 17)


def test_rl_gives_a_policy_without_chance_too():
    found = rl.solve(planner.load(MONKEY))
    assert (found.success_rate, found.cost, len(found.policy)) == (1, 4, 4)


@pytest.mark.parametrize(
    ("file", "options", "named"),
    [
        (MONKEY, {"method": "exact"}, "method"),
        (MONKEY, {"state_limit": 5}, "state_limit"),
        (MONKEY, {"policy_limit": 0}, "policy_limit"),
        (MONKEY, {"weight": [1, 2]}, "weight"),
        (MONKEY, {"optimal": "no"}, "optimal"),
        (MONKEY, {"anytime": True, "on_plan": 3}, "on_plan"),
        (MONKEY, {"budget": 10}, "budget"),
        (LAKE, {"anytime": True}, "anytime"),
        (LAKE, {"search": "astar"}, "search"),
        (LAKE, {"weight": 0}, "weight"),
        (LAKE, {"optimal": True, "method": "replan"}, "exact and replan"),
        (LAKE, {"method": ["exact"]}, "method"),
        (LAKE, {"heuristic": ["ff"]}, "heuristic"),
        (LAKE, {"state_limit": "9"}, "state limit"),
        (LAKE, {"policy_limit": -1}, "policy limit"),
    ],
)
def test_an_option_that_does_not_fit_is_refused_by_name(file, options, named):
    with pytest.raises(planner.SettingError, match=named):
        planner.solve(planner.load(file), **options)


def arrays(state_count, owners, edges):
    actions, targets, chances = map(np.array, zip(*edges, strict=True))
    return Transitions(
        np.zeros(state_count, bool), np.array(owners), actions, targets, chances, chances
    )


def test_policy_iteration_with_a_discount():
    """Staying earns 1 a step, worth 10. Moving earns nothing, then 2 a step: 0.9 * 20."""
    mdp = arrays(2, [0, 0, 1], [(0, 0, 1.0), (1, 1, 1.0), (2, 1, 1.0)])
    problem = Problem(mdp, np.array([1.0, 0, 2]), np.zeros(2), np.ones(3, bool), discount=0.9)
    best = policy_iteration(problem, np.array([0, 2]), planner.Budget())
    assert (best.policy.tolist(), best.iterations) == ([1, 2], 2)
    assert best.values == pytest.approx([18, 20])


@pytest.mark.parametrize("seed", range(20))
def test_the_backward_search_agrees_with_bellman_ford(seed):
    draw, count = random.Random(seed), 8
    pairs = [(draw.randrange(count), draw.randrange(count)) for _ in range(14)]
    goals = np.array([draw.random() < 0.2 for _ in range(count)])
    used = np.array([draw.random() < seed / 15 for _ in pairs])
    steps = [0 if is_goal else np.inf for is_goal in goals]
    for _ in range(count):
        for (source, target), is_used in zip(pairs, used, strict=True):
            if is_used:
                steps[source] = min(steps[source], steps[target] + 1)
    edges = [(action, target, 1.0) for action, (_, target) in enumerate(pairs)]
    mdp = arrays(count, [source for source, _ in pairs], edges)
    assert mdp.steps_to(goals, planner.Budget(), used).tolist() == steps
