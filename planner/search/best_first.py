"""Weighted A* (Pohl 1970) and greedy best-first search: A*'s loop with another priority."""

import math

from planner.grounding.ground_task import MAX_COST
from planner.heuristics.heuristic import Heuristic
from planner.search.astar import AStar
from planner.search.paths import CLOSED, NEW


class BestFirst(AStar):
    """Orders states by g + weight * h. An infinite weight is greedy search, by h alone."""

    def __init__(self, heuristic: Heuristic, weight: float) -> None:
        super().__init__(heuristic)
        self.weight = weight
        self.is_greedy = weight == math.inf
        self.proves_bound = False

    def priority(self, g: int, h: int) -> int:
        if self.is_greedy:
            return h
        weighted = int(min(self.weight * h, MAX_COST))
        return g + weighted

    def reach(self, state: int, parent: int, operator: int, g: int) -> None:
        """A closed state stays closed: only optimal search gains enough from reopening it."""
        status = self.paths.statuses[state]
        if status != CLOSED:
            self.paths.record(state, parent, g)
            if status == NEW or not self.is_greedy:
                self.push(state, self.heuristic.estimate(state))
