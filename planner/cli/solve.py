"""`plan FILES`"""

import time
from pathlib import Path
from typing import Any

import click

import planner
from planner.cli import exit_codes, output, saving
from planner.cli.extras import traced
from planner.cli.options import (
    Count,
    given_options,
    task_options,
)
from planner.cli.task_input import limited, timed_load
from planner.heuristics import HEURISTICS
from planner.runtime.budget import STOPS, stop_reason
from planner.search.solving import INTERRUPTED
from planner.search.strategy import DEFAULT_WEIGHT, SEARCHES
from planner.wording import cost_text, counted, duration, sentence


@click.command(short_help="Find a plan. This is the default command.")
@click.option("--optimal", is_flag=True, help="Prove the plan cheapest, however long it takes.")
@click.option("--fast", is_flag=True, help="Find any plan quickly.")
@click.option(
    "--anytime", is_flag=True, help="Improve a quick plan until a proof, a limit or Ctrl-C."
)
@click.option("--search", type=click.Choice(list(SEARCHES)), help="Run this search alone.")
@click.option(
    "--heuristic",
    type=click.Choice(list(HEURISTICS)),
    help="For astar, wastar and gbfs. Alone, one that can prove a plan cheapest runs astar.",
)
@click.option("--weight", type=float, help=f"Of wastar's heuristic.  [default: {DEFAULT_WEIGHT:g}]")
@click.option(
    "--model",
    type=click.Path(readable=False),
    metavar="FILE.npz",
    help="Let this model from `plan train` alone guide greedy search.",
)
@click.option(
    "--method",
    type=click.Choice(["exact", "lrtdp", "replan"]),
    help="With chance: use only this. --optimal is exact, and --fast is lrtdp.",
)
@click.option(
    "--state-limit",
    type=Count(1),
    metavar="N",
    help="With chance: the most states to solve exactly.",
)
@click.option(
    "--policy-limit",
    type=Count(0),
    metavar="N",
    help="With chance: the most states to print.",
)
@click.option(
    "--plan-file",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Also write the plan there, in the competitions' format.",
)
@click.option("--trace", is_flag=True, help="Show what each step adds and deletes.")
@click.option("--all", "only_optimal", is_flag=True, help="List all cheapest plans, up to 100.")
@click.option(
    "--plans",
    "most_plans",
    type=Count(1),
    metavar="K",
    help="List the K cheapest plans. With --all, the most to list.",
)
@task_options
def solve(
    files: tuple[str, ...],
    time_limit: float | None,
    memory_limit: float | None,
    as_json: bool,
    plan_file: Path | None,
    trace: bool,
    only_optimal: bool,
    most_plans: int | None,
    **choices: Any,
) -> int:
    """Find a plan for the task in FILES.

    Without options, look for a cheapest plan for about a second, and then for any plan. With
    chance, find the best policy, or if there are too many states a good one.

    Example: plan domains/monkey.strips --optimal
    """
    if plan_file:
        saving.check_target(plan_file, (*files, *filter(None, [choices["model"]])))
    if only_optimal or most_plans:
        from planner.cli.several_plans import check_choices, print_plans

        check_choices(choices)
        with limited(time_limit, memory_limit) as budget:
            task, _ = timed_load(files, budget)
            found = planner.cheapest_plans(
                task, most_plans, only_optimal=only_optimal, budget=budget
            )
        print_plans(found, only_optimal, task if trace else None, as_json, budget)
        if found.plans and not _save_plan(plan_file, task, found.plans[0].steps):
            return exit_codes.BAD_INPUT
        return exit_codes.OF_STATUS[found.status]
    with limited(time_limit, memory_limit) as budget:
        try:
            task, parse_seconds = timed_load(files, budget)
        except STOPS as stop:
            solution = planner.Solution(explanation=stop_reason(stop))
            parse_seconds = time.perf_counter() - budget.started
        else:
            solution = _solved(task, budget, choices, plan_file)
    is_interrupted = solution.explanation == INTERRUPTED
    code = exit_codes.INTERRUPTED if is_interrupted else exit_codes.OF_STATUS[solution.status]
    if solution.plan is not None and not _save_plan(plan_file, task, solution.plan):
        code = exit_codes.BAD_INPUT
    changes = traced(task, solution.plan, budget) if trace and solution.plan is not None else None
    if as_json:
        report = solution.as_json(parse_seconds)
        if is_interrupted:
            report["status"] = "interrupted"
        if trace:
            report["trace"] = changes and [change.as_json() for change in changes]
        output.print_json(report)
    else:
        _print_solution(
            solution, solution.plan is not None and task.has_chance, parse_seconds, changes
        )
    return code


def _save_plan(file: Path | None, task: planner.Task, plan: tuple[planner.Step, ...]) -> bool:
    return not file or saving.try_to_save(file, planner.plan_text(task, plan))


def _solved(
    task: planner.Task, budget: planner.Budget, choices: dict[str, Any], plan_file: Path | None
) -> planner.Solution:
    if (model := choices.pop("model")) is not None:
        from planner.cli.solve_with_model import solve_guided

        return solve_guided(task, model, budget, choices)
    if task.has_chance:
        if choices["anytime"]:
            raise click.UsageError("--anytime is only for tasks without chance.")
        from planner.cli.solve_with_chance import find_policy

        return find_policy(task, budget, choices)
    for_chance = {name: choices.pop(name) for name in ("method", "state_limit", "policy_limit")}
    if options := given_options(for_chance):
        raise click.UsageError(f"{options[0]} is only for tasks with chance.")
    if choices["anytime"]:
        from planner.cli.solve_anytime import plan_keeper

        choices["on_plan"] = plan_keeper(task, budget, plan_file)
    return planner.solve(task, budget=budget, **choices)


def _print_solution(
    solution: planner.Solution,
    is_policy: bool,
    parse_seconds: float,
    changes: list[planner.Change] | None,
) -> None:
    if is_policy:
        from planner.cli.solve_with_chance import print_policy

        print_policy(solution, changes)
    elif solution.plan is not None:
        output.print_plan("Plan", solution.plan, solution.cost, solution.optimal, changes)
        if solution.explanation:
            click.echo(sentence(f"No cheaper plan was found before {solution.explanation}"))
    else:
        click.echo(solution.gist())
    if solution.lower_bound and solution.status != "unsolvable" and not solution.optimal:
        click.echo(f"No plan costs less than {cost_text(solution.lower_bound)}.")
    if solution.expanded_by:
        searches = "; ".join(
            f"{search}, {counted(count, 'state')} expanded"
            for search, count in solution.expanded_by.items()
        )
        took = duration(parse_seconds + sum(solution.seconds.values()))
        click.echo(f"Search: {searches}, {took} in all")
