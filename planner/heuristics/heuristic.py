"""What searches ask of a heuristic."""

import math
from array import array
from numbers import Real

from planner.errors import SettingError
from planner.grounding.ground_task import MAX_COST
from planner.runtime.budget import INTERPRETED_WORK
from planner.states.space import StateSpace


class Heuristic:
    """Estimates under `costs`, which may differ from the task's. This base class says 0."""

    admissible = True  # never above the true cost; "proven cheapest" rests on this
    has_cheap_estimate = False  # if True, A* evaluates lazily, with the last two methods

    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        self.space = space
        self.costs = costs

    def estimate(self, state: int) -> int:
        """At most `MAX_COST`, or -1 where it is proved that the goal cannot be reached."""
        return 0

    def cheap_estimate(self, state: int, parent: int, operator: int) -> int:
        """To queue a successor by. Its parent is the state last given to `full_estimate`."""
        return self.estimate(state)

    def full_estimate(self, state: int, estimate: int) -> int:
        """For a state that is about to be expanded: at least `estimate`, or -1."""
        return estimate


def with_checked_estimates(kind: type[Heuristic]) -> type[Heuristic]:
    """For a user's class: searches would take any negative estimate for a proof of a dead end."""

    def estimate(self: Heuristic, state: int) -> int:
        self.space.budget.spend(INTERPRETED_WORK)
        value = kind.estimate(self, state)
        if value == math.inf:
            return -1
        if not (isinstance(value, Real) and -1 <= value <= MAX_COST and value == int(value)):
            raise SettingError(
                f"{kind.__name__} estimated {value!r}. An estimate is a whole number from 0, "
                "or -1 where the goal cannot be reached."
            )
        return int(value)

    return type(kind.__name__, (kind,), {"estimate": estimate})
