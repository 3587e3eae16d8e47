"""Limits on time, memory and size, interruption and progress, for every phase."""

import math
import reprlib
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from numbers import Real

lazy import psutil

from planner.errors import LimitReached, MemoryLimitReached, SettingError
from planner.runtime.meter import WorkMeter
from planner.runtime.sizes import (
    FILE_LIMIT,
    GROUND_LIMIT,
    NESTING_LIMIT,
    OUTCOME_LIMIT,
    SIZE_LIMITS,
    STORED_LIMIT,
)
lazy from planner.runtime.cgroups import cgroup_memory_limit

MEGABYTE = 2**20
INTERPRETED_WORK = 500  # of handling one item in uncompiled Python
OUT_OF_MEMORY = "the machine ran out of memory"
_GRACE_SECONDS, _GRACE_BYTES = 0.25, 16 * MEGABYTE  # what `finishing` adds to the limits
_DEFAULT_MEMORY_SHARE = 0.75
_SECONDS_BETWEEN_MEMORY_CHECKS = 0.005
# A run this short and small cannot fill a machine, so it need not import psutil.
_UNCHECKED_SECONDS = 0.5
_UNCHECKED_BYTES = 64 * MEGABYTE


class Budget(WorkMeter):
    """Limits on all the calls that it is passed to. The clock starts when it is made.

    `time_limit` is in seconds. `memory_limit` is in megabytes of the whole process, by default
    three quarters of the machine's or the container's. `on_progress` is called about every
    millisecond of work; `describe()` then says what is going on.

    The other limits are on a file's megabytes, a PDDL formula's levels, a PDDL action's outcomes,
    ground facts and steps, and stored states. Each defaults to a variable such as
    `PLAN_FILE_LIMIT`, if that is set.
    """

    def __init__(
        self,
        time_limit: float | None = None,
        memory_limit: float | None = None,
        on_progress: Callable[[Budget], None] | None = None,
        *,
        file_limit: int | None = None,
        nesting_limit: int | None = None,
        outcome_limit: int | None = None,
        ground_limit: int | None = None,
        stored_limit: int | None = None,
    ) -> None:
        super().__init__()
        if on_progress is not None and not callable(on_progress):
            raise SettingError(f"on_progress must be a function, not {reprlib.repr(on_progress)}")
        self.time_limit = _checked_limit("time", time_limit)
        self.memory_limit = _checked_limit("memory", memory_limit)
        self.file_limit = FILE_LIMIT.chosen(file_limit)
        self.nesting_limit = NESTING_LIMIT.chosen(nesting_limit)
        self.outcome_limit = OUTCOME_LIMIT.chosen(outcome_limit)
        self.ground_limit = GROUND_LIMIT.chosen(ground_limit)
        self.stored_limit = STORED_LIMIT.chosen(stored_limit)
        self.on_progress = on_progress
        self.describe: Callable[[], str] = lambda: "preparing"
        self.restart_clock()
        self._work_limit = math.inf
        self._is_share = False
        self._spare_bytes = 0
        self._next_memory_check = self.started + (0 if memory_limit else _UNCHECKED_SECONDS)

    @property
    def size_limits(self) -> dict[str, int]:
        """As keyword arguments for another `Budget`."""
        return {limit.argument: getattr(self, limit.argument) for limit in SIZE_LIMITS}

    def restart_clock(self) -> None:
        self.started = time.perf_counter()
        self._deadline = self.started + (self.time_limit or math.inf)

    @contextmanager
    def stage(self, *, time_share: float = 1, work_limit: float = math.inf) -> Iterator[None]:
        """Gives the block a share of the time that is left, or a limit on work."""
        before = self._deadline, self._work_limit, self._is_share
        now = time.perf_counter()
        self._deadline = now + (self._deadline - now) * time_share
        self._work_limit = min(self._work_limit, self.work + work_limit)
        self._is_share = self._is_share or time_share < 1
        self.restart_interval()  # so that where the stage ends does not depend on earlier work
        if self.is_out_of_time:  # otherwise a series of short stages would never reach a check
            self.check_soon()
        try:
            yield
        finally:
            self._deadline, self._work_limit, self._is_share = before

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """Lets the block run slightly past the limits, to turn unfinished work into a result."""
        before = self._deadline, self._work_limit, self._is_share, self._spare_bytes
        self._deadline = self.started + (self.time_limit or math.inf) + _GRACE_SECONDS
        self._work_limit, self._is_share, self._spare_bytes = math.inf, False, _GRACE_BYTES
        try:
            yield
        finally:
            self._deadline, self._work_limit, self._is_share, self._spare_bytes = before

    @contextmanager
    def watching(self, is_foreign: bool) -> Iterator[None]:
        """With a user's class in the block, which counts no work, checks at every `spend`."""
        before = self.interval
        if is_foreign:
            self.interval = 1
            self.restart_interval()
        try:
            yield
        finally:
            self.interval = before

    def unless_timed(self, work: float) -> float:
        """`work` as a default limit, or no limit on work if the user has set a time limit."""
        return work if self.time_limit is None else math.inf

    @contextmanager
    def doing(self, describe: Callable[[], str]) -> Iterator[None]:
        """Sets the progress text for the block."""
        before, self.describe = self.describe, describe
        try:
            yield
        finally:
            self.describe = before

    @property
    def is_out_of_time(self) -> bool:
        return time.perf_counter() > self._deadline

    def check(self) -> None:
        """Raises `LimitReached` past a limit. Being uncompiled, it also lets Ctrl-C through."""
        if self.work > self._work_limit:
            raise LimitReached("the default budget of work is used up; a time limit replaces it")
        now = time.perf_counter()
        if now > self._deadline:
            share = "its share of " if self._is_share else ""
            raise LimitReached(f"{share}the time limit of {self.time_limit:g} s was reached")
        if now >= self._next_memory_check:
            self._next_memory_check = now + _SECONDS_BETWEEN_MEMORY_CHECKS
            self._check_memory(0)
        if self.on_progress:
            self.on_progress(self)

    def reserve(self, size: int) -> None:
        """Raises `LimitReached` unless `size` more bytes fit the memory limit."""
        if size >= (MEGABYTE if self.memory_limit else _UNCHECKED_BYTES):
            self._check_memory(size)

    def paced[Item](self, items: Iterable[Item]) -> Iterator[Item]:
        """Yields the items and counts work for each, so that an uncompiled loop obeys limits."""
        for item in items:
            self.spend(INTERPRETED_WORK)
            yield item

    def _check_memory(self, more: int) -> None:
        limit = self.memory_limit or default_memory_limit()
        if psutil.Process().memory_info().rss + more > limit * MEGABYTE + self._spare_bytes:
            raise MemoryLimitReached(f"the memory limit of {limit:g} MB was reached")


def checked_budget(budget: object) -> Budget:
    if not isinstance(budget, Budget | None):
        raise SettingError(
            f"a budget is made as in `planner.Budget(time_limit=10)`, not {reprlib.repr(budget)}"
        )
    return budget or Budget()


def _checked_limit(name: str, limit: object) -> float | None:
    if limit is None:
        return None
    if isinstance(limit, bool) or not isinstance(limit, Real):
        raise SettingError(f"the {name} limit must be one number, not {reprlib.repr(limit)}")
    if not float(limit) > 0:
        raise SettingError(f"the {name} limit must be above 0, not {float(limit):g}")
    return float(limit)


@cache
def default_memory_limit() -> float:
    """In megabytes: a share of the machine's memory, or of the cgroup's limit if that is less."""
    available = min(psutil.virtual_memory().total, cgroup_memory_limit())
    return float(available * _DEFAULT_MEMORY_SHARE // MEGABYTE)


STOPS = (LimitReached, MemoryError, RecursionError)


def stop_reason(stop: BaseException) -> str:
    """Why one of `STOPS`, or Ctrl-C, ended the work."""
    if isinstance(stop, KeyboardInterrupt):
        return "it was interrupted"
    if isinstance(stop, RecursionError):
        return "the task is nested deeper than Python can follow"
    return OUT_OF_MEMORY if isinstance(stop, MemoryError) else str(stop)
