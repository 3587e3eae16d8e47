"""The goal-count heuristic."""

from __future__ import annotations

from array import array

from planner.grounding.ground_task import MOST_COST
from planner.heuristics.heuristic import Heuristic
from planner.states.space import StateSpace


class GoalCount(Heuristic):
    """The number of goals that do not hold, each at the cost of the cheapest step that has one."""

    admissible = False  # one step may reach several goals

    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        super().__init__(space, costs)
        task = space.task
        cheapest = min([cost for cost in costs if cost], default=0)
        self.cost_per_goal = min(cheapest, MOST_COST // (len(task.goal + task.negative_goal) or 1))
        self.positive_goals = len(task.goal)
        self.changes = array("i", [0]) * len(task.facts)  # to the count, if the fact is true
        for fact in task.goal:
            self.changes[fact] -= 1
        for fact in task.negative_goal:
            self.changes[fact] += 1

    def estimate(self, state: int) -> int:
        unmet = self.positive_goals
        for at in range(self.space.find_facts(state)):
            unmet += self.changes[self.space.facts[at]]
        return unmet * self.cost_per_goal
