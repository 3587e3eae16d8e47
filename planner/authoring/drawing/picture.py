"""A drawing in no particular format, and its text in each."""

import textwrap
from dataclasses import dataclass
from enum import StrEnum
from itertools import starmap

from planner.authoring.drawing.graphviz import laid_out, without_a_font
from planner.errors import SettingError
from planner.results import Displayable
from planner.runtime.budget import Budget, checked_budget
from planner.source import printable

FORMATS = ("dot", "mermaid", "svg", "png")


class Look(StrEnum):
    """How a node or an edge is marked."""

    PLAIN = "plain"
    PLAN = "plan"
    GOAL = "goal"
    DEAD_END = "dead end"
    POLICY = "policy"
    PLAN_AND_POLICY = "plan and policy"


# Okabe and Ito's colours. No mark relies on colour alone: each has a word or a line style too.
_BLUE, _ORANGE, _GREY = "#0072b2", "#b35900", "#808080"
_FILLS = frozendict(
    {Look.PLAIN: "#ffffff", Look.PLAN: "#dcecf7", Look.GOAL: "#c5ecd9", Look.DEAD_END: "#f9d9c8"}
)
_STROKES = frozendict(
    {Look.PLAIN: _GREY, Look.PLAN: _BLUE, Look.POLICY: _ORANGE, Look.PLAN_AND_POLICY: _BLUE}
)
_FONT = "Helvetica,Arial,sans-serif"


@dataclass(frozen=True)
class Node:
    lines: tuple[str, ...]
    look: Look = Look.PLAIN
    is_cut: bool = False  # it has neighbours that are not drawn


@dataclass(frozen=True)
class Edge:
    source: int  # places in `nodes`
    target: int
    lines: tuple[str, ...]
    look: Look = Look.PLAIN
    is_forward: bool = True  # it should point down the page


@dataclass(frozen=True, repr=False)
class Picture(Displayable):
    """Labels are only ever text, whatever characters they have."""

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    caption: tuple[str, ...]  # sentences: what is shown, and what is left out
    is_cut: bool = False

    def render(self, format: str, *, budget: Budget | None = None) -> bytes:
        """The content of a file in one of `FORMATS`."""
        if format not in FORMATS:
            raise SettingError(f"there is no format {format!r}: choose from {', '.join(FORMATS)}")
        if format in ("dot", "mermaid"):
            return (self.dot() if format == "dot" else self.mermaid()).encode()
        return laid_out(self.dot(), format, checked_budget(budget))

    def undrawable(self) -> list[str]:
        """The characters for which this machine has no font, so that a PNG has boxes instead."""
        labels = [*(node.lines for node in self.nodes), *(edge.lines for edge in self.edges)]
        return without_a_font("".join(line for lines in (*labels, self.caption) for line in lines))

    def dot(self) -> str:
        caption = _dot_label(self._caption_lines(), r"\l")
        lines = [
            f'graph [label="{caption}", labelloc=t, labeljust=l, fontname="{_FONT}", fontsize=12]',
            "graph [nodesep=0.3, ranksep=0.35, pad=0.2]",
            f'node [shape=box, fontname="{_FONT}", fontsize=11, color="{_GREY}"]',
            f'edge [fontname="{_FONT}", fontsize=10, arrowsize=0.7]',
            *starmap(_dot_node, enumerate(self.nodes)),
            *map(_dot_edge, self.edges),
        ]
        return "digraph plan {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"

    def svg(self) -> str:
        return self.render("svg").decode()

    _repr_html_ = None  # type: ignore[assignment]  # a notebook would prefer HTML to the SVG
    _repr_svg_ = svg

    def mermaid(self) -> str:
        lines = ["flowchart TD"]
        for number, node in enumerate(self.nodes):
            lines.append(f"  n{number}({_mermaid_label(node.lines)}):::{node.look.name.lower()}")
            if node.is_cut:
                lines.append(f"  style n{number} stroke-dasharray:5 3")
        for number, edge in enumerate(self.edges):
            arrow = {Look.PLAIN: "-->", Look.POLICY: "-.->"}.get(edge.look, "==>")
            label = f"|{_mermaid_label(edge.lines)}|" if edge.lines else ""
            lines.append(f"  n{edge.source} {arrow}{label} n{edge.target}")
            if edge.look is not Look.PLAIN:
                lines.append(f"  linkStyle {number} stroke:{_STROKES[edge.look]},stroke-width:3px")
        lines.append(f"  caption[{_mermaid_label(self._caption_lines())}]")
        lines.append("  style caption fill:none,stroke:none")
        for look, fill in _FILLS.items():
            lines.append(f"  classDef {look.name.lower()} fill:{fill},stroke:{_GREY},color:#000")
        return "\n".join(lines) + "\n"

    def _caption_lines(self) -> tuple[str, ...]:
        return tuple(line for sentence in self.caption for line in textwrap.wrap(sentence, 90))


def _dot_node(number: int, node: Node) -> str:
    style = "rounded,filled" + ",dashed" * node.is_cut
    return (
        f'n{number} [label="{_dot_label(node.lines)}", style="{style}", '
        f'fillcolor="{_FILLS[node.look]}", peripheries={1 + (node.look is Look.GOAL)}]'
    )


def _dot_edge(edge: Edge) -> str:
    """One that points up is laid out as one that points down, with its arrow turned."""
    top, bottom = (edge.source, edge.target) if edge.is_forward else (edge.target, edge.source)
    is_plain = edge.look is Look.PLAIN
    attributes = {
        "dir": "forward" if edge.is_forward else "back",
        "label": _dot_label(tuple(f" {line} " for line in edge.lines)),
        "color": _STROKES[edge.look],
        "fontcolor": "#555555" if is_plain else _STROKES[edge.look],
        "penwidth": 1 if is_plain else 2.5,
        "style": "dashed" if edge.look is Look.POLICY else "solid",
        "weight": 5 if edge.look in (Look.PLAN, Look.PLAN_AND_POLICY) else 1,
    }
    listed = ", ".join(f'{name}="{value}"' for name, value in attributes.items())
    return f"n{top} -> n{bottom} [{listed}]"


def _dot_label(lines: tuple[str, ...], ending: str = r"\n") -> str:
    """Graphviz reads entities and backslashes in a label, and takes `<...>` for HTML."""
    entities = {ord(character): f"&#{ord(character)};" for character in '&<>"'}
    escaped = (printable(line).translate(entities).replace("\\", "\\\\") for line in lines)
    return "".join(line + ending for line in escaped)


def _mermaid_label(lines: tuple[str, ...]) -> str:
    """Mermaid reads HTML and Markdown in a label, so only harmless characters stay as they are."""
    escaped = (
        "".join(c if c.isalnum() or c in " (),-='" else f"#{ord(c)};" for c in printable(line))
        for line in lines
    )
    return f'"{"<br>".join(escaped)}"'
