"""A training set: states of one task, each labelled with its cost to the goal."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from planner.mdp.bridge import MDP
from planner.runtime.budget import INTERPRETED_WORK, STOPS
from planner.runtime.random_numbers import RandomNumbers
from rl.models.graph import Graph
from rl.models.weisfeiler_leman import WeisfeilerLeman

RANDOM_WALKS = 300
MAX_WALK_LENGTH = 60  # steps
MAX_STATES = 3000
_STATES_BETWEEN_RESERVATIONS = 100

type Costs = dict[int, float]  # by state; infinite at a dead end
type Matrix = Any  # sparse; SciPy's types do not say that its product with an array is an array


class Teacher:
    """The source of the labels in one task: the planner, or Q-learning."""

    def __init__(self, mdp: MDP, random: RandomNumbers) -> None:
        self.mdp = mdp
        self.random = random

    def path_costs(self, state: int) -> Costs:
        """The cost to the goal of each state on a path from `state`. Empty if it knows no path."""
        raise NotImplementedError

    def start_cost(self, costs: Costs) -> float:
        """The cost from the start, as it is reported to the user."""
        return costs[0]

    def neighbours(self, state: int) -> list[int]:
        mdp = self.mdp
        return [
            mdp.successor(state, action, branch)
            for action in mdp.actions(state)
            for branch in range(mdp.branch_count(action))
        ]

    def follow(self, state: int, policy: memoryview[int]) -> list[tuple[int, int]]:
        """One trajectory's states and actions, until a state repeats or has no action."""
        mdp, taken = self.mdp, {}
        while 0 <= state < len(policy) and state not in taken:
            mdp.budget.spend(INTERPRETED_WORK)
            taken[state] = action = -1 if mdp.is_terminal(state) else policy[state]
            if action < 0:
                break
            state = mdp.known_successor(action, mdp.draw(action, self.random))
        return list(taken.items())


@dataclass(frozen=True)
class TrainingSet:
    """A row of feature counts for each state. The first state is the start.

    A search only compares nearby states, so the fit is to differences of cost, not to costs.
    `differences @ costs` has the change over each step, and last the cost of the start.
    """

    colours: NDArray[np.uint64]  # of the columns. The first is 0, once in each state, for the bias.
    counts: Matrix
    costs: NDArray[np.float64]
    differences: Matrix
    inputs: Matrix  # differences @ counts

    @property
    def fitting_bytes(self) -> int:
        """About how much more memory a linear fit takes with this set."""
        return int(24 * self.counts.nnz + 64 * self.inputs.nnz + 100 * len(self.colours))


def add_nearby_states(teacher: Teacher, costs: Costs) -> None:
    """Labels more paths: from neighbours of the path in `costs`, and from ends of random walks.

    A search also evaluates states that are on no good plan. A limit keeps what was added so far.
    """
    mdp, random, path = teacher.mdp, teacher.random, list(costs)
    with suppress(*STOPS):
        beside = [other for state in path for other in teacher.neighbours(state)]
        for _ in range(RANDOM_WALKS):
            state = path[random.below(len(path))]
            for _ in range(1 + random.below(MAX_WALK_LENGTH)):
                onward = [each for each in teacher.neighbours(state) if not mdp.is_terminal(each)]
                state = onward[random.below(len(onward))] if onward else state
            starts = [state]
            for _ in range(min(len(beside), 5)):
                starts.append(beside.pop(random.below(len(beside))))
            for start in starts:
                if start not in costs and len(costs) < MAX_STATES:
                    costs |= teacher.path_costs(start)


def training_set_of(graph: Graph, mdp: MDP, costs: Costs, rounds: int) -> TrainingSet:
    """Computes the states' features. A dead end costs one step more than the worst other state.

    At a limit, the set has the states that were done by then.
    """
    colouring, task = WeisfeilerLeman(graph, mdp.space, rounds), mdp.task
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
    differences: Matrix = sparse.vstack([one_of[steps[:, 0]] - one_of[steps[:, 1]], one_of[[0]]])
    return TrainingSet(colours, counts, values, differences, sparse.csr_array(differences @ counts))
