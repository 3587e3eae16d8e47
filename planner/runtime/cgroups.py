"""The memory limit of a container or a batch job: Linux's control groups, versions 1 and 2."""

import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath


def cgroup_memory_limit(root: Path = Path("/")) -> float:
    """In bytes: the least limit of this process's group and those around it, or infinity."""
    texts = (_text(file).strip() for file in _limit_files(root))
    return min((int(text) for text in texts if text.isdecimal()), default=math.inf)


def _limit_files(root: Path) -> Iterator[Path]:
    """The files that may hold a limit. `man 5 proc` describes the two tables read here."""
    groups: dict[str, PurePosixPath] = {}
    for line in _text(root / "proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        groups |= dict.fromkeys(controllers.split(","), PurePosixPath(path))
    for line in _text(root / "proc/self/mountinfo").splitlines():
        _, _, _, top, mount_point, *_, kind, _, options = line.split(" ")
        if kind == "cgroup2":
            group, name = groups.get(""), "memory.max"
        elif kind == "cgroup" and "memory" in options.split(","):
            group, name = groups.get("memory"), "memory.limit_in_bytes"
        else:
            continue
        # A container mounts only its own part of the tree, from `top` down.
        top = top.replace(r"\040", " ").replace(r"\134", "\\")
        if group and group.is_relative_to(top):
            inner = group.relative_to(top)
            for folder in (inner, *inner.parents):
                yield root / mount_point.lstrip("/") / folder / name


def _text(file: Path) -> str:
    """Empty where there is no such file, as on other systems."""
    try:
        return os.fsdecode(file.read_bytes())
    except OSError:
        return ""
