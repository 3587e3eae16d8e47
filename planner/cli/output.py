"""Prints a command's result, as JSON or as text."""

from collections.abc import Iterable, Mapping
lazy import json

import click

from planner.presentation import terminal
from planner.presentation.blocks import Block


def print_json(report: Mapping[str, object]) -> None:
    click.echo(json.dumps(report))


def print_blocks(blocks: Iterable[Block], *, err: bool = False) -> None:
    if text := terminal.text(blocks):
        click.echo(text, err=err)
