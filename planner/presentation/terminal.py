"""Blocks as lines of text."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from planner.presentation.blocks import (
    Aside,
    Block,
    Choices,
    Headline,
    Listing,
    Paragraph,
    Steps,
    Table,
)
from planner.source import display_width

_MAX_STATE_WIDTH = 60  # a longer state does not push the other rows to the right


def text(blocks: Iterable[Block]) -> str:
    """An empty line sets a table off from what is above and below it."""
    lines: list[str] = []
    follows_table = False
    for block in blocks:
        if own := list(_lines(block)):
            is_table = isinstance(block, Table)
            if lines and (is_table or follows_table):
                lines.append("")
            lines += own
            follows_table = is_table
    return "\n".join(lines)


def padded(cell: str, width: int, alignment: str = "<") -> str:
    """Like `str.ljust` or `rjust`, but by columns of the terminal: 猿 takes two."""
    spaces = " " * (width - display_width(cell))
    return cell + spaces if alignment == "<" else spaces + cell


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Headline(words, label, more):
            yield f"{label}: {words}" if label else words
            yield from more
        case Paragraph(words) | Aside(words):
            yield words
        case Listing(items, is_numbered):
            digits = len(str(len(items)))
            for number, item in enumerate(items, 1):
                marker = f"  {number:>{digits}}. " if is_numbered else "  "
                yield marker + item.replace("\n", "\n" + " " * (len(marker) + 2))
        case Steps(plan, details):
            pairs = zip_longest(plan, details, fillvalue=())
            yield from _lines(Listing(["\n".join([str(a), *b]) for a, b in pairs], True))
            if not plan:
                yield "  The goal holds at the start."
        case Choices(rows, note):
            width = max((display_width(state) for state, _ in rows), default=0)
            for state, steps in rows:
                yield f"  {padded(state, min(width, _MAX_STATE_WIDTH))}  ->  {steps}"
            if note:
                yield f"  {note}"
        case Table(headings, rows, alignments) if rows:
            columns = zip(headings, *rows, strict=True)
            widths = [max(map(display_width, column)) for column in columns]
            for row in (headings, *rows):
                cells = map(padded, row, widths, alignments or "<" * len(row), strict=True)
                yield "  ".join(cells).rstrip()
