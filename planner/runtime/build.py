"""Says which build of the code is running, and warns if it hides edits to the source."""

import warnings
import zlib
from pathlib import Path

from planner.runtime import meter

COMPILED = not meter.__file__.endswith(".py")
ROOT = Path(__file__).parents[2]


def stale_sources(root: Path = ROOT) -> list[str]:
    """The files of a checkout that have changed since they were compiled in place."""
    checksums = root / "planner/runtime/compiled_from.txt"
    if not checksums.exists():
        return []
    return [
        name
        for checksum, name in map(str.split, checksums.read_text().splitlines())
        if not (root / name).exists() or zlib.crc32((root / name).read_bytes()) != int(checksum)
    ]


if COMPILED and (_stale := stale_sources()):
    warnings.warn(
        f"Compiled code hides your changes to {', '.join(_stale)}. "
        f"Run `pip install -e .` in {ROOT} again.",
        stacklevel=1,
    )
