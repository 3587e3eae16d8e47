"""Turns a lack of address space (`ulimit -v`) into `MemoryError` before a native library loads.

Afterwards is too late: OpenBLAS ends the process from C, and no `except` can catch that.
"""

import mmap
import os
import sys

_ROOM = 200 * 2**20  # for one of them, with its buffers


class _RoomCheck:
    """An import hook that finds no module, and only checks for free address space."""

    def find_spec(self, name: str, *_: object) -> None:
        if name in ("numpy", "scipy", "matplotlib"):
            try:
                mmap.mmap(-1, _ROOM, access=mmap.ACCESS_COPY).close()
            except OSError:
                raise MemoryError from None


def guard_libraries() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # sparse work gains nothing from more
    sys.meta_path.insert(0, _RoomCheck())
