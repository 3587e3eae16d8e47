"""Results as a line of text and as HTML. Each function escapes the text that it is given."""

import re
from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from planner.source import printable

if TYPE_CHECKING:
    from planner.language.model import Step

MAX_ROWS = 100
_MAX_IN_A_LINE = 120
# Jupyter and MyST would otherwise typeset what stands between two dollar signs.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"
_SIDES = {"<": "left", ">": "right"}


class Brief:
    """A result that a prompt shows as one line. As a dataclass it needs `repr=False`."""

    def gist(self) -> str:
        """Its first line is the `repr`."""
        raise NotImplementedError

    def __repr__(self) -> str:
        line = self.gist().partition("\n")[0].removesuffix(".")
        ending = "..." if len(line) > _MAX_IN_A_LINE else ""
        return f"<{type(self).__name__}: {printable(line[:_MAX_IN_A_LINE])}{ending}>"


class Shown(Brief):
    """One that a notebook shows as its whole gist, above some HTML."""

    def html_parts(self) -> Iterator[str]:
        return iter(())

    def _repr_html_(self) -> str:
        return f'<div class="{_NO_MATHS}">{headline(self.gist())}{"".join(self.html_parts())}</div>'


class Table(NamedTuple):
    rows: list[tuple[str, ...]]  # the headings come first
    alignments: str  # `<` or `>` for each column

    def lines(self) -> Iterator[str]:
        """For the terminal."""
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        for row in self.rows:
            cells = zip(row, self.alignments, widths, strict=True)
            yield "  ".join(f"{cell:{align}{width}}" for cell, align, width in cells).rstrip()

    def html(self) -> str:
        headings, *rows = self.rows
        body = "".join(self._row("td", row) for row in rows)
        inside = f"<thead>{self._row('th', headings)}</thead><tbody>{body}</tbody>"
        return f'<div class="scroll"><table>{inside}</table></div>'

    def _row(self, tag: str, row: tuple[str, ...]) -> str:
        cells = (
            f'<{tag} style="text-align:{_SIDES[side]}">{"<br/>".join(_lines(cell))}</{tag}>'
            for cell, side in zip(row, self.alignments, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"


def short_table(
    headings: tuple[str, ...], rows: Iterable[Iterable[object]], count: int | None = None
) -> str:
    """The first rows, or nothing. An iterator needs the `count` of all."""
    shown = [tuple(map(str, row)) for row in islice(rows, MAX_ROWS)]
    table = Table([headings, *shown], "<" * len(headings)).html() if shown else ""
    return table + _left_out(len(rows) if isinstance(rows, Sized) else count or 0)


def plan_table(plan: Sequence[Step]) -> str:
    rows = ((number, step, step.code) for number, step in enumerate(plan, 1))
    return short_table(("", "Step", "Code"), rows, len(plan))


def plan_list(plan: Sequence[Step]) -> str:
    return listing("ol", map(str, plan[:MAX_ROWS])) + _left_out(len(plan))


def element(tag: str, words: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f"<{tag}{attribute}>{' '.join(_lines(words))}</{tag}>"


def listing(tag: str, items: Iterable[str]) -> str:
    return f"<{tag}>{''.join(element('li', item) for item in items)}</{tag}>"


def headline(words: str) -> str:
    """Backticks become code. Any lines after the first keep their layout."""
    first, *others = _lines(words)
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", first)
    details = '<pre style="font-family:monospace">' + "\n".join(others) + "</pre>"
    return f'<p class="headline">{marked}</p>' + details * bool(others)


def _left_out(count: int) -> str:
    return element("p", f"and {count - MAX_ROWS:,} more", "note") if count > MAX_ROWS else ""


def _lines(words: str) -> list[str]:
    from html import escape  # a run that shows nothing is spared its table of entities

    return [escape(printable(line)) for line in words.split("\n")]
