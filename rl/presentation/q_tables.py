"""`plan learn --trace` and `--q-table`"""

from collections.abc import Iterable, Iterator

import click

import rl
from planner.language.model import Step
from planner.wording import counted, state_text
from rl.agents import AGENTS
from rl.agents.q_table import QRow
from rl.agents.reinforce import Reinforce


def number(value: float) -> str:
    return f"{value + 0.0:.6g}"  # the sum turns -0 into 0


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def update_entries(run: rl.Run, as_json: bool) -> Iterator[object]:
    gamma, episode = number(run.settings.objective.discount), 0
    for update in run.updates:
        if as_json:
            yield {**vars(update), "step": update.step.code}
            continue
        heading = f"\nEpisode {update.episode}\n" * (update.episode != episode)
        episode, alpha = update.episode, number(update.alpha)
        target = update.reward + run.settings.objective.discount * update.next_value
        is_floored = update.after > (1 - update.alpha) * update.before + update.alpha * target
        yield (
            f"{heading}  s = {state_text(update.state)}  a = {update.step}  "
            f"s' = {state_text(update.next_state)}\n"
            f"    Q(s,a) <- (1 - {alpha}) * {_factor(update.before)} + {alpha} * "
            f"({number(update.reward)} + {gamma} * {_factor(update.next_value)}) "
            f"= {number(update.after)}" + ", since giving up is better" * is_floored
        )


def print_updates(entries: list[object], run: rl.Run, most: int) -> None:
    rule = getattr(AGENTS[run.agent], "rule", "")
    click.echo(f"Q(s,a) <- (1 - alpha) * Q(s,a) + alpha * ({rule})")
    _print_entries(entries, run.update_count, "update", "--trace-limit", most)


def table_entries(rows: Iterable[QRow], as_json: bool) -> Iterator[object]:
    for row in rows:
        if as_json:
            yield {"state": row.state, "values": {step.code: value for step, value in row.values}}
            continue
        ending = "" if row.values else "  goal" if row.is_goal else "  dead end"
        lines = [
            f"  {number(value):>12} {'*' if step == row.best else ' '} {name}"
            for name, (step, value) in zip(_names(row.values), row.values, strict=True)
        ]
        yield "\n".join([state_text(row.state) + ending, *lines])


def print_table(entries: list[object], run: rl.Run, most: int) -> None:
    if run.agent == Reinforce.name:
        click.echo("Each action's chance (* marks the likeliest)")
    else:
        click.echo("Q-table (* marks the greedy action)")
    _print_entries(entries, run.states, "state", "--q-table-limit", most)


def _print_entries(entries: list[object], total: int, noun: str, option: str, most: int) -> None:
    for entry in entries:
        click.echo(entry)
    if left_out := total - len(entries):
        limit = option if len(entries) == most else "the time or memory limit"
        click.echo(f"{counted(left_out, f'more {noun}')} left out: raise {limit}.")
    click.echo()


def _names(values: list[tuple[Step, float]]) -> list[str]:
    """The steps' headers, or their plan forms where headers alone would not tell them apart."""
    headers = [str(step) for step, _ in values]
    return headers if len(set(headers)) == len(headers) else [step.code for step, _ in values]
