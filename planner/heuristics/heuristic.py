"""What searches ask of a heuristic."""

from __future__ import annotations

from array import array

from planner.states.space import StateSpace


class Heuristic:
    """Estimates under `costs`, which may differ from the task's. This base class says 0."""

    admissible = True  # never above the true cost; "proven cheapest" rests on this

    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        self.space = space
        self.costs = costs

    def estimate(self, state: int) -> int:
        """At most `MOST_COST`, or -1 where it is proved that the goal cannot be reached."""
        return 0
