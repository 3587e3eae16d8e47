"""Large flat arrays that take memory only where they have been written."""

import contextlib
import mmap
import struct
from typing import Any, Literal, cast, overload

from planner.errors import LimitReached
from planner.runtime.budget import MEGABYTE, Budget

_MAX_ITEMS = 2**30  # of a list, so that twice as many still have indexes of 31 bits
_ITEMS_AT_ONCE = 2**23
_OWN_PAGES_FROM = 2**16
_HUGE_PAGES_FROM = 16 * MEGABYTE


@overload
def zeros(type_code: Literal["d"], length: int) -> memoryview[float]: ...
@overload
def zeros(type_code: Literal["b", "i", "I", "q", "Q"], length: int) -> memoryview[int]: ...
def zeros(type_code: str, length: int) -> memoryview[Any]:
    """An array of at least one zero, with a type code of the `struct` module."""
    size = max(length, 1) * struct.calcsize(type_code)
    if size < _OWN_PAGES_FROM:
        return memoryview(bytearray(size)).cast(cast(Any, type_code))
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError as error:
        raise MemoryError from error
    if size >= _HUGE_PAGES_FROM:
        # Random access to a large table is otherwise bound by address translation.
        with contextlib.suppress(AttributeError, OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages).cast(cast(Any, type_code))


def grown[Element](
    array: memoryview[Element], length: int, budget: Budget, may_stop: bool = False
) -> memoryview[Element]:
    """The array's contents followed by zeros, with room for `length` elements or more.

    If it `may_stop`, the time limit also holds during a long copy.
    """
    old: memoryview[Any] = memoryview(array)  # compiled code passes its own kind of view
    if length <= len(old):
        return old
    budget.reserve(old.nbytes)
    new: memoryview[Any] = zeros(cast(Any, old.format), max(length, 2 * len(old)))
    for start in range(0, len(old), _ITEMS_AT_ONCE):
        if start and may_stop:
            budget.check()
        end = min(start + _ITEMS_AT_ONCE, len(old))
        new[start:end] = old[start:end]
    return new


def grown_by_one(array: memoryview[int], budget: Budget) -> memoryview[int]:
    if len(array) >= _MAX_ITEMS:
        raise LimitReached(f"the limit of {_MAX_ITEMS:,} entries in one table was reached")
    return grown(array, len(array) + 1, budget)
