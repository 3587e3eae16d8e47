"""A drawing in no particular format, and its text in each."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from planner.authoring.drawing.fonts import without_a_font
from planner.errors import SettingError
from planner.markup import Shown
from planner.source import printable
from planner.wording import counted

Look = Literal["plain", "plan", "goal", "dead end", "policy", "plan and policy"]
FORMATS = ("dot", "mermaid", "svg", "png")

# Okabe and Ito's colours. Each mark is also a word or a kind of line.
_BLUE, _ORANGE, _GREY = "#0072b2", "#b35900", "#808080"
_FILLS = {"plain": "#ffffff", "plan": "#dcecf7", "goal": "#c5ecd9", "dead end": "#f9d9c8"}
_STROKES = {"plain": _GREY, "plan": _BLUE, "policy": _ORANGE, "plan and policy": _BLUE}
_FONT = "Helvetica,Arial,sans-serif"


@dataclass(frozen=True)
class Node:
    lines: tuple[str, ...]
    look: Look = "plain"
    is_cut: bool = False  # it has neighbours that are not drawn


@dataclass(frozen=True)
class Edge:
    source: int  # places in `nodes`
    target: int
    lines: tuple[str, ...]
    look: Look = "plain"
    is_forward: bool = True  # it should point down the page


@dataclass(frozen=True, repr=False)
class Picture(Shown):
    """Labels are only ever text, whatever characters they have."""

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    caption: tuple[str, ...]  # sentences: what is shown, and what is left out
    is_cut: bool = False

    def gist(self) -> str:
        sizes = f"{counted(len(self.nodes), 'node')}, {counted(len(self.edges), 'edge')}"
        return sizes + ", cut short" * self.is_cut

    def render(self, format: str) -> bytes:
        """The content of a file in one of `FORMATS`."""
        if format not in FORMATS:
            raise SettingError(f"there is no format {format!r}: choose from {', '.join(FORMATS)}")
        if format in ("dot", "mermaid"):
            return (self.dot() if format == "dot" else self.mermaid()).encode()
        return bytes(self._graphviz().draw(format=format, prog="dot"))

    def undrawable(self) -> list[str]:
        """The characters for which this machine has no font, so that a PNG has boxes instead."""
        labels = [*(node.lines for node in self.nodes), *(edge.lines for edge in self.edges)]
        return without_a_font("".join(line for lines in (*labels, self.caption) for line in lines))

    def dot(self) -> str:
        return str(self._graphviz().string())

    def svg(self) -> str:
        return self.render("svg").decode()

    def html_parts(self) -> Iterator[str]:
        svg = self.svg()
        yield svg[svg.index("<svg") :]

    def mermaid(self) -> str:
        lines = ["flowchart TD"]
        for number, node in enumerate(self.nodes):
            kind = node.look.replace(" ", "_")
            lines.append(f"  n{number}({_mermaid_label(node.lines)}):::{kind}")
            if node.is_cut:
                lines.append(f"  style n{number} stroke-dasharray:5 3")
        for number, edge in enumerate(self.edges):
            arrow = {"plain": "-->", "policy": "-.->"}.get(edge.look, "==>")
            label = f"|{_mermaid_label(edge.lines)}|" if edge.lines else ""
            lines.append(f"  n{edge.source} {arrow}{label} n{edge.target}")
            if edge.look != "plain":
                lines.append(f"  linkStyle {number} stroke:{_STROKES[edge.look]},stroke-width:3px")
        lines.append(f"  caption[{_mermaid_label(self._caption_lines())}]")
        lines.append("  style caption fill:none,stroke:none")
        for look, fill in _FILLS.items():
            lines.append(
                f"  classDef {look.replace(' ', '_')} fill:{fill},stroke:{_GREY},color:#000"
            )
        return "\n".join(lines) + "\n"

    def _caption_lines(self) -> tuple[str, ...]:
        return tuple(line for sentence in self.caption for line in textwrap.wrap(sentence, 90))

    def _graphviz(self) -> Any:
        import pygraphviz

        graph = pygraphviz.AGraph(directed=True, strict=False, name="plan")
        caption = _dot_label(self._caption_lines(), r"\l")
        graph.graph_attr.update(label=caption, labelloc="t", labeljust="l", fontname=_FONT)
        graph.graph_attr.update(fontsize=12, nodesep=0.3, ranksep=0.35, pad=0.2)
        graph.node_attr.update(shape="box", fontname=_FONT, fontsize=11, color=_GREY)
        graph.edge_attr.update(fontname=_FONT, fontsize=10, arrowsize=0.7)
        for number, node in enumerate(self.nodes):
            graph.add_node(
                f"n{number}",
                label=_dot_label(node.lines),
                style="rounded,filled" + ",dashed" * node.is_cut,
                fillcolor=_FILLS[node.look],
                peripheries=1 + (node.look == "goal"),
            )
        for edge in self.edges:
            is_plain, is_plan = edge.look == "plain", edge.look.startswith("plan")
            # An edge that points up is laid out as one that points down, with its arrow turned.
            ends = (edge.source, edge.target) if edge.is_forward else (edge.target, edge.source)
            graph.add_edge(
                *(f"n{end}" for end in ends),
                dir="forward" if edge.is_forward else "back",
                label=_dot_label(tuple(f" {line} " for line in edge.lines)),
                color=_STROKES[edge.look],
                fontcolor="#555555" if is_plain else _STROKES[edge.look],
                penwidth=1 if is_plain else 2.5,
                style="dashed" if edge.look == "policy" else "solid",
                weight=5 if is_plan else 1,
            )
        return graph


def _dot_label(lines: tuple[str, ...], ending: str = r"\n") -> str:
    """Graphviz reads entities and backslashes in a label, and takes `<...>` for HTML."""
    entities = {ord(character): f"&#{ord(character)};" for character in '&<>"'}
    escaped = (printable(line).translate(entities).replace("\\", "\\\\") for line in lines)
    return "".join(line + ending for line in escaped)


def _mermaid_label(lines: tuple[str, ...]) -> str:
    """Mermaid reads HTML and Markdown in a label, so only harmless characters stay as they are."""

    def escaped(line: str) -> str:
        return "".join(
            c if c.isalnum() or c in " (),-='" else f"#{ord(c)};" for c in printable(line)
        )

    return f'"{"<br>".join(map(escaped, lines))}"'
