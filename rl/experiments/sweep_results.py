"""The results of a sweep."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from planner.results import NOT_IN_JSON, Displayable, Record


class Row(NamedTuple):
    """A line of runs.csv."""

    task: str
    method: str
    seed: int | None
    status: str = "limit"
    success_rate: float | None = None
    cost: float | None = None
    optimum: float | None = None
    is_optimal: int | None = None  # 1 or 0, if the optimum is known
    work: int | None = None
    steps_to_optimal: int | None = None
    regret: float | None = None
    training_return: float | None = None
    greedy_return: float | None = None
    seconds: float | None = None
    states: int | None = None
    operators: int | None = None
    evaluation: str = ""
    given: str = ""
    note: str = ""
    dead_end_penalty: float | None = None  # that an agent learnt with
    version: str = ""  # of the package that made the run


@dataclass(frozen=True, repr=False)
class Sweep(Displayable, Record):
    """The rows that a call asked for, and the two files of its folder."""

    rows: list[Row] = field(metadata=NOT_IN_JSON)  # by task, method and seed
    new_runs: int  # the others were in the folder already
    table: Path = field(metadata=NOT_IN_JSON)
    report: Path = field(metadata=NOT_IN_JSON)
    versions: list[str]  # of the package, over all the runs in the folder
