"""The FF heuristic (Hoffmann and Nebel 2001), on h-add's supporters (Keyder and Geffner 2008)."""

from __future__ import annotations

from array import array

from planner.grounding.ground_task import MOST_COST
from planner.heuristics.relaxation import Relaxation
from planner.states.space import StateSpace

CEILING = MOST_COST


class FF(Relaxation):
    """The cost of one plan for the task without deletes."""

    admissible = False  # that plan need not be the cheapest

    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        super().__init__(space, costs)
        self.relaxed_plan = array("i", [0]) * self.adds.count
        self.is_in_plan = array("i", [0]) * self.adds.count
        self.plan_length = 0

    def estimate(self, state: int) -> int:
        if self.explore(state, additive=True) < 0:
            return -1
        self.plan_length = 0
        for at in range(len(self.goal)):
            self._support(self.goal[at])
        done = 0
        while done < self.plan_length:
            rule = self.relaxed_plan[done]
            for at in range(self.preconditions.starts[rule], self.preconditions.starts[rule + 1]):
                self._support(self.preconditions.items[at])
            done += 1
        return self._take_cost()

    def _take_cost(self) -> int:
        """Clears `is_in_plan`. An operator is paid once, however many of its effects are used."""
        for at in range(self.plan_length):
            self.is_in_plan[self.relaxed_plan[at]] = 0
            self.is_in_plan[self.operators[self.relaxed_plan[at]]] = 1
        cost = 0
        for at in range(self.plan_length):
            operator = self.operators[self.relaxed_plan[at]]
            if self.is_in_plan[operator]:
                cost = min(cost + self.rule_costs[operator], CEILING)
            self.is_in_plan[operator] = 0
        return cost

    def _support(self, fact: int) -> None:
        rule = self.supporters[fact]
        if rule >= 0 and not self.is_in_plan[rule]:
            self.is_in_plan[rule] = 1
            self.relaxed_plan[self.plan_length] = rule
            self.plan_length += 1
