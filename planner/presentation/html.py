"""Blocks as HTML. MarkupSafe escapes every text, so a name in a task is never markup."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from planner.presentation.blocks import Block, Choices, Headline, Listing, Paragraph, Steps, Table
from planner.source import printable

MAX_ROWS = 100  # of a table or a list
_SIDES = {"<": "left", ">": "right"}


def html(blocks: Iterable[Block], max_rows: int | None = MAX_ROWS) -> Markup:
    return Markup().join(_block(block, max_rows) for block in blocks)


def element(tag: str, text: str, css_class: str = "") -> Markup:
    attribute = Markup(' class="{}"').format(css_class) if css_class else ""
    return Markup("<{0}{1}>{2}</{0}>").format(tag, attribute, _joined("<br/>", text))


def _block(block: Block, max_rows: int | None) -> Markup:
    match block:
        case Headline(text, _, more):
            return _headline(" ".join([text, *more]))
        case Paragraph(text, is_note) if text:
            return element("p", text, "note" if is_note else "")
        case Listing(items, is_numbered) if items:
            shown = Markup().join(element("li", item) for item in items[:max_rows])
            tag = "ol" if is_numbered else "ul"
            return Markup("<{0}>{1}</{0}>").format(tag, shown) + _left_out(len(items), max_rows)
        case Table(_, rows, _, count) if rows:
            shown = _table(block._replace(rows=rows[:max_rows]))
            return shown + _left_out(count or len(rows), max_rows)
        case Steps(plan):
            rows = [(str(n), str(step), step.code) for n, step in enumerate(plan[:max_rows], 1)]
            return _block(Table(("", "Step", "Code"), rows, row_count=len(plan)), max_rows)
        case Choices(choices, note):
            items = sorted(f"{state} → {steps}" for state, steps in choices)
            return html([Listing(items), Paragraph(note, is_note=True)], max_rows)
    return Markup()  # it is empty, or an `Aside`


def _headline(text: str) -> Markup:
    """Backticks become code. Any lines after the first keep their layout."""
    first, _, details = text.partition("\n")
    marked = Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(printable(first))))
    rest = Markup('<pre style="font-family:monospace">{}</pre>').format(_joined("\n", details))
    return Markup('<p class="headline">{}</p>{}').format(marked, rest if details else "")


def _table(table: Table) -> Markup:
    sides = [_SIDES[side] for side in table.alignments or "<" * len(table.headings)]

    def row(tag: str, texts: tuple[str, ...]) -> Markup:
        cell = Markup('<{0} style="text-align:{1}">{2}</{0}>')
        pairs = zip(sides, texts, strict=True)
        cells = (cell.format(tag, side, _joined("<br/>", text)) for side, text in pairs)
        return Markup("<tr>{}</tr>").format(Markup().join(cells))

    body = Markup().join(row("td", texts) for texts in table.rows)
    frame = Markup('<div class="scroll"><table><thead>{}</thead><tbody>{}</tbody></table></div>')
    return frame.format(row("th", table.headings), body)


def _left_out(count: int, max_rows: int | None) -> Markup:
    if max_rows is None or count <= max_rows:
        return Markup()
    return element("p", f"and {count - max_rows:,} more", "note")


def _joined(separator: str, text: str) -> Markup:
    return Markup(separator).join(printable(line) for line in text.split("\n"))
