"""Exit codes, and the pieces of output that commands share."""

from collections.abc import Mapping, Sequence

import click

from planner import Step
from planner.wording import approximately, cost_text, counted

DONE = 0
BAD_INPUT = 2
NO_PLAN = 3
LIMIT = 4
INTERRUPTED = 130
EXIT_CODES = {"solved": DONE, "unsolvable": NO_PLAN, "limit": LIMIT}


def print_json(report: Mapping[str, object]) -> None:
    import json

    click.echo(json.dumps(report))


def print_plan(title: str, plan: Sequence[Step], cost: float | None, optimal: bool) -> None:
    proof = "proven cheapest" if optimal else "not proven cheapest"
    click.echo(f"{title}: {counted(len(plan), 'step')}, cost {cost_text(cost)}, {proof}")
    print_steps(plan)


def print_steps(plan: Sequence[Step]) -> None:
    width = len(str(len(plan)))
    lines = [f"  {number:>{width}}. {step}" for number, step in enumerate(plan, 1)]
    click.echo("\n".join(lines or ["  The goal holds at the start."]))


def prospects(success_rate: float, cost: float, evaluation: str | None) -> str:
    estimated = " (estimated by rollouts)" if evaluation == "rollouts" else ""
    return (
        f"chance of success {approximately(success_rate, 6)}, "
        f"mean cost {approximately(cost, 6)} when it succeeds{estimated}"
    )
