"""`plan FILES --all` and `--plans K`"""

import click

from planner import Budget, Change, Task
from planner.authoring.listing.plans import Plans
from planner.cli import output
from planner.cli.extras import traced
from planner.cli.options import (
    given_options,
)
from planner.wording import counted, plan_summary, sentence


def check_choices(choices: dict[str, object]) -> None:
    for option in given_options(choices):
        if option != "--optimal":
            raise click.UsageError(f"--all and --plans have their own search, so take no {option}.")


def print_plans(
    found: Plans, only_optimal: bool, task: Task | None, as_json: bool, budget: Budget
) -> None:
    """With their `task`, each step has its changes."""
    traces: list[list[Change] | None] = [None] * len(found.plans)
    for at, plan in enumerate(found.plans):
        traces[at] = traced(task, plan.steps, budget) if task else None
        if traces[at] is None:
            break
    if as_json:
        report = found.as_json()
        if task:
            report["traces"] = [
                None if each is None else [change.as_json() for change in each] for each in traces
            ]
        output.print_json(report)
        return
    for number, ((steps, cost), changes) in enumerate(zip(found.plans, traces, strict=True), 1):
        click.echo(f"Plan {number}: {plan_summary(len(steps), cost)}")
        output.print_steps(steps, changes)
    count, kind = len(found.plans), "cheapest plan" if only_optimal else "plan"
    if found.status == "unsolvable":
        click.echo(found.gist())
    elif found.status == "limit":
        click.echo(sentence(f"Stopped after {counted(count, 'plan')}: {found.explanation}"))
    elif found.complete:
        click.echo(
            f"That is the only {kind}." if count == 1 else f"Those are all {count:,} {kind}s."
        )
    else:
        click.echo(f"There may be more {kind}s, but no cheaper ones: raise --plans.")
