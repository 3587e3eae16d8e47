"""`plan check FILES`"""

import click

from planner.authoring.checking import check as checking
from planner.cli import exit_codes, output
from planner.cli.options import task_options
from planner.cli.task_input import limited
from planner.presentation.authoring import list_findings


@click.command(short_help="Look for mistakes in a task.")
@task_options
def check(files: tuple[str, ...], as_json: bool, **limits: float | None) -> int:
    """Report errors, likely mistakes and dead ends in the task in FILES, as file:line:column.

    A domain can be checked without a problem.

    After grounding, it stops looking after 1.5 seconds, or else at the time limit. The exit code
    is 3 if it finds an error: the task is invalid, or has no plan.

    Example: plan check domains/monkey.strips
    """
    with limited(**limits) as budget:
        report = checking.check(*files, budget=budget)
    if as_json:
        output.print_json(report.as_json())
    else:
        output.print_blocks(list_findings(report))
    return exit_codes.NO_PLAN if report.has_errors else exit_codes.DONE
