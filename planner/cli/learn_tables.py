"""`plan learn --trace` and `--q-table`"""

from collections.abc import Iterator

import rl
from planner.language.model import Step
from planner.wording import counted, state_text
from rl.agents import AGENTS
from rl.agents.reinforce import Reinforce
from rl.learning.records import QRow


def number(value: float) -> str:
    return f"{value + 0.0:.6g}"  # the sum turns -0 into 0


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def update_blocks(run: rl.Run) -> Iterator[str]:
    gamma = number(run.settings.discount)
    yield f"Q(s,a) <- (1 - alpha) * Q(s,a) + alpha * ({getattr(AGENTS[run.agent], 'rule', '')})"
    episode = 0
    for update in run.updates:
        if update.episode != episode:
            episode = update.episode
            yield f"\nEpisode {episode}"
        alpha, target = (
            number(update.alpha),
            update.reward + run.settings.discount * update.next_value,
        )
        is_floored = update.after > (1 - update.alpha) * update.before + update.alpha * target
        yield (
            f"  s = {state_text(update.state)}  a = {update.step}  "
            f"s' = {state_text(update.next_state)}\n"
            f"    Q(s,a) <- (1 - {alpha}) * {_factor(update.before)} + {alpha} * "
            f"({number(update.reward)} + {gamma} * {_factor(update.next_value)}) "
            f"= {number(update.after)}" + ", since giving up is better" * is_floored
        )
    if left_out := run.update_count - len(run.updates):
        yield f"\n{counted(left_out, 'more update')} left out: raise --trace-limit."
    yield ""


def table_blocks(table: list[QRow], run: rl.Run) -> Iterator[str]:
    if run.agent == Reinforce.name:
        yield "Each action's chance (* marks the likeliest)"
    else:
        yield "Q-table (* marks the greedy action)"
    for row in table:
        ending = "" if row.values else "  goal" if row.is_goal else "  dead end"
        lines = [
            f"  {number(value):>12} {'*' if step == row.best else ' '} {name}"
            for name, (step, value) in zip(_names(row.values), row.values, strict=True)
        ]
        yield "\n".join([state_text(row.state) + ending, *lines])
    if left_out := run.states - len(table):
        yield f"{counted(left_out, 'more state')} left out: raise --q-table-limit."
    yield ""


def _names(values: list[tuple[Step, float]]) -> list[str]:
    """The steps' headers, or their plan forms where headers alone would not tell them apart."""
    headers = [str(step) for step, _ in values]
    return headers if len(set(headers)) == len(headers) else [step.code for step, _ in values]
