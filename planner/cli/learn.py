"""`plan learn FILES`"""

from itertools import islice
from typing import Any

import click

import rl
from planner.cli import exit_codes, output
from planner.cli.extras import while_finishing
from planner.cli.learning_options import learning_options
from planner.cli.options import (
    Count,
    task_options,
)
from planner.cli.task_input import limited, timed_load
from planner.mdp.policies.rows import SHOWN_STATES, choices, result_text
from planner.runtime.budget import STOPS, stop_reason
from planner.wording import counted, duration, no_plan_text, sentence
from rl.agents import AGENTS, default_agents, is_informed
from rl.agents.belief import BeliefAgent
from rl.agents.reinforce import Reinforce
from rl.pomdp.aliasing import NO_DOUBT
from rl.presentation.q_tables import (
    number,
    print_table,
    print_updates,
    table_entries,
    update_entries,
)
from rl.presentation.runs import (
    aliasing_text,
    conflict_lines,
    given_text,
    guarantee_text,
    settings_text,
)
from rl.settings import DEFAULT_STEPS, DEFAULT_TABLE_MEGABYTES


@click.command(short_help="Learn a task by trial and error.")
@click.option("--agent", type=click.Choice(list(AGENTS)), default="q-learning", show_default=True)
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same run.")
@click.option(
    "--steps",
    type=Count(0),
    metavar="N",
    help=f"The budget.  [default: {DEFAULT_STEPS:,}, or a table of {DEFAULT_TABLE_MEGABYTES} MB]",
)
@click.option(
    "--no-early-stop",
    "early_stop",
    is_flag=True,
    flag_value=False,
    default=True,
    help="Use the whole budget, even when nothing is left to learn.",
)
@learning_options
@click.option("--q-table", is_flag=True, help="Print the value of each action in each state.")
@click.option(
    "--q-table-limit",
    type=Count(0, 10**9),
    metavar="N",
    default=1000,
    show_default=True,
    help="The most states to print.",
)
@click.option("--trace", is_flag=True, help="Print each update, with its numbers filled in.")
@click.option(
    "--trace-limit",
    type=Count(0, 10**9),
    metavar="N",
    default=1000,
    show_default=True,
    help="The most updates to print.",
)
@click.option(
    "--walk",
    "walks",
    multiple=True,
    metavar="STEPS",
    help="Learn from this episode, such as 'down, right, right'. May be repeated. "
    "The agent then goes on by itself only if --steps is given.",
)
@task_options
def learn(
    files: tuple[str, ...],
    time_limit: float | None,
    memory_limit: float | None,
    as_json: bool,
    q_table: bool,
    q_table_limit: int,
    trace: bool,
    trace_limit: int,
    walks: tuple[str, ...],
    state_limit: int | None,
    **settings: Any,
) -> int:
    """Learn the task in FILES by trial and error, and print the learnt plan.

    Example: plan learn domains/grid.strips --reward goal --steps 500 --q-table
    """
    agent = settings["agent"]
    if (trace or q_table) and is_informed(agent):
        raise click.UsageError(f"{agent} is given the rules, and has no table to show or trace.")
    if trace and agent == Reinforce.name:
        raise click.UsageError(f"{agent} has no Q-values to trace. --q-table shows its policy.")
    with limited(time_limit, memory_limit) as budget:
        try:
            task, _ = timed_load(files, budget)
        except STOPS as stop:
            run, has_chance = rl.Run(rl.Settings(**settings), stop_reason(stop)), False
        else:
            has_chance = task.has_chance
            run = rl.learn(
                task,
                walks=walks,
                updates=trace_limit if trace else 0,
                state_limit=state_limit,
                budget=budget,
                **settings,
            )
        rows = islice(run.q_table, q_table_limit) if q_table and run.q_table else None
        updates = while_finishing(update_entries(run, as_json), budget) if trace else None
        table = while_finishing(table_entries(rows, as_json), budget) if rows else None

    if as_json:
        extras = {"updates": updates, "q_table": table}
        output.print_json(run.as_json() | {k: v for k, v in extras.items() if v is not None})
    else:
        if updates is not None:
            print_updates(updates, run, trace_limit)
        if table is not None:
            print_table(table, run, q_table_limit)
        if run.explanation:
            click.echo(no_plan_text("unsolvable", run.explanation))
        else:
            _print_result(run, has_chance)
        _print_run(run)
    return exit_codes.OF_STATUS[run.status]


def _print_run(run: rl.Run) -> None:
    if run.settings.hide and (run.aliasing or run.aliasing_limit):
        click.echo(aliasing_text(run.settings.hide, run.aliasing, run.aliasing_limit))
    if conflict := list(conflict_lines(run.aliasing)):
        click.echo("\n  ".join(conflict))
    if run.agent == BeliefAgent.name and run.aliasing and not run.aliasing.is_ever_in_doubt:
        click.echo(NO_DOUBT)
    if run.free_step_charge:
        click.echo(f"Values include a charge of {number(run.free_step_charge)} for a free step.")
    click.echo(f"Agent: {run.agent}, seed {run.seed}, {settings_text(run.settings)}")
    if run.given and (run.settings.hide or run.agent not in default_agents(hides_facts=False)):
        click.echo(f"Given: {given_text(run.given)}")
    if is_informed(run.agent):
        nodes = f"{counted(run.guarantee.nodes, 'node')} of alpha-beta, " if run.guarantee else ""
        sampled = "; some beliefs were sampled" * run.used_particles
        click.echo(f"Work: {nodes}{counted(run.states, 'state')}, {duration(run.seconds)}{sampled}")
    else:
        seen = counted(run.states, "observation" if run.settings.hide else "state")
        click.echo(
            f"Work: {counted(run.steps, 'step')} in {counted(run.episodes, 'episode')}, "
            f"{seen} seen, {duration(run.seconds)}\n"
            f"Value of the start: {number(run.start_value)}"
        )
    click.echo(sentence(f"Stopped because {run.ended_because}"))


def _print_result(run: rl.Run, has_chance: bool) -> None:
    is_planned = is_informed(run.agent)
    found = result_text(run.least_success_rate, run.cost, None, run.evaluation, run.rollouts)
    if run.guarantee:
        click.echo(guarantee_text(run.guarantee))
    if run.evaluation is None:
        click.echo("Stopped without a result.")
    elif run.cost is None and run.rollouts:
        click.echo(f"{'Policy' if is_planned else 'Learnt policy'}: {found}")
        _print_policy(run)
    elif run.cost is None and (is_planned or run.settings.hide or run.agent == Reinforce.name):
        click.echo("Its policy does not reach the goal.")
        _print_policy(run)
    elif run.cost is None:
        click.echo("No plan learnt: the greedy policy does not reach the goal.")
    elif has_chance or run.plan is None or run.policy is not None:
        click.echo(f"{'Policy' if is_planned else 'Learnt policy'}: {found}")
        _print_policy(run)
        if run.plan is not None:
            click.echo("Its likeliest way to the goal:")
            output.print_steps(run.plan)
    else:
        output.print_plan("Plan" if is_planned else "Learnt plan", run.plan, run.cost, run.optimal)
    if (greedy := run.without_exploring) and greedy.cost is None and not greedy.rollouts:
        click.echo("That includes its exploring. Its greedy policy never arrives.")
    elif greedy:
        click.echo(f"That includes its exploring. Its greedy policy: {greedy}")


def _print_policy(run: rl.Run) -> None:
    lines, shared = choices(run.policy or [])
    output.print_choices(lines, shared)
    if len(lines) == SHOWN_STATES:
        is_planned = is_informed(run.agent)
        click.echo("  It reaches more." if is_planned else "  --q-table has the other states.")
