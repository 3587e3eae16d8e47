"""How blocks are laid out, and how JSON follows from a result's fields."""

import math
from dataclasses import dataclass, field

import pytest

import planner
import rl
from planner.presentation.blocks import Aside, Choices, Listing, Paragraph, Table
from planner.presentation.html import html
from planner.presentation.terminal import text
from planner.results import NOT_IN_JSON, NOT_IN_JSON_IF_NONE, Record
from rl.presentation.pages import page
from samples import MONKEY


def test_wide_characters_line_up():
    table = Table(("Name", "N"), [("猿と箱", "1"), ("e\u0301", "22")], "<>")
    assert text([table]).splitlines() == ["Name     N", "猿と箱   1", "e\u0301       22"]
    policy = Choices([("{猿}", "GO"), ("{a}", "STAY")])
    assert text([policy]).splitlines() == ["  {猿}  ->  GO", "  {a}   ->  STAY"]


def test_empty_lines_set_a_table_off():
    table = Table(("a",), [("b",)])
    assert text([Paragraph("x"), table, table, Paragraph("y")]) == "x\n\na\nb\n\na\nb\n\ny"


def test_html_leaves_out_asides_and_empty_blocks():
    assert html([Aside("raise --limit"), Listing([]), Table(("a",), []), Paragraph("")]) == ""


def test_a_notebook_cuts_a_long_table_and_a_report_does_not():
    table = Table(("n",), [(f"<{number}>",) for number in range(130)])
    assert (html([table]).count("<td"), "and 30 more" in html([table])) == (100, True)
    whole = page("<b>", [table])
    assert (whole.count("<td"), "&lt;129&gt;" in whole, "<b>" in whole) == (130, True, False)


def test_json_follows_from_the_fields():
    @dataclass
    class Example(Record):
        json_properties = ("twice",)
        twice = 2

        costs: tuple[float, ...] = (1, math.inf)
        kept: int | None = None
        dropped: int | None = field(default=None, metadata=NOT_IN_JSON_IF_NONE)
        given: int | None = field(default=0, metadata=NOT_IN_JSON_IF_NONE)
        private: int = field(default=1, metadata=NOT_IN_JSON)

    assert Example().as_json() == {"costs": [1, None], "kept": None, "given": 0, "twice": 2}


def test_all_results_share_one_core():
    task = planner.load(MONKEY)
    for result in (planner.solve(task), rl.solve(task), rl.solve_exactly(task), rl.learn(task)):
        assert (result.status, len(result.plan), result.cost, result.chance) == ("solved", 4, 4, 1)


def test_a_report_needs_a_comparison():
    with pytest.raises(planner.SettingError, match="needs a `Comparison`, not \\[1\\]"):
        rl.report([1], "x")
