"""Describes a finished sweep. Its HTML page is in `sweeps`, which loads Matplotlib."""

from collections.abc import Iterator

import planner
from planner.presentation.blocks import Block, Headline, Table
from planner.wording import counted, listed
from rl.experiments.sweep_results import Sweep

_COLUMNS = ("task", "method", "seed", "status", "success_rate", "cost", "work", "version")


def describe_sweep(sweep: Sweep) -> Iterator[Block]:
    yield sweep_headline(sweep)
    values = ([getattr(row, name) for name in _COLUMNS] for row in sweep.rows)
    yield Table(_COLUMNS, [tuple("-" if v is None else str(v) for v in row) for row in values])


def sweep_headline(sweep: Sweep) -> Headline:
    """The count of runs, and where the table and the report are."""
    earlier = len(sweep.rows) - sweep.new_runs
    kept = f", and {earlier:,} from before" * bool(earlier)
    versions = (
        f" The folder has runs of version {listed(sweep.versions)}, and this is "
        f"{planner.__version__}. Each row names its version."
    ) * (sweep.versions != [planner.__version__])
    runs = counted(sweep.new_runs, "run")
    return Headline(f"{runs}{kept}.{versions}\n{sweep.table}\n{sweep.report}")
