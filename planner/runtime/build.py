"""Says which build of the code is running, and warns if it hides edits to the source."""

import warnings
import zlib
from pathlib import Path

from planner.runtime import meter

COMPILED = not meter.__file__.endswith(".py")
ROOT = Path(__file__).parents[2]
_UNCOMPILED_WORK = 1 / 50  # of the work in loops that are otherwise compiled


def hot_work(work: float) -> float:
    """Scales a limit on work, so that it takes about as long uncompiled as compiled."""
    return work if COMPILED else work * _UNCOMPILED_WORK


def stale_sources(root: Path = ROOT) -> list[str]:
    """The files of a checkout that have changed since they were compiled in place."""
    checksums = root / "planner/runtime/compiled_from.txt"
    if not checksums.exists():
        return []
    return [
        name
        for checksum, name in map(str.split, checksums.read_text().splitlines())
        if _checksum(f"{root}/{name}") != int(checksum)
    ]


def _checksum(path: str) -> int | None:
    """Avoids pathlib, which for this many files would slow every start."""
    try:
        with open(path, "rb", buffering=0) as file:
            return zlib.crc32(file.read())
    except FileNotFoundError:
        return None


def warn_if_stale() -> None:
    if COMPILED and (stale := stale_sources()):
        warnings.warn(
            f"Compiled code hides your changes to {', '.join(stale)}. "
            f"Run `pip install -e .` in {ROOT} again.",
            stacklevel=1,
        )
