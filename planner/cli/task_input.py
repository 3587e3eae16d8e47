"""Makes a command's budget, loads its task and shows the task's warnings."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from planner import Budget, Task, load
from planner.cli.options import given_size_limits
from planner.cli.progress import ProgressLine


@contextmanager
def limited(time_limit: float | None, memory_limit: float | None) -> Iterator[Budget]:
    """The command's budget. On a terminal, a long run shows its progress until the block ends."""
    progress = ProgressLine()
    on_progress = progress if sys.stderr.isatty() else None
    try:
        yield Budget(time_limit, memory_limit, on_progress, **given_size_limits())
    finally:
        progress.erase()


def timed_load(files: tuple[str, ...], budget: Budget) -> tuple[Task, float]:
    started = time.perf_counter()
    if files[0].isalpha() and not os.path.exists(files[0]):
        raise click.UsageError(
            f"{files[0]!r} is not a file. If it is a command, put it first: `plan --help` lists "
            "them, and `plan examples` lists the example tasks."
        )
    task = load(*files, budget=budget)
    show_warnings(task.warnings)
    return task, time.perf_counter() - started


def show_warnings(warnings: Iterable[str]) -> None:
    """Shows each only once, though a domain's warning comes with each of its problems."""
    shown = click.get_current_context().meta.setdefault("plan.warnings", set())
    for warning in warnings:
        if warning not in shown:
            shown.add(warning)
            click.echo(warning, err=True)
