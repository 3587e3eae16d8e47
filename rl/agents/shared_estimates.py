"""A cache of heuristic estimates, which all the seeds of a comparison share."""

import time
from typing import NamedTuple

from planner.heuristics.heuristic import Heuristic
from planner.states.space import StateSpace


class SharedEstimates(NamedTuple):
    """For one heuristic on one task."""

    space: StateSpace
    known: dict[int, tuple[int, float]]  # each state's estimate, and the seconds that it took


class SharingHeuristic(Heuristic):
    def __init__(self, heuristic: Heuristic, shared: SharedEstimates) -> None:
        super().__init__(heuristic.space, heuristic.space.task.costs)
        self._heuristic, self._shared = heuristic, shared
        self.saved_seconds = 0.0  # which its run is still charged

    def estimate(self, state: int) -> int:
        known, own = self._shared.known, self._shared.space.adopt(self.space, state)
        if own in known:
            self.saved_seconds += known[own][1]
        else:
            started = time.perf_counter()
            known[own] = self._heuristic.estimate(state), time.perf_counter() - started
        return known[own][0]
