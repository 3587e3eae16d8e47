"""Exit codes, and the pieces of output that commands share."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import click

from planner import Solution, Step

DONE = 0
BAD_INPUT = 2
NO_PLAN = 3
LIMIT = 4
INTERRUPTED = 130
EXIT_CODES = {"solved": DONE, "unsolvable": NO_PLAN, "limit": LIMIT}


def print_json(report: Mapping[str, object]) -> None:
    import json

    click.echo(json.dumps(report))


def codes(plan: Sequence[Step] | None) -> list[str] | None:
    return None if plan is None else [step.code for step in plan]


def solution_json(solution: Solution, parse_seconds: float) -> dict[str, object]:
    seconds = {"parse": parse_seconds, **solution.seconds}
    return {**vars(solution), "plan": codes(solution.plan), "seconds": seconds}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def cost_text(cost: float | None) -> str:
    """A fraction such as 17/6 where the decimals would not end."""
    if isinstance(cost, float) and float(f"{cost:.15g}") != cost:
        fraction = Fraction(cost).limit_denominator(10_000)
        if float(fraction) == cost:
            return str(fraction)
    return "-" if cost is None else str(cost)


def sentence(clause: str) -> str:
    return f"{clause.removesuffix('.')}."


def print_plan(title: str, plan: Sequence[Step], cost: float | None, optimal: bool) -> None:
    proof = "proven cheapest" if optimal else "not proven cheapest"
    lines = [f"{title}: {counted(len(plan), 'step')}, cost {cost_text(cost)}, {proof}"]
    width = len(str(len(plan)))
    lines += [f"  {number:>{width}}. {step}" for number, step in enumerate(plan, 1)]
    if not plan:
        lines.append("  The goal holds at the start.")
    click.echo("\n".join(lines))
