"""Large flat arrays that take memory only where they have been written."""

from __future__ import annotations

import contextlib
import mmap
import struct
from typing import Any, Literal, TypeVar, cast, overload

from planner.runtime.budget import MEGABYTE, Budget

Element = TypeVar("Element")

_HUGE_PAGES_FROM = 16 * MEGABYTE


@overload
def zeros(type_code: Literal["d"], length: int) -> memoryview[float]: ...
@overload
def zeros(type_code: Literal["b", "i", "I", "q", "Q"], length: int) -> memoryview[int]: ...
def zeros(type_code: str, length: int) -> memoryview[Any]:
    """An array of at least one zero, with a type code of the `struct` module."""
    size = max(length, 1) * struct.calcsize(type_code)
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError as error:
        raise MemoryError from error
    if size >= _HUGE_PAGES_FROM:
        # Random access to a large table is otherwise bound by address translation.
        with contextlib.suppress(AttributeError, OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages).cast(cast(Any, type_code))


def grown(array: memoryview[Element], length: int, budget: Budget) -> memoryview[Element]:
    """The array's contents followed by zeros, with room for `length` elements or more."""
    old: memoryview[Any] = memoryview(array)  # compiled code passes its own kind of view
    if length <= len(old):
        return old
    budget.reserve(old.nbytes)
    new: memoryview[Any] = zeros(cast(Any, old.format), max(length, 2 * len(old)))
    new[: len(old)] = old
    return new
