"""`plan validate FILES --plan F`"""

import click

from planner.authoring.replaying import validation
from planner.cli import exit_codes, output
from planner.cli.options import task_options
from planner.cli.task_input import limited, timed_load
from planner.presentation.authoring import describe_validation


@click.command(short_help="Check a plan file from any planner.")
@click.option(
    "--plan",
    "plan_file",
    required=True,
    type=click.Path(readable=False),
    metavar="FILE",
    help="The plan to check.",
)
@task_options
def validate(files: tuple[str, ...], as_json: bool, plan_file: str, **limits: float | None) -> int:
    """Check that a plan solves the task in FILES, and say where it fails if it does not.

    Example: plan validate domain.pddl problem.pddl --plan sas_plan
    """
    with limited(**limits) as budget:
        task, _ = timed_load(files, budget)
        result = validation.validate(task, plan_file, budget=budget)
    if as_json:
        output.print_json(result.as_json())
    else:
        output.print_blocks(describe_validation(result))
    return exit_codes.DONE if result.valid else exit_codes.NO_PLAN
