"""A task's text, and places in it."""

import unicodedata
from typing import NamedTuple

_EXCERPT_MARGIN = 60


def printable(text: str) -> str:
    """Replaces the characters that a terminal would obey instead of showing."""
    if text.isprintable():
        return text
    # The two joiners are part of the spelling in Persian and in Indic scripts.
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else "\ufffd" for c in text)


def _display_width(text: str) -> int:
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)


class Source:
    """The text of one file, with `\\n` for every line break."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text


class Position(NamedTuple):
    """A character of a source. Lines and columns count from 1."""

    source: Source
    offset: int

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.offset) + 1

    @property
    def column(self) -> int:
        return self.offset - self.source.text.rfind("\n", 0, self.offset)

    def __repr__(self) -> str:
        return f"{printable(self.file)}:{self.line}:{self.column}"

    def excerpt(self) -> str:
        """The source line, cut to the neighbourhood if it is long, above a caret."""
        text = self.source.text
        before = text[self.offset - self.column + 1 : self.offset]
        after = text[self.offset : self.offset + _EXCERPT_MARGIN + 1].partition("\n")[0]
        if len(before) > _EXCERPT_MARGIN:
            before = "..." + before[-_EXCERPT_MARGIN:]
        if len(after) > _EXCERPT_MARGIN:
            after = after[:_EXCERPT_MARGIN] + "..."
        before, after = (printable(part.replace("\t", "    ")) for part in (before, after))
        return f"  {before}{after.rstrip()}\n  {' ' * _display_width(before)}^"


NOWHERE = Position(Source("", ""), 0)  # for what no author wrote
