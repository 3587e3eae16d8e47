"""Blocks as lines of text."""

from collections.abc import Iterable, Iterator

from planner.presentation.blocks import Block, Headline, Listing, Paragraph, Table
from planner.source import display_width


def text(blocks: Iterable[Block]) -> str:
    return "\n".join(line for block in blocks for line in _lines(block))


def padded(cell: str, width: int, alignment: str = "<") -> str:
    """Like `str.ljust` or `rjust`, but by columns of the terminal: 猿 takes two."""
    spaces = " " * (width - display_width(cell))
    return cell + spaces if alignment == "<" else spaces + cell


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Headline(words, label):
            yield f"{label}: {words}" if label else words
        case Paragraph(words):
            yield words
        case Listing(items, is_numbered):
            digits = len(str(len(items)))
            for number, item in enumerate(items, 1):
                marker = f"  {number:>{digits}}. " if is_numbered else "  "
                yield marker + item.replace("\n", "\n" + " " * (len(marker) + 2))
        case Table(headings, rows, alignments):
            widths = [
                max(map(display_width, column)) for column in zip(headings, *rows, strict=True)
            ]
            for row in (headings, *rows):
                cells = map(padded, row, widths, alignments or "<" * len(row), strict=True)
                yield "  ".join(cells).rstrip()
