"""Reads and decodes task files."""

import os
import re
from pathlib import Path

from planner.errors import InputError, LimitReached, SettingError
from planner.runtime.budget import INTERPRETED_WORK, MEGABYTE, Budget
from planner.runtime.sizes import FILE_LIMIT
from planner.source import Position, Source, printable

# In PDDL these are only white space, so they do not end a comment.
_WORD_PROCESSOR_BREAK = re.compile("[\v\x85\u2028\u2029]")


def strips_source(source: Source) -> Source:
    source = Source(source.name, _WORD_PROCESSOR_BREAK.sub("\n", source.text))
    _check_decoded(source, source.text)
    return source


def read_source(path: str | os.PathLike[str], budget: Budget | None = None) -> Source:
    """Bytes that are not UTF-8 are marked, for `_check_decoded`."""
    if not isinstance(path, str | os.PathLike):
        raise SettingError(
            f"a file's path is needed, not a {type(path).__name__}. "
            "Pass several files as separate arguments: `load(*paths)`"
        )
    if isinstance(path, str) and "\n" in path:
        raise InputError(
            "this is a text of several lines, and not a file's path",
            mend="Pass a task's text to `planner.parse`, and a plan's text as a list: `[text]`.",
        )
    budget = budget or Budget()
    limit, data = budget.file_limit, bytearray()
    try:
        with Path(path).open("rb") as file:
            while len(data) <= limit * MEGABYTE and (piece := file.read(MEGABYTE)):
                data += piece
                budget.spend(len(piece) // 16)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > limit * MEGABYTE:
        raise LimitReached(
            printable(
                f"{path} is larger than the limit of {limit:,} MB. {FILE_LIMIT.how_to_raise(limit)}"
            )
        )
    return Source(str(Path(path)), data.decode(errors="replace"))


def without_comments(source: Source, budget: Budget) -> str:
    """The text with spaces for its `;` comments, which may be in any encoding."""

    def blanked(comment: re.Match[str]) -> str:
        budget.spend(INTERPRETED_WORK)
        return " " * len(comment[0])

    text = re.sub(";.*", blanked, source.text)
    _check_decoded(source, text)
    return text


def _check_decoded(source: Source, text: str) -> None:
    if offsets := [text.index(mark) for mark in "\ufffd\0" if mark in text]:
        raise InputError(
            "this is not UTF-8 text",
            Position(source, min(offsets)),
            "Save the file as plain text in UTF-8, not in UTF-16 (`Unicode`), a code page such as "
            "`ANSI` or Shift JIS, or a word processor's format.",
        )
