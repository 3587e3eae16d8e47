"""A task's text, and positions in it."""

import re
import unicodedata
from typing import NamedTuple

_EXCERPT_MARGIN = 60
_LINE_BREAK = re.compile("\r\n?")
# Characters that word processors leave in pasted text, and that NFKC normalisation keeps.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202c\u2060\ufeff]")
_LOOK_ALIKES = frozendict({"\u2019": "'", "\u2032": "'", "\u2010": "-"})
# NFKC would join these to the number before them, and make 102 of 10².
_NUMBER_WITH_MARK = r"(?<!\w)(\d[\d.eE]*+[²³¹¼-¾\u2070-\u208e\u2150-\u215f\u2460-\u249b]++)"


def printable(text: str) -> str:
    """Replaces control characters, which a terminal would execute instead of showing."""
    if text.isprintable():
        return text
    # The two joiners are part of the spelling in Persian and in Indic scripts.
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else "\ufffd" for c in text)


def display_width(text: str) -> int:
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)


def _normalised(text: str) -> str:
    """Idempotent, so a source that is made from another one's text keeps its positions."""
    text = _LINE_BREAK.sub("\n", text)
    if text.isascii():
        return text
    pieces = re.split(_NUMBER_WITH_MARK, _INVISIBLE.sub("", text))
    pieces[::2] = [unicodedata.normalize("NFKC", piece) for piece in pieces[::2]]
    text = "".join(pieces)
    for pasted, meant in _LOOK_ALIKES.items():
        text = text.replace(pasted, meant)
    return text


class Source:
    """The text of a file or a string, normalised, with `\\n` for every line break."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = _normalised(text)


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
        """The source line, shortened if it is long, with a caret below this position."""
        text = self.source.text
        before = text[self.offset - self.column + 1 : self.offset]
        after = text[self.offset : self.offset + _EXCERPT_MARGIN + 1].partition("\n")[0]
        if len(before) > _EXCERPT_MARGIN:
            before = "..." + before[-_EXCERPT_MARGIN:]
        if len(after) > _EXCERPT_MARGIN:
            after = after[:_EXCERPT_MARGIN] + "..."
        before, after = (printable(part.replace("\t", "    ")) for part in (before, after))
        return f"  {before}{after.rstrip()}\n  {' ' * display_width(before)}^"


NOWHERE = Position(Source("", ""), 0)  # for generated parts of a task
