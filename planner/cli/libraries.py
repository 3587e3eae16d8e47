"""Native libraries crash, or hang, if they are loaded with too little room under `ulimit -v`."""

import mmap
import os
import sys

_ROOM = 200 * 2**20  # for one of them, with its buffers


class _RoomCheck:
    """As an import hook it finds nothing, but may raise `MemoryError`."""

    def find_spec(self, name: str, *_: object) -> None:
        if name in ("numpy", "scipy", "matplotlib"):
            try:
                mmap.mmap(-1, _ROOM, access=mmap.ACCESS_COPY).close()
            except OSError:
                raise MemoryError from None


def guard_libraries() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # sparse work gains nothing from more
    sys.meta_path.insert(0, _RoomCheck())
