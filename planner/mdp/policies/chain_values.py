"""The exact chance and cost of a policy, from its chain."""

import math

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from planner.errors import LimitReached
from planner.mdp.dijkstra import Dijkstra
from planner.mdp.policies.chain import Chain
from planner.mdp.policies.linear import Floats, Indexes, Solver, eliminated, expectation


class Edges:
    """A complete chain as NumPy arrays."""

    def __init__(self, chain: Chain) -> None:
        task = chain.mdp.task
        self.budget = chain.budget
        self.budget.reserve(100 * chain.edge_count)
        self._chain = chain
        self.states = np.array(chain.states.view(), dtype=np.int64)
        self.sources, self.targets = self._of_edges(chain.sources), self._of_edges(chain.targets)
        self.actions = self._of_edges(chain.actions.view())
        self.operators = self._of_edges(chain.operators)
        self.budget.check()
        self.goals = np.asarray(chain.mdp.is_goal)[self.states] != 0
        self.probabilities = np.asarray(task.probabilities)[self.operators]
        self.chances = self.probabilities * np.asarray(chain.shares)[: len(self.sources)]
        self.budget.check()
        units = np.asarray(task.costs)[self.operators] + np.asarray(chain.delays)[self.sources]
        self.costs = units * float(task.cost_unit)

    def _of_edges(self, numbers: memoryview[int]) -> Indexes:
        self.budget.check()
        return np.asarray(numbers)[: self._chain.edge_count].astype(np.int64)

    def mean(self, amounts: Floats) -> Floats:
        """For each state, the mean over its edges."""
        return np.bincount(self.sources, self.chances * amounts, len(self.states)).astype(float)

    def values(self, is_extreme: bool) -> tuple[float, float | None, float]:
        """The chance of success, the mean cost given success, and `Evaluation.spent`.

        If the chances are extreme, a slower method is used that loses no digits.
        """
        can_arrive = np.asarray(Dijkstra(self._chain).values) >= 0
        if not can_arrive[0]:
            return 0.0, None, 0.0

        def figures(solve: Solver) -> tuple[float, float | None, float]:
            success = np.ones(len(self.states))
            if not can_arrive.all():
                success = solve(self.mean(self.goals[self.targets] * 1.0)) + self.goals
            chance = min(float(success[0]), 1.0 if can_arrive.all() else math.nextafter(1, 0))
            if chance <= 0 and not is_extreme:
                raise LimitReached("the chance of the goal is too small for floating-point numbers")
            cost = float(solve(self.mean(self.costs * success[self.targets]))[0])
            spent = float(solve(self.mean(self.costs))[0])
            return chance, cost / chance if chance > 0 else None, spent

        edges = self.sources, self.targets, self.chances
        if is_extreme:
            with np.errstate(all="ignore"):  # the caller looks for an overflow
                return figures(eliminated(can_arrive & ~self.goals, *edges))
        return expectation(can_arrive & ~self.goals, *edges, self.budget, figures)

    def likeliest_run(self) -> list[int]:
        """The ground operators of the likeliest path to a goal. There must be one."""
        count = len(self.states)
        pairs, edges, which = np.unique(
            self.sources * count + self.targets, return_index=True, return_inverse=True
        )
        surprises = 1e-9 - np.log(np.minimum(np.bincount(which, self.chances), 1))
        graph = sparse.csr_array((surprises, np.divmod(pairs, count)), shape=(count, count))
        (distances,), (parents,) = csgraph.dijkstra(graph, indices=[0], return_predecessors=True)
        state = int(np.argmin(np.where(self.goals, distances, np.inf)))
        operators = []
        while state:
            edge = edges[np.searchsorted(pairs, int(parents[state]) * count + state)]
            operators.append(int(self.operators[edge]))
            state = int(parents[state])
        return operators[::-1]
