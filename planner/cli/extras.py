"""Optional output, such as a trace. A limit may cut it short, but never loses the result."""

from collections.abc import Iterable, Sequence

import click

import planner
from planner import Budget, Step, Task
from planner.runtime.budget import STOPS, stop_reason


def traced(task: Task, plan: Sequence[Step], budget: Budget) -> list[planner.Change] | None:
    """A limit loses only the trace, and not the plan."""
    try:
        with budget.finishing():
            return planner.trace(task, plan, budget=budget)
    except STOPS as stop:
        click.echo(f"The trace is left out: {stop_reason(stop)}", err=True)
        return None


def while_finishing[Item](items: Iterable[Item], budget: Budget) -> list[Item]:
    """Collects items until the time or memory limit is reached."""
    kept = []
    try:
        with budget.finishing():
            for item in items:
                kept.append(item)
                budget.check()
    except STOPS as stop:
        click.echo(f"The output is cut short: {stop_reason(stop)}", err=True)
    return kept
