"""An explicit state graph: what the backward search in `dijkstra.py` runs on."""

from planner.runtime.arrays import grown_by_one, zeros
from planner.runtime.budget import Budget
from planner.runtime.stack import Stack


class Graph:
    """Edge `e` leads from state `sources[e]` to `targets[e]` by the ground operator `operators[e]`.

    With chance, each outcome is an edge. `is_goal` has a flag for each state.
    """

    def __init__(self, budget: Budget, capacity: int = 1024) -> None:
        self.budget = budget
        self.is_goal = Stack(budget)
        self.sources = zeros("i", capacity)
        self.targets = zeros("i", capacity)
        self.operators = zeros("i", capacity)
        self.edge_count = 0

    @property
    def state_count(self) -> int:
        return self.is_goal.count

    def add_edge(self, source: int, operator: int, target: int) -> None:
        if self.edge_count == len(self.operators):
            self._grow()
        self.sources[self.edge_count] = source
        self.targets[self.edge_count] = target
        self.operators[self.edge_count] = operator
        self.edge_count += 1

    def _grow(self) -> None:
        self.sources = grown_by_one(self.sources, self.budget)
        self.targets = grown_by_one(self.targets, self.budget)
        self.operators = grown_by_one(self.operators, self.budget)
