"""What a run can show of its learning: single updates, and the Q-table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from planner.language.model import Step
from planner.markup import Shown, short_table
from planner.runtime.budget import INTERPRETED_WORK
from planner.wording import counted, state_text
from rl.agents.episodes import Episodes
from rl.agents.tabular import TabularAgent

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

State = tuple[str, ...]  # the true facts, without those that never change


@dataclass(frozen=True)
class Update:
    """after = (1 - alpha) * before + alpha * (reward + gamma * next_value)

    The target in brackets is never taken to be worse than giving up.
    """

    episode: int
    state: State
    step: Step
    next_state: State
    alpha: float
    before: float
    reward: float
    next_value: float
    after: float


def record_updates(episodes: Episodes, count: int) -> list[Update]:
    """A list that fills with the first `count` updates as they are made."""
    agent, mdp = episodes.agent, episodes.mdp
    updates = []

    def watch(
        state: int,
        action: int,
        next_state: int,
        alpha: float,
        reward: float,
        next_value: float,
        after: float,
    ) -> None:
        mdp.budget.spend(10 * INTERPRETED_WORK)
        step = mdp.task.steps[mdp.operators[action]]
        states = mdp.facts(state), step, mdp.facts(next_state)
        numbers = alpha, agent.q[action], reward, next_value, after
        updates.append(Update(episodes.count, *states, *numbers))

    agent.watched_updates, agent.watcher = count, watch
    return updates


@dataclass(frozen=True)
class QRow:
    state: State
    is_goal: bool
    values: list[tuple[Step, float]]  # empty where an episode ends
    best: Step | None


class QTable(Shown):
    """A row for each state that the agent has seen, in that order."""

    def __init__(self, agent: TabularAgent) -> None:
        self._agent = agent
        self._mdp = agent.mdp
        self.steps = agent.mdp.task.steps  # the columns of `to_numpy`

    def __len__(self) -> int:
        return self._agent.state_count

    def __iter__(self) -> Iterator[QRow]:
        operators, q = self._mdp.operators, self._agent.q
        for state in range(len(self)):
            actions = sorted(self._mdp.actions(state), key=operators.__getitem__)
            yield QRow(
                state=self._mdp.facts(state),
                is_goal=bool(self._mdp.is_goal[state]),
                values=[(self.steps[operators[action]], q[action]) for action in actions],
                best=self.steps[operators[self._agent.best_actions[state]]] if actions else None,
            )

    def gist(self) -> str:
        return counted(len(self), "state")

    def html_parts(self) -> Iterator[str]:
        def cells(row: QRow) -> tuple[str, str]:
            values = (f"{q:.6g}{' *' * (step == row.best)} {step}" for step, q in row.values)
            ending = "goal" if row.is_goal else "dead end"
            return state_text(row.state), "\n".join(values) or ending

        yield short_table(("State", "Values, and * for the best"), map(cells, self), len(self))

    def __reduce__(self) -> tuple[type[list[QRow]], tuple[list[QRow]]]:
        """A copy is the list of rows, since the agent's compiled arrays cannot be copied."""
        return list, (list(self),)

    def to_numpy(self) -> NDArray[np.float64]:
        """States by steps, with NaN where a step does not apply."""
        import numpy as np

        starts = np.asarray(self._mdp.first_actions)[: len(self) + 1]
        states = np.repeat(np.arange(len(self)), np.diff(starts))
        matrix = np.full((len(self), len(self.steps)), np.nan)
        operators = np.asarray(self._mdp.operators)[: starts[-1]]
        matrix[states, operators] = np.asarray(self._agent.q)[: starts[-1]]
        return matrix
