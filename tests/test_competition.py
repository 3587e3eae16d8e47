"""A quick sample of the competitions' tasks. benchmarks/competition.py runs all of them."""

import csv
import os
from pathlib import Path

import pytest

import planner
from planner.search.solving import prepared
from samples import CHECKOUT

LIST = Path(os.environ.get("PLAN_TASK_LIST", CHECKOUT.parent / "shared/ipc/tasks.tsv"))
pytestmark = pytest.mark.skipif(
    not (LIST.exists() and planner.COMPILED), reason="needs a task list and the compiled build"
)


def smallest_of_each_domain(track):
    if not LIST.exists():
        return []
    with LIST.open(newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["track"] == track]
    for row in rows:
        row["seconds"] = float(row["fast_downward_seconds"].lstrip(">"))
    rows.sort(key=lambda row: -row["seconds"])
    smallest = {Path(row["problem"]).parent: row for row in rows}
    return [pytest.param(row, id=row["problem"]) for row in smallest.values()]


@pytest.mark.parametrize(
    "row", smallest_of_each_domain("optimal") + smallest_of_each_domain("fast")
)
def test_it_grounds_and_an_easy_one_is_solved(row):
    task = planner.load(LIST.parent / row["domain"], LIST.parent / row["problem"])
    assert prepared(task, planner.Budget()).task.steps
    if row["seconds"] < 0.3:
        solution = planner.solve(task, **{row["track"]: True})
        assert planner.validate(task, solution.plan).cost == solution.cost
        if row["track"] == "optimal":
            assert (solution.cost, solution.optimal) == (int(row["optimal_cost"]), True)
