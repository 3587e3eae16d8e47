"""Files to a task."""

import os
import re
import unicodedata
from pathlib import Path

from planner.errors import InputError, LimitReached
from planner.language.model import Task
from planner.language.strips.reader import read_task
from planner.runtime.budget import MEGABYTE, Budget
from planner.source import Position, Source, printable

MOST_MEGABYTES = 32

_LINE_BREAK = re.compile("\r\n?|[\v\x85\u2028\u2029]")
# What word processors leave in pasted text, and NFKC keeps.
_PASTED = {
    **dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", ""),
    **dict.fromkeys("\u2019\u2032", "'"),
    "\u2010": "-",
}


def load(*paths: str | os.PathLike[str], budget: Budget | None = None) -> Task:
    """Reads one task from one or more `.strips` files."""
    if not paths:
        raise InputError("no task file was given")
    budget = budget or Budget()
    with budget.doing(lambda: "reading"):
        return read_task([_read(Path(path)) for path in paths], budget)


def _read(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_MEGABYTES * MEGABYTE + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > MOST_MEGABYTES * MEGABYTE:
        raise LimitReached(printable(f"{path} is larger than the limit of {MOST_MEGABYTES} MB"))
    try:
        return _normalised(str(path), data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        start = _normalised(str(path), error.object[: error.start].decode() + "\ufffd")
        position = Position(start, len(start.text) - 1)
        raise InputError("this is not UTF-8 text", position, "Save the file as UTF-8.") from None


def _normalised(name: str, text: str) -> Source:
    text = unicodedata.normalize("NFKC", _LINE_BREAK.sub("\n", text))
    for pasted, meant in _PASTED.items():
        text = text.replace(pasted, meant)
    return Source(name, text)
