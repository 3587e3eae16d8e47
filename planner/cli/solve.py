"""`plan FILES`"""

import time
from pathlib import Path
from typing import Literal, TypedDict, Unpack

import click

import planner
from planner.cli import exit_codes, output, saving
from planner.cli.extras import traced
from planner.cli.options import Count, given_options, task_options
from planner.cli.task_input import limited, timed_load
from planner.heuristics import HEURISTICS
from planner.presentation.solutions import describe_policy_solution, describe_solution
from planner.runtime.budget import STOPS
from planner.search.strategy import DEFAULT_WEIGHT, SEARCHES
lazy import rl
lazy from planner.cli.several_plans import print_plans
lazy from planner.cli.solve_anytime import plan_keeper
lazy from planner.mdp.settings import DEFAULT_POLICY_LIMIT
lazy from planner.mdp.solutions import PolicySolution


class SolverOptions(TypedDict):
    """The options that are keywords of `planner.solve`."""

    optimal: bool
    fast: bool
    anytime: bool
    search: str | None
    heuristic: str | None
    weight: float | None
    method: Literal["exact", "lrtdp", "replan"] | None
    state_limit: int | None
    policy_limit: int | None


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
    "max_plans",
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
    max_plans: int | None,
    model: str | None,
    **options: Unpack[SolverOptions],
) -> int:
    """Find a plan for the task in FILES.

    Without options, look for a cheapest plan for about a second, and then for any plan. With
    chance, find the best policy, or if there are too many states a good one.

    Example: plan domains/monkey.strips --optimal
    """
    if plan_file:
        saving.check_target(plan_file, (*files, *filter(None, [model])))
    if only_optimal or max_plans:
        for option in given_options({**options, "model": model, "optimal": False}):
            raise click.UsageError(f"--all and --plans have their own search, so take no {option}.")
        with limited(time_limit, memory_limit) as budget:
            task, _ = timed_load(files, budget)
            found = planner.cheapest_plans(
                task, max_plans, only_optimal=only_optimal, budget=budget
            )
        print_plans(found, only_optimal, task if trace else None, as_json, budget)
        if found.plans and not _save_plan(plan_file, task, found.plans[0].steps):
            return exit_codes.BAD_INPUT
        return exit_codes.OF_STATUS[found.status]

    with limited(time_limit, memory_limit) as budget:
        try:
            task, parse_seconds = timed_load(files, budget)
        except STOPS as stop:
            solution = planner.Solution.stopped(stop)
            parse_seconds = time.perf_counter() - budget.started
        else:
            if model is None:
                on_plan = plan_keeper(task, budget, plan_file) if options["anytime"] else None
                solution = planner.solve(task, on_plan=on_plan, budget=budget, **options)
            else:
                solution = _solve_with_model(task, model, options, budget)
    solution.add_parse_time(parse_seconds)
    is_interrupted = solution.stopped_by is KeyboardInterrupt and not solution.optimal
    code = exit_codes.INTERRUPTED if is_interrupted else exit_codes.OF_STATUS[solution.status]
    if solution.plan is not None and not _save_plan(plan_file, task, solution.plan):
        code = exit_codes.BAD_INPUT
    changes = traced(task, solution.plan, budget) if trace and solution.plan is not None else None
    if as_json:
        report = solution.as_json()
        if is_interrupted:
            report["status"] = "interrupted"
        if trace:
            report["trace"] = changes and [change.as_json() for change in changes]
        output.print_json(report)
    # Asking the task first spares a task without chance the import of the MDP's modules.
    elif solution.plan is not None and task.has_chance and isinstance(solution, PolicySolution):
        output.print_blocks(describe_policy_solution(solution, changes))
    else:
        output.print_blocks(describe_solution(solution, changes))
    return code


def _save_plan(file: Path | None, task: planner.Task, plan: tuple[planner.Step, ...]) -> bool:
    return not file or saving.try_to_save(file, planner.plan_text(task, plan))


def _solve_with_model(
    task: planner.Task, model: str, options: SolverOptions, budget: planner.Budget
) -> planner.Solution:
    search, policy_limit = options["search"], options["policy_limit"]
    fitting = {"--search": search == "gbfs", "--policy-limit": task.has_chance}
    for option in given_options(options):
        if not fitting.get(option):
            raise click.UsageError(
                f"--model takes no {option}: it is the only guide of greedy "
                "search, and proves no plan cheapest."
            )
    return rl.solve_with_model(
        task,
        model,
        search=True if search else None,
        policy_limit=DEFAULT_POLICY_LIMIT if policy_limit is None else policy_limit,
        budget=budget,
    )
