"""The options that every command on a task has."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, TypeVar

import click

from planner.runtime.sizes import SIZE_LIMITS, SizeLimit

Function = TypeVar("Function", bound=Callable[..., Any])


class Count(click.IntRange):
    """Also as `20,000,000` or `2e7`."""

    name = "whole number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if re.fullmatch(r"\d{1,30}[eE]\d{1,2}|\d{1,3}(,\d{3}){1,9}", str(value)):
            value = int(Fraction(value.replace(",", "")))
        return super().convert(value, param, ctx)


def with_options(*options: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


@contextmanager
def _exported(variable: str, value: int) -> Iterator[None]:
    before = os.environ.get(variable)
    os.environ[variable] = str(value)
    try:
        yield
    finally:
        if before is None:
            del os.environ[variable]
        else:
            os.environ[variable] = before


def _size_option(limit: SizeLimit) -> Callable[[Any], Any]:
    """It sets the limit's variable, which reaches every budget of the command and its workers."""

    def export(context: click.Context, _: click.Parameter, value: int | None) -> None:
        if value is not None:
            context.find_root().with_resource(_exported(limit.variable, value))

    return click.option(
        limit.option,
        type=Count(1, limit.highest),
        metavar="N",
        callback=export,
        expose_value=False,
        help=f"{limit.meaning}; by default {limit.default:,}.",
    )


size_options = with_options(*map(_size_option, SIZE_LIMITS))
limit_options = with_options(
    click.option("--time-limit", type=float, metavar="SECONDS", help="Stop after this long."),
    click.option(
        "--memory-limit",
        type=float,
        metavar="MB",
        help="Stop at this much memory.  [default: 3/4 of the machine's or container's]",
    ),
    size_options,
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
task_options = with_options(
    click.argument("files", nargs=-1, required=True, type=click.Path(readable=False)),
    limit_options,
    json_option,
)


def given_options(choices: Mapping[str, object]) -> list[str]:
    """Those that the user typed, of options without a default."""
    names = [name for name, value in choices.items() if value is not None and value is not False]
    return [f"--{name.replace('_', '-')}" for name in names]


def agent_names(_: click.Context, __: click.Parameter, incomplete: str) -> list[str]:
    """Completes the last of some names with commas between them."""
    from rl.agents import AGENTS

    earlier, comma, last = incomplete.rpartition(",")
    return [earlier + comma + name for name in AGENTS if name.startswith(last)]
