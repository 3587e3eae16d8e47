"""The blind heuristic."""

from array import array

from planner.heuristics.heuristic import Heuristic
from planner.states.space import StateSpace


class Blind(Heuristic):
    """0 at a goal, and elsewhere the cost of the cheapest operator."""

    admissible = True

    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        super().__init__(space, costs)
        self.cheapest = min(costs, default=0)

    def estimate(self, state: int) -> int:
        return 0 if self.space.is_goal(state) else self.cheapest
