"""Reads long runs of plain facts and costs with one regex, which is much faster than the parser.

A run's first and last facts stay in the text, so every rule of layout sees the same neighbours.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from planner.runtime.budget import INTERPRETED_WORK, Budget

_NAME = r"\w[\w-]*+"
_VALUE = r" ?= ?([0-9]{1,15}+(?:\.[0-9]{1,15}+)?+)"
_FACT = rf"(?!(?i:not|or|and)\(){_NAME}\({_NAME}(?:, ?{_NAME})*+\)(?:{_VALUE}(?=\s|,\D))?"
# The upper bound keeps the work between two checks of the time limit short.
_RUN = re.compile(rf"(?<![^\s,:])(?P<first>{_FACT})(?:[\s,]++(?P<last>{_FACT})){{16,2000}}+")
_PARTS = re.compile(rf"([\w-]++)\(([^)]*+)\)(?:{_VALUE})?")


type PlainFact = tuple[int, str, list[str], str | None]  # offset, name, arguments, table value


class Run(NamedTuple):
    """The facts from `start` to `end` follow the one at `leader`."""

    leader: int
    start: int
    end: int

    def facts(self, text: str, budget: Budget) -> list[PlainFact]:
        budget.spend(INTERPRETED_WORK * text.count("(", self.start, self.end))
        return [
            (found.start(), found[1], found[2].replace(" ", "").split(","), found[3])
            for found in _PARTS.finditer(text, self.start, self.end)
        ]


def find_runs(text: str, budget: Budget) -> list[Run]:
    """Candidates: only the parser can tell that one is in the Initial Situation."""
    runs = []
    for found in _RUN.finditer(text):
        budget.spend(10 * (found.end() - found.start()))
        # The last line stays whole, so that what follows keeps its column.
        last_break = text.rfind("\n", found.end("first"), found.start("last"))
        end = found.start("last") if last_break < 0 else last_break
        runs.append(Run(found.start(), found.end("first"), end))
    return runs


def without(runs: Sequence[Run], text: str) -> str:
    """The text with spaces in place of the runs."""
    pieces, at = [], 0
    for run in runs:
        pieces += [text[at : run.start], " " * (run.end - run.start)]
        at = run.end
    return "".join([*pieces, text[at:]])
