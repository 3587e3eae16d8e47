"""A cache of heuristic estimates, which all the seeds of a comparison share."""

import time

from planner.heuristics.heuristic import Heuristic
from planner.states.space import StateSpace


class SharedEstimates:
    """For one heuristic on one task. A run is still charged the time that each estimate took."""

    def __init__(self, space: StateSpace) -> None:
        self._space = space
        self._known: dict[int, tuple[int, float]] = {}
        self.saved_seconds = 0.0

    def estimate(self, heuristic: Heuristic, state: int) -> int:
        own = self._space.adopt(heuristic.space, state)
        if own in self._known:
            self.saved_seconds += self._known[own][1]
        else:
            started = time.perf_counter()
            self._known[own] = heuristic.estimate(state), time.perf_counter() - started
        return self._known[own][0]


class SharingHeuristic(Heuristic):
    def __init__(self, heuristic: Heuristic, shared: SharedEstimates) -> None:
        super().__init__(heuristic.space, heuristic.space.task.costs)
        self._heuristic, self._shared = heuristic, shared

    def estimate(self, state: int) -> int:
        return self._shared.estimate(self._heuristic, state)
