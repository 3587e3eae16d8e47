"""The states of one task that a model learns from, each with its cost to the goal."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from planner.mdp.bridge import MDP
from planner.runtime.budget import STOPS
from planner.runtime.random_numbers import RandomNumbers
from rl.models.colours import Colours
from rl.models.graph import Graph

DETOURS = 300
LONGEST_DETOUR = 60  # steps
MAX_STATES = 3000
_STATES_BETWEEN_RESERVATIONS = 100

Costs = dict[int, float]  # by state; infinite at a dead end
Matrix = Any  # sparse; SciPy's types do not say that its product with an array is an array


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
class TrainingSet:
    """States as rows of colour counts. The first is the start.

    A search only compares states that are close to each other. So what is fitted is `contrasts`:
    how the cost changes over each step, and in the last row its level at the start.
    """

    colours: NDArray[np.uint64]  # of the columns. The first is 0, once in each state, for the bias.
    counts: Matrix
    costs: NDArray[np.float64]
    contrasts: Matrix
    inputs: Matrix  # the contrasts of the counts

    @property
    def fitting_bytes(self) -> int:
        """About how much more memory a linear fit takes with this lesson."""
        return int(24 * self.counts.nnz + 64 * self.inputs.nnz + 100 * len(self.colours))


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
                if start not in costs and len(costs) < MAX_STATES:
                    costs |= teacher.way(start)
    except STOPS:
        pass


def training_set_of(graph: Graph, mdp: MDP, costs: Costs, rounds: int) -> TrainingSet:
    """A dead end counts as a step worse than the worst other state.

    At a limit, the lesson has the states that were coloured by then.
    """
    colouring, task = Colours(graph, mdp.space, rounds), mdp.task
    places = {state: place for place, state in enumerate(costs)}
    pairs: set[tuple[int, int]] = set()
    rows: list[NDArray[np.uint64]] = []
    try:
        for state, place in places.items():
            pairs.update(
                (min(place, places[other]), max(place, places[other]))
                for action in mdp.budget.paced(mdp.actions(state))
                for branch in range(mdp.branch_count(action))
                if (other := mdp.known_successor(action, branch)) in places and other != state
            )
            count = colouring.find(state)
            rows.append(np.append(np.uint64(0), np.frombuffer(colouring.found, np.uint64, count)))
            if len(rows) % _STATES_BETWEEN_RESERVATIONS == 0:
                mdp.budget.reserve(64 * count * len(rows))
    except STOPS:
        if len(rows) < 2:
            raise
    worst = max(filter(math.isfinite, costs.values())) + float(task.max_cost * task.cost_unit)
    values = np.minimum(np.array(list(costs.values())[: len(rows)]), worst)
    steps = np.array(sorted(pair for pair in pairs if pair[1] < len(rows)), int).reshape(-1, 2)
    colours, columns = np.unique(np.concatenate(rows), return_inverse=True)
    states = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    counts = sparse.csr_array((np.ones(len(states)), (states, columns)))
    one_of = sparse.eye_array(len(rows), format="csr")
    contrasts: Matrix = sparse.vstack([one_of[steps[:, 0]] - one_of[steps[:, 1]], one_of[[0]]])
    return TrainingSet(colours, counts, values, contrasts, sparse.csr_array(contrasts @ counts))
