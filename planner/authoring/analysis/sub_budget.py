"""A budget for optional work, which a limit may cut short without an error."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from planner.runtime.budget import STOPS, Budget
from planner.runtime.build import COMPILED

_UNCOMPILED_SLOWDOWN = 5  # an uncompiled build gets this many times the seconds


class SubBudget(Budget):
    """Some seconds within another budget, whose limits hold too.

    Its parts are limited by counted work, so results repeat unless the seconds run out first.
    Without seconds, it has the outer time limit, and that replaces the limits on work.
    """

    def __init__(self, outer: Budget, seconds: float | None) -> None:
        self._has_outer_time = seconds is None
        slowdown = 1 if COMPILED else _UNCOMPILED_SLOWDOWN
        time_limit = seconds * slowdown if seconds else outer.time_limit
        super().__init__(time_limit, outer.memory_limit, None, **outer.size_limits)
        self._outer = outer

    def check(self) -> None:
        super().check()
        self._outer.check()

    @property
    def is_out_of_time(self) -> bool:
        return super().is_out_of_time or self._outer.is_out_of_time

    def unless_timed(self, work: float) -> float:
        return math.inf if self._has_outer_time else work

    @contextmanager
    def trying(self, work: float = math.inf, time_share: float = 1) -> Iterator[None]:
        """A limit ends the block quietly."""
        with suppress(*STOPS), self.stage(time_share=time_share, work_limit=work):
            yield
