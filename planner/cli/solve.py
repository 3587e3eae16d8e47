"""`plan FILES`"""

import time
from pathlib import Path
from typing import Any

import click

import planner
from planner.cli import output, saving
from planner.cli.task_input import limited, task_options, timed_load
from planner.heuristics import HEURISTICS
from planner.runtime.budget import STOPS, stop_reason
from planner.search.strategy import DEFAULT_WEIGHT, SEARCHES

_ADMISSIBLE = " and ".join(name for name, kind in HEURISTICS.items() if kind.admissible)


@click.command(short_help="Find a plan. This is the default command.")
@click.option("--optimal", is_flag=True, help="Prove the plan cheapest, however long it takes.")
@click.option("--fast", is_flag=True, help="Find any plan quickly.")
@click.option("--search", type=click.Choice(list(SEARCHES)), help="Run this search alone.")
@click.option(
    "--heuristic",
    type=click.Choice(list(HEURISTICS)),
    help=f"For astar, wastar and gbfs. With astar, {_ADMISSIBLE} prove a plan cheapest.",
)
@click.option("--weight", type=float, help=f"Of wastar's heuristic.  [default: {DEFAULT_WEIGHT:g}]")
@click.option(
    "--plan-file",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Also write the plan there, in the competitions' format.",
)
@task_options
def solve(
    files: tuple[str, ...],
    time_limit: float | None,
    memory_limit: float | None,
    as_json: bool,
    plan_file: Path | None,
    **choices: Any,
) -> int:
    """Find a plan for the task in FILES.

    Without options, look for a cheapest plan for about a second, and then for any plan.

    Example: plan domains/monkey.strips --optimal
    """
    if plan_file:
        saving.check_target(plan_file, files)
    with limited(time_limit, memory_limit) as budget:
        try:
            task, parse_seconds = timed_load(files, budget)
        except STOPS as stop:
            solution = planner.Solution(explanation=stop_reason(stop))
            parse_seconds = time.perf_counter() - budget.started
        else:
            solution = planner.solve(task, budget=budget, **choices)
    code = output.EXIT_CODES[solution.status]
    if plan_file and solution.plan is not None:
        try:
            saving.save(plan_file, planner.plan_text(task, solution.plan).encode())
        except click.ClickException as error:  # the plan is still printed
            error.show()
            code = output.BAD_INPUT
    if as_json:
        output.print_json(output.solution_json(solution, parse_seconds))
    else:
        _print_solution(solution, parse_seconds)
    return code


def _print_solution(solution: planner.Solution, parse_seconds: float) -> None:
    if solution.plan is not None:
        output.print_plan("Plan", solution.plan, solution.cost, solution.optimal)
    elif solution.status == "unsolvable":
        click.echo(output.sentence(f"No plan exists: {solution.explanation}"))
    else:
        click.echo(output.sentence(f"Stopped without an answer: {solution.explanation}"))
    if solution.lower_bound and solution.status != "unsolvable" and not solution.optimal:
        click.echo(f"No plan costs less than {output.cost_text(solution.lower_bound)}.")
    if solution.expanded_by:
        searches = "; then ".join(
            f"{search}, {output.counted(count, 'state')} expanded"
            for search, count in solution.expanded_by.items()
        )
        took = output.duration(parse_seconds + sum(solution.seconds.values()))
        click.echo(f"Search: {searches}, {took} in all")
