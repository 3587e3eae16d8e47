"""The parts of a description. They hold plain text, which `terminal` and `html` lay out."""

from collections.abc import Sequence
from typing import NamedTuple


class Headline(NamedTuple):
    """The first block of a description. Its first line is the result's `repr`."""

    text: str
    label: str = ""  # goes before it in a terminal, as in "Plan: 4 steps"


class Paragraph(NamedTuple):
    text: str
    is_note: bool = False  # small print


class Listing(NamedTuple):
    items: Sequence[str]
    is_numbered: bool = False


class Table(NamedTuple):
    headings: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    alignments: str = ""  # `<` or `>` for each column; by default all are `<`


type Block = Headline | Paragraph | Listing | Table
