"""On random tasks, no bound is too high and no pruning loses the cheapest plan."""

from collections import Counter

import pytest

import planner
from paired_states import paired_states
from planner.heuristics import HEURISTICS, scp
from planner.heuristics.heuristic import Heuristic
from planner.search import fast, optimal, portfolio
from planner.search.lazy_astar import LazyAStar
from planner.search.lazy_greedy import LazyGreedy
from planner.search.orbits import Orbits
from planner.search.stubborn_sets import StubbornSets
from planner.search.symmetries import find_symmetries
from planner.states.mutexes import Mutexes
from planner.states.space import StateSpace
from random_machines import RandomMachine
from random_pddl import random_pddl
from random_tasks import random_task
from samples import pack, read

MACHINES, OTHERS = (1000, 150) if planner.COMPILED else (20, 10)
SERIES = [
    (RandomMachine.first_of_series, range(MACHINES)),
    (random_task, range(OTHERS)),
    (random_pddl, range(OTHERS)),
    # Apart from the first half, since a worker never gives away the test after its current one.
    (RandomMachine.first_of_series, range(MACHINES, 2 * MACHINES)),
]
ADMISSIBLE = {name: kind for name, kind in HEURISTICS.items() if kind.admissible}


@pytest.fixture(autouse=True)
def no_head_starts(monkeypatch):
    """Or the first search of each portfolio would finish these small tasks alone."""
    monkeypatch.setattr(optimal, "HEAD_START", -(10**9))
    monkeypatch.setattr(scp, "preparation_work", lambda task: 0)
    monkeypatch.setattr(fast, "HEAD_START", -(10**9))
    monkeypatch.setattr(portfolio, "TURN", 500)
    monkeypatch.setattr(scp, "FIRST_ROUND_WORK", 100_000)


def check_heuristics(truth, space, states, seen):
    unit = space.task.cost_unit
    for name, kind in ADMISSIBLE.items():
        heuristic = kind(space, space.task.costs)
        if name == "scp":
            heuristic.improve(list(states.values())[-3:])
        for facts, state in states.items():
            if facts in truth.distances:
                value = heuristic.estimate(state)
                assert 0 <= value * unit <= truth.distances[facts], name
                seen[f"{name} is exact"] += value * unit == truth.distances[facts] > 0
        if kind.has_cheap_estimate:
            check_lazy_estimates(truth, heuristic, states)


def check_lazy_estimates(truth, heuristic, states):
    """Breadth first, so that each state inherits from a parent."""
    space = heuristic.space
    distances = {states[facts]: distance for facts, distance in truth.distances.items()}
    for state in states.values():
        values = {state: heuristic.full_estimate(state, 0)}
        for at in range(space.expand(state) if values[state] >= 0 else 0):
            child = space.successors[at]
            values[child] = heuristic.cheap_estimate(child, state, space.operators[at])
        for each in values.keys() & distances.keys():
            assert 0 <= values[each] * space.task.cost_unit <= distances[each]


def check_mutexes(truth, space, states, seen):
    mutexes = Mutexes(space.task, space.budget)
    numbers = {step.code: number for number, step in enumerate(space.task.steps)}
    for facts in truth.distances:
        true = list(space.facts[: space.find_facts(states[facts])])
        assert not any(mutexes.excludes(one, other) for one in true for other in true)
        for code, _, successor in truth.edges[facts]:
            assert successor not in truth.distances or mutexes.is_alive.get(numbers[code])
    seen["mutexes prune"] += truth.cost is not None and 0 in mutexes.is_alive.to_list()


def check_orbits(truth, space, states, symmetries, seen):
    orbits, distances = Orbits(space, symmetries), {}
    for facts, state in states.items():
        distance = truth.distances.get(facts)
        assert distances.setdefault(orbits.number(state), distance) == distance
    seen["symmetries prune"] += len(distances) < len(set(states.values()))


def check_cost(truth, search, is_optimal=True):
    plan, task = search.run(), search.space.task
    assert (plan is None) == (truth.cost is None)
    if plan is not None:
        cost = truth.cost_of([task.steps[operator].code for operator in plan])
        assert not is_optimal or cost == truth.cost == search.lower_bound * task.cost_unit


def check_searches(truth, start, symmetries, seen):
    for kind in (Heuristic, ADMISSIBLE["lmcut"]):
        for is_stubborn, is_symmetric in ((True, False), (False, True), (True, True)):
            space = start.afresh()
            stubborn_sets = StubbornSets(space) if is_stubborn else None
            orbits = Orbits(space, symmetries) if is_symmetric else None
            check_cost(truth, LazyAStar(kind(space, space.task.costs), stubborn_sets, orbits))
    seen["stubborn sets prune"] += (
        truth.cost is not None and stubborn_sets.kept < stubborn_sets.offered
    )
    check_cost(truth, optimal.OptimalPortfolio(start.afresh()))
    check_cost(truth, fast.FastPortfolio(start.afresh()), is_optimal=False)
    space = start.afresh()
    bold = LazyGreedy(space, is_bold=True, orbits=Orbits(space, symmetries))
    check_cost(truth, bold, is_optimal=False)


@pytest.mark.parametrize(("maker", "seeds"), SERIES)
def test_random_tasks(maker, seeds):
    seen = Counter()
    for number in seeds:
        print("task", number)
        truth = maker(number)
        space = StateSpace(pack(read(truth.text)), planner.Budget())
        states = paired_states(space, truth)
        symmetries = find_symmetries(space.task, space.budget, 10**8)
        check_heuristics(truth, space, states, seen)
        check_mutexes(truth, space, states, seen)
        check_orbits(truth, space, states, symmetries, seen)
        check_searches(truth, space, symmetries, seen)
        seen["a long plan"] += (truth.cost or 0) >= 3
        seen["no plan"] += truth.cost is None
    if len(seeds) >= 1000:  # each check had something to check
        assert min(seen.values()) >= len(seeds) // 100, seen
