"""The goal-count heuristic."""

from array import array

from planner.grounding.ground_task import MAX_COST
from planner.heuristics.heuristic import Heuristic
from planner.states.space import StateSpace


class GoalCount(Heuristic):
    """The number of goals that do not hold, times the lowest operator cost above 0."""

    admissible = False  # one step may reach several goals

    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        super().__init__(space, costs)
        task = space.task
        cheapest = min([cost for cost in costs if cost], default=0)
        self.cost_per_goal = min(cheapest, MAX_COST // (len(task.goal + task.negative_goal) or 1))
        self.goal = array("i", task.goal)
        self.negative_goal = array("i", task.negative_goal)

    def estimate(self, state: int) -> int:
        self.space.view.look_at(state)
        unmet = 0
        for at in range(len(self.goal)):
            unmet += not self.space.view.holds(self.goal[at])
        for at in range(len(self.negative_goal)):
            unmet += self.space.view.holds(self.negative_goal[at])
        return unmet * self.cost_per_goal
