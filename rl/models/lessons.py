"""The states of one task that a model learns from, each with its cost to the goal."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from planner.errors import LimitReached
from rl.bridge.mdp import MDP
from rl.bridge.random_numbers import RandomNumbers
from rl.models.colours import Colours
from rl.models.graph import Graph

DETOURS = 300
LONGEST_DETOUR = 60  # steps
MOST_STATES = 3000

Costs = dict[int, float]  # by state; infinite at a dead end


class Teacher:
    """Knows costs to the goal in one task."""

    def __init__(self, mdp: MDP, random: RandomNumbers) -> None:
        self.mdp = mdp
        self.random = random

    def way(self, state: int) -> Costs:
        """The states on its way from there to the goal. Empty if it knows none."""
        raise NotImplementedError

    def start_cost(self, costs: Costs) -> float:
        """For people to read."""
        return costs[0]

    def neighbours(self, state: int) -> list[int]:
        mdp = self.mdp
        return [
            mdp.successor(state, action, branch)
            for action in mdp.actions(state)
            for branch in range(mdp.branch_count(action))
        ]

    def follow(self, state: int, policy: memoryview[int]) -> list[tuple[int, int]]:
        """The states and actions of one run, as far as it is known and does not come back."""
        mdp, taken = self.mdp, {}
        while 0 <= state < len(policy) and state not in taken:
            mdp.budget.spend(500)
            taken[state] = action = -1 if mdp.is_terminal(state) else policy[state]
            if action < 0:
                break
            state = mdp.known_successor(action, mdp.draw(action, self.random))
        return list(taken.items())


@dataclass(frozen=True)
class Lesson:
    """The first state is the start. `pairs` has the places of states that are a step apart."""

    colours: list[NDArray[np.uint64]]  # of each state, with repeats
    costs: NDArray[np.float64]
    pairs: NDArray[np.int64]


def ask(teacher: Teacher, costs: Costs) -> None:
    """Adds the ways from the ends of random detours, and from beside the way that `costs` has.

    A search must also judge states that no good plan passes. A limit only ends the asking.
    """
    mdp, random, way = teacher.mdp, teacher.random, list(costs)
    try:
        beside = [other for state in way for other in teacher.neighbours(state)]
        for _ in range(DETOURS):
            state = way[random.below(len(way))]
            for _ in range(1 + random.below(LONGEST_DETOUR)):
                onward = [each for each in teacher.neighbours(state) if not mdp.is_terminal(each)]
                state = onward[random.below(len(onward))] if onward else state
            starts = [state]
            for _ in range(min(len(beside), 5)):
                starts.append(beside.pop(random.below(len(beside))))
            for start in starts:
                if start not in costs and len(costs) < MOST_STATES:
                    costs |= teacher.way(start)
    except LimitReached:
        pass


def lesson_of(graph: Graph, mdp: MDP, costs: Costs, rounds: int) -> Lesson:
    """A dead end counts as a step worse than the worst other state."""
    colouring, task = Colours(graph, mdp.space, rounds), mdp.task
    places = {state: place for place, state in enumerate(costs)}
    pairs = {
        (min(place, places[other]), max(place, places[other]))
        for state, place in places.items()
        for action in mdp.budget.paced(mdp.actions(state))
        for branch in range(mdp.branch_count(action))
        if (other := mdp.known_successor(action, branch)) in places and other != state
    }
    colours = []
    for state in costs:
        count = colouring.find(state)
        colours.append(np.array(colouring.found[:count], np.uint64))
    worst = max(filter(math.isfinite, costs.values())) + float(task.dearest * task.cost_unit)
    values = np.minimum(np.array(list(costs.values())), worst)
    return Lesson(colours, values, np.array(sorted(pairs), np.int64).reshape(-1, 2))
