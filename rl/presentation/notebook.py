"""Finds the description of a result of `rl`, for a prompt or a notebook."""

from collections.abc import Iterator

from planner.presentation import notebook
from planner.presentation.blocks import Block, Headline
from planner.wording import counted
from rl.agents.q_table import QTable
from rl.experiments.results import Run
from rl.presentation.q_tables import describe_q_table
from rl.presentation.runs import describe_run
lazy from rl.experiments.comparison_results import Comparison
lazy from rl.experiments.sweep_results import Sweep
lazy from rl.models.training import Training
lazy from rl.presentation.comparisons import describe_comparison
lazy from rl.presentation.sweeps import describe_sweep
lazy from rl.presentation.training import describe_training


def describe(result: object) -> Iterator[Block]:
    match result:
        case Run():
            return _describe_named_run(result)
        case QTable():
            return describe_q_table(result)
        case Comparison():
            return describe_comparison(result)
        case Sweep():
            return describe_sweep(result)
        case Training():
            return describe_training(result)
    return notebook.describe(result)


def _describe_named_run(run: Run) -> Iterator[Block]:
    """A prompt shows only the headline, so that must tell one run from another."""
    name = f"{run.agent}, seed {run.seed}, after {counted(*run.work)}"
    for block in describe_run(run):
        yield Headline(f"{name}: {block.text}") if isinstance(block, Headline) else block
