"""Describes a Q-table, and the single updates that led to it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from planner.presentation.blocks import Aside, Block, Headline, Paragraph, Table
from planner.wording import counted, state_text
from rl.agents import AGENTS, has_mixed_policy
from rl.agents.q_table import QRow, QTable
from rl.experiments.results import Run
lazy from planner.presentation.html import MAX_ROWS


def describe_q_table(table: QTable) -> Iterator[Block]:
    yield Headline(counted(len(table), "state"))
    rows = [(state_text(row.state), _values_text(row)) for row in islice(table, MAX_ROWS)]
    yield Table(("State", "Q-values (* marks the greedy action)"), rows, row_count=len(table))


def describe_rows(texts: Sequence[str], run: Run, limit: int) -> Iterator[Block]:
    """For `--q-table`. The `texts` come from `row_text`."""
    if has_mixed_policy(run.agent):
        yield Paragraph("Each action's chance (* marks the likeliest)")
    else:
        yield Paragraph("Q-table (* marks the greedy action)")
    yield from _entries(texts, run.states, "state", "--q-table-limit", limit)


def describe_updates(texts: Sequence[str], run: Run, limit: int) -> Iterator[Block]:
    """For `--trace`. The `texts` come from `update_texts`."""
    rule = getattr(AGENTS[run.agent], "rule", "")
    yield Paragraph(f"Q(s,a) <- (1 - alpha) * Q(s,a) + alpha * ({rule})")
    yield from _entries(texts, run.update_count, "update", "--trace-limit", limit)


def row_text(row: QRow) -> str:
    lines = [f"  {value:>12} {mark:1} {name}" for value, mark, name in _actions(row)]
    return "\n".join([state_text(row.state) + ("" if lines else f"  {_ending(row)}"), *lines])


def update_texts(run: Run) -> Iterator[str]:
    """Each update as the rule with its numbers filled in."""
    gamma, episode = run.settings.objective.discount, 0
    for update in run.updates:
        heading = f"\nEpisode {update.episode}\n" * (update.episode != episode)
        episode, alpha = update.episode, number(update.alpha)
        target = update.reward + gamma * update.next_value
        by_rule = update.before + update.alpha * (target - update.before)
        is_floored = update.after - by_rule > 1e-9 * (abs(update.before) + abs(target))
        yield (
            f"{heading}  s = {state_text(update.state)}  a = {update.step}  "
            f"s' = {state_text(update.next_state)}\n"
            f"    Q(s,a) <- (1 - {alpha}) * {_factor(update.before)} + {alpha} * "
            f"({number(update.reward)} + {number(gamma)} * {_factor(update.next_value)}) "
            f"= {number(update.after)}" + ", since giving up is better" * is_floored
        )


def number(value: float) -> str:
    return f"{value + 0.0:.6g}"  # the sum turns -0 into 0


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _entries(
    texts: Sequence[str], total: int, noun: str, option: str, limit: int
) -> Iterator[Block]:
    yield from map(Paragraph, texts)
    if left_out := total - len(texts):
        cause = option if len(texts) == limit else "the time or memory limit"
        yield Aside(f"{counted(left_out, f'more {noun}')} left out: raise {cause}.")
    yield Aside("")


def _actions(row: QRow) -> Iterator[tuple[str, str, str]]:
    """Each action's value, mark and name. The name is its code if headers would be ambiguous."""
    are_distinct = len({str(step) for step, _ in row.values}) == len(row.values)
    for step, value in row.values:
        yield number(value), "*" * (step == row.best), str(step) if are_distinct else step.code


def _values_text(row: QRow) -> str:
    return "\n".join(" ".join(filter(None, cells)) for cells in _actions(row)) or _ending(row)


def _ending(row: QRow) -> str:
    return "goal" if row.is_goal else "dead end"
