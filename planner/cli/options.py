"""The options that every command on a task has."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import click

from planner.runtime.sizes import SIZE_LIMITS, SizeLimit
lazy from rl.agents import AGENTS

_SIZE_LIMITS_KEY = "plan.size_limits"


class Count(click.IntRange):
    """A whole number, which may also be written `20,000,000` or `2e7`."""

    name = "whole number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if re.fullmatch(r"\d{1,30}[eE]\d{1,2}|\d{1,3}(,\d{3}){1,9}", str(value)):
            value = int(Fraction(value.replace(",", "")))
        return super().convert(value, param, ctx)


def with_options(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def decorate(function: Any) -> Any:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def given_size_limits() -> dict[str, int]:
    """Those on the command line, as keyword arguments for `Budget`."""
    return dict(click.get_current_context().meta.get(_SIZE_LIMITS_KEY, {}))


def _size_option(limit: SizeLimit) -> Callable[[Any], Any]:
    """Its value goes into click's context, so that no command needs five more parameters."""

    def store(context: click.Context, _: click.Parameter, value: int | None) -> None:
        if value is not None:
            context.meta.setdefault(_SIZE_LIMITS_KEY, {})[limit.argument] = value

    return click.option(
        limit.option,
        type=Count(1, limit.highest),
        metavar="N",
        callback=store,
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
    """The names of the options that the user typed. Only for options without a default."""
    names = [name for name, value in choices.items() if value is not None and value is not False]
    return [f"--{name.replace('_', '-')}" for name in names]


def agent_names(_: click.Context, __: click.Parameter, incomplete: str) -> list[str]:
    """Shell completion of the last name in a comma-separated list of agents."""
    earlier, comma, last = incomplete.rpartition(",")
    return [earlier + comma + name for name in AGENTS if name.startswith(last)]
