"""`plan learn FILES`"""

from collections.abc import Callable
from itertools import islice
from typing import Any

import click

import rl
from planner.cli import exit_codes, output
from planner.cli.extras import while_finishing
from planner.cli.learning_options import learning_options
from planner.cli.options import Count, task_options
from planner.cli.task_input import limited, timed_load
from planner.results import json_of
from planner.runtime.budget import STOPS, stop_reason
from rl.agents import AGENTS, has_mixed_policy, is_informed
from rl.agents.q_table import QRow
from rl.presentation.q_tables import describe_rows, describe_updates, row_text, update_texts
from rl.presentation.runs import describe_run
from rl.settings import DEFAULT_STEPS, DEFAULT_TABLE_MEGABYTES


def _limit_option(name: str, things: str) -> Callable[[Any], Any]:
    meaning = f"The most {things} to print."
    return click.option(
        name, type=Count(0, 10**9), metavar="N", default=1000, show_default=True, help=meaning
    )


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
@_limit_option("--q-table-limit", "states")
@click.option("--trace", is_flag=True, help="Print each update, with its numbers filled in.")
@_limit_option("--trace-limit", "updates")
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
    if trace and has_mixed_policy(agent):
        raise click.UsageError(f"{agent} has no Q-values to trace. --q-table shows its policy.")
    with limited(time_limit, memory_limit) as budget:
        try:
            task, _ = timed_load(files, budget)
        except STOPS as stop:
            run = rl.Run(rl.Settings(**settings), stop_reason(stop))
        else:
            kept = trace_limit if trace else 0
            run = rl.learn(
                task, walks=walks, updates=kept, state_limit=state_limit, budget=budget, **settings
            )
        extras: dict[str, list[Any]] = {}
        if trace:
            updates = map(json_of, run.updates) if as_json else update_texts(run)
            extras["updates"] = while_finishing(updates, budget)
        if q_table and run.q_table:
            rows = map(_row_json if as_json else row_text, islice(run.q_table, q_table_limit))
            extras["q_table"] = while_finishing(rows, budget)

    if as_json:
        output.print_json(run.as_json() | extras)
    else:
        if "updates" in extras:
            output.print_blocks(describe_updates(extras["updates"], run, trace_limit))
        if "q_table" in extras:
            output.print_blocks(describe_rows(extras["q_table"], run, q_table_limit))
        output.print_blocks(describe_run(run))
    return exit_codes.OF_STATUS[run.status]


def _row_json(row: QRow) -> dict[str, object]:
    return {"state": row.state, "values": {step.code: value for step, value in row.values}}
