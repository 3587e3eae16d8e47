"""The pieces of output that commands share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING
lazy import json

import click

from planner import Step
from planner.presentation import terminal
from planner.presentation.blocks import Block, Choices
from planner.presentation.solutions import steps_block
from planner.wording import plan_summary

if TYPE_CHECKING:
    from planner.authoring.replaying.tracing import Change


def print_json(report: Mapping[str, object]) -> None:
    click.echo(json.dumps(report))


def print_blocks(blocks: Iterable[Block], *, err: bool = False) -> None:
    if text := terminal.text(blocks):
        click.echo(text, err=err)


def print_plan(
    title: str,
    plan: Sequence[Step],
    cost: float | None,
    optimal: bool,
    changes: Sequence[Change] | None = None,
) -> None:
    click.echo(f"{title}: {plan_summary(len(plan), cost, optimal)}")
    print_steps(plan, changes)


def print_steps(plan: Sequence[Step], changes: Sequence[Change] | None = None) -> None:
    print_blocks([steps_block(plan, changes)])


def print_choices(lines: list[tuple[str, str]], shared: str) -> None:
    print_blocks([Choices(lines, shared)])
