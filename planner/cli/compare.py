"""`plan compare FILES`"""

from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click

import rl
from planner import Solution
from planner.cli import exit_codes, output, saving
from planner.cli.learning_options import comparison_options
from planner.cli.options import task_options
from planner.cli.task_input import limited, timed_load
from planner.runtime.budget import STOPS, stop_reason
from rl.presentation.comparisons import describe_comparison

_DRAWING_SECONDS = 0.7  # of a time limit, kept back for the report


@click.command(short_help="Compare the planner with the exact solution and with learning.")
@comparison_options
@click.option(
    "--report",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE.html",
    help="Also write a page with the learning curves.",
)
@task_options
def compare(
    files: tuple[str, ...],
    time_limit: float | None,
    memory_limit: float | None,
    as_json: bool,
    report: Path | None,
    **choices: Any,
) -> int:
    """Solve the task in FILES by planning, exactly and by learning, side by side.

    Example: plan compare domains/monkey.strips --report monkey.html
    """
    if report:
        saving.check_target(report, (*files, *filter(None, [choices["model"]])))
    with limited(time_limit, memory_limit) as budget:
        try:
            task, parse_seconds = timed_load(files, budget)
            if report:  # its import and its drawing count towards a time limit
                with suppress(Exception):  # `try_to_draw` reports a failure, after the results
                    import_module("rl.presentation.report")
            share = max(1 - _DRAWING_SECONDS / time_limit, 1 / 2) if report and time_limit else 1
            with budget.stage(time_share=share):
                comparison = rl.compare(task, budget=budget, **choices)
        except STOPS as stop:
            if not as_json:
                raise
            reason = stop_reason(stop)
            stopped = rl.Comparison(Solution(explanation=reason), None, reason, ())
            output.print_json({"status": "limit", **stopped.as_json()})
            return exit_codes.LIMIT
    if as_json:
        for solution in comparison.solutions.values():
            solution.add_parse_time(parse_seconds)
        output.print_json(comparison.as_json())
    else:
        output.print_blocks(describe_comparison(comparison))
    title = " ".join(Path(file).name for file in files)
    if report and not saving.try_to_draw(report, lambda: rl.report(comparison, title)):
        return exit_codes.BAD_INPUT
    return exit_codes.NO_PLAN if comparison.is_unsolvable else exit_codes.DONE
