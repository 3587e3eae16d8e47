"""On random tasks, every method agrees with brute force."""

import pytest

import planner
import rl
from planner.heuristics import HEURISTICS
from planner.search.strategy import SEARCHES
from random_pddl import random_pddl
from random_tasks import mixed_tasks, random_task
from samples import codes, read

CHOICES = [
    {"search": search, "heuristic": heuristic}
    for search, strategy in SEARCHES.items()
    for heuristic in (HEURISTICS if strategy.heuristic else [None])
]
OPTIMAL = [
    {},
    {"optimal": True},
    {"search": "ucs"},
    {"search": "astar", "heuristic": "blind"},
    {"search": "astar", "heuristic": "hmax"},
]


@pytest.mark.parametrize("maker", [random_task, random_pddl])
def test_the_random_tasks_vary(maker):
    costs = [maker(number).cost for number in range(150)]
    assert costs.count(None) >= 5
    assert sum(cost is not None and cost >= 2 for cost in costs) >= 20


@pytest.mark.parametrize(("maker", "number"), mixed_tasks(150))
def test_searches(maker, number):
    truth = maker(number)
    task = read(truth.text)
    for choice in [*OPTIMAL, *CHOICES, {"fast": True}]:
        solution = planner.solve(task, explain=False, **choice)
        if truth.cost is None:
            assert solution.status == "unsolvable", choice
            continue
        assert solution.cost == truth.cost_of(codes(solution)), choice
        assert solution.lower_bound <= truth.cost, choice
        assert solution.optimal or choice not in OPTIMAL, choice
        assert solution.cost == truth.cost or not solution.optimal, choice
        if choice == {"search": "wastar", "heuristic": "hmax"}:
            assert solution.cost <= 2 * truth.cost


@pytest.mark.parametrize(("maker", "number"), mixed_tasks(150))
def test_value_iteration_and_q_learning(maker, number):
    truth = maker(number)
    task = read(truth.text)
    exact = rl.solve_exactly(task)
    runs = [rl.learn(task, seed=number), rl.learn(task, seed=number, alpha=0.5)]
    for result in (exact, *runs):
        assert result.cost == truth.cost
        if truth.cost is not None:
            assert truth.cost_of(codes(result)) == truth.cost
    assert all(run.optimal == (truth.cost is not None) for run in runs)
