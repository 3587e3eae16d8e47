"""The parts of a description. They hold plain text, which `terminal` and `html` lay out."""

from collections.abc import Sequence
from typing import NamedTuple

from planner.language.model import Step


class Headline(NamedTuple):
    """The first block of a description. Its first line is the result's `repr`."""

    text: str
    label: str = ""  # goes before it in a terminal, as in "Plan: 4 steps"
    more: Sequence[str] = ()  # further sentences, each on its own line in a terminal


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
    row_count: int = 0  # of the whole table, if `rows` has only the first `html.MAX_ROWS`


class Steps(NamedTuple):
    """A plan: numbered lines in a terminal, and in HTML a table with each step's code."""

    plan: Sequence[Step]
    details: Sequence[Sequence[str]] = ()  # lines for a terminal, below each step


class Choices(NamedTuple):
    """A policy: each state, with what is done there."""

    rows: Sequence[tuple[str, str]]
    note: str = ""


class Aside(NamedTuple):
    """Text that only a terminal shows, such as advice on a command's options."""

    text: str


type Block = Headline | Paragraph | Listing | Table | Steps | Choices | Aside
