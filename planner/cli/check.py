"""`plan check FILES`"""

from collections.abc import Iterator

import click

from planner.authoring.checking import check as checking
from planner.authoring.checking.findings import Report
from planner.cli import exit_codes, output
from planner.cli.options import (
    task_options,
)
from planner.cli.task_input import limited


@click.command(short_help="Look for mistakes in a task.")
@task_options
def check(
    files: tuple[str, ...], time_limit: float | None, memory_limit: float | None, as_json: bool
) -> int:
    """Report errors, likely slips and dead ends in the task in FILES, as file:line:column.

    A domain can be checked without a problem.

    After grounding, it stops looking after 1.5 seconds, or else at the time limit. The exit code
    is 3 if it finds an error: the task is invalid, or has no plan.

    Example: plan check domains/monkey.strips
    """
    with limited(time_limit, memory_limit) as budget:
        report = checking.check(*files, budget=budget)
    if as_json:
        output.print_json(report.as_json())
    else:
        click.echo("\n".join(_lines(report)))
    return exit_codes.NO_PLAN if report.has_errors else exit_codes.DONE


def _lines(report: Report) -> Iterator[str]:
    for finding in report.findings:
        yield str(finding)
        if finding.severity != "note":
            yield finding.position.excerpt()
        yield from (f"  {remark}" for remark in finding.details)
    could_go_on = report.unfinished or not (report.all_states or report.has_errors)
    yield report.gist() + " --time-limit lets it look for longer." * bool(
        report.has_problem and could_go_on
    )
