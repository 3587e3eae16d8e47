"""Finds the description of a result of `rl`, for a prompt or a notebook."""

from collections.abc import Iterator

from planner.presentation import notebook
from planner.presentation.blocks import Block


def describe(result: object) -> Iterator[Block]:
    return notebook.describe(result)
