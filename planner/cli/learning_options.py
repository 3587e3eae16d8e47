"""What `learn` and `compare` share."""

import re
from dataclasses import asdict
from fractions import Fraction

import click

from planner.cli.output import codes
from planner.cli.task_input import with_options
from rl import Run, Settings
from rl.settings import DEFAULT_STEPS, DEFAULT_TABLE_MEGABYTES, REWARDS

_DEFAULTS = Settings()
_GAMMAS = ", ".join(f"{gamma:g} for {reward}" for reward, gamma in REWARDS.items())


def _whole_number(text: str) -> int:
    """Also as `20,000,000` or `2e7`."""
    if not re.fullmatch(r"\d{1,30}([eE]\d{1,2})?|\d{1,3}([,_]\d{3}){1,9}", text):
        raise ValueError(f"{text!r} is not a whole number from 0 up.")
    return int(Fraction(text.replace(",", "")))


learning_options = with_options(
    click.option(
        "--steps",
        type=_whole_number,
        metavar="N",
        help=f"A run's budget.  [default: {DEFAULT_STEPS:,}, or a table of "
        f"{DEFAULT_TABLE_MEGABYTES} MB]",
    ),
    click.option("--alpha", default=_DEFAULTS.alpha, show_default=True, help="The learning rate."),
    click.option("--gamma", type=float, help=f"The discount.  [default: {_GAMMAS}]"),
    click.option(
        "--epsilon", default=_DEFAULTS.epsilon, show_default=True, help="The chance to explore."
    ),
    click.option(
        "--reward",
        type=click.Choice(list(REWARDS)),
        default=_DEFAULTS.reward,
        show_default=True,
        help="Minus each step's cost, or 1 at the goal and 0 elsewhere.",
    ),
    click.option(
        "--no-early-stop",
        "early_stop",
        is_flag=True,
        flag_value=False,
        default=True,
        help="Use the whole budget, even when nothing is left to learn.",
    ),
)


def run_json(run: Run) -> dict[str, object]:
    fields = {key: value for key, value in vars(run).items() if key not in ("updates", "q_table")}
    return {
        "status": run.status,
        "agent": run.agent,
        "seed": run.seed,
        **fields,
        "plan": codes(run.plan),
        "settings": asdict(run.settings),
    }


def settings_text(settings: Settings) -> str:
    return (
        f"reward {settings.reward}, alpha {settings.alpha:g}, gamma {settings.gamma:g}, "
        f"epsilon {settings.epsilon:g}"
    )
