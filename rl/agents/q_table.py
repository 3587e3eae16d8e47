"""What a run can show of its learning: single updates, and the Q-table."""

from collections.abc import Iterator
from dataclasses import dataclass

lazy import numpy as np
lazy from numpy.typing import NDArray

from planner.language.model import Step
from planner.results import Displayable
from planner.runtime.budget import INTERPRETED_WORK
from rl.agents.episodes import Episodes
from rl.agents.tabular import TabularAgent
from rl.simulation.simulator import Simulator

type State = tuple[str, ...]  # the true facts, without those that never change


@dataclass(frozen=True)
class Update:
    """after = before + alpha * (target - before)

    The target is reward + gamma * next_value, or the value of giving up if that is higher.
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
    agent, simulator = episodes.agent, episodes.simulator
    updates = []

    def watch(state: int, action: int, next_state: int, alpha: float, *rest: float) -> None:
        """The rest are the last fields of `Update`."""
        simulator.mdp.budget.spend(10 * INTERPRETED_WORK)
        states = simulator.facts(state), simulator.step_of(action), simulator.facts(next_state)
        updates.append(Update(episodes.count, *states, alpha, agent.q[action], *rest))

    agent.watched_updates, agent.watcher = count, watch
    return updates


@dataclass(frozen=True)
class QRow:
    state: State
    is_goal: bool
    values: list[tuple[Step, float]]  # empty where an episode ends
    best: Step | None


class QTable(Displayable):
    """A row for each state that the agent has seen, in that order."""

    def __init__(self, agent: TabularAgent, simulator: Simulator) -> None:
        self._agent = agent
        self._simulator = simulator
        self.steps = simulator.steps()  # the columns of `to_numpy`

    def __len__(self) -> int:
        return self._agent.state_count

    def __iter__(self) -> Iterator[QRow]:
        agent, simulator = self._agent, self._simulator
        for state in range(len(self)):
            actions = sorted(agent.actions(state), key=simulator.step_number)
            yield QRow(
                state=simulator.facts(state),
                is_goal=simulator.is_goal(state),
                values=[(simulator.step_of(action), agent.q[action]) for action in actions],
                best=simulator.step_of(agent.best_actions[state]) if actions else None,
            )

    def __reduce__(self) -> tuple[type[list[QRow]], tuple[list[QRow]]]:
        """A copy is the list of rows, since the agent's compiled arrays cannot be copied."""
        return list, (list(self),)

    def to_numpy(self) -> NDArray[np.float64]:
        """States by steps, with NaN where a step does not apply."""
        starts = np.asarray(self._agent.first_actions)[: len(self) + 1]
        states = np.repeat(np.arange(len(self)), np.diff(starts))
        matrix = np.full((len(self), len(self.steps)), np.nan)
        columns = np.fromiter(map(self._simulator.step_number, range(starts[-1])), np.intp)
        matrix[states, columns] = np.asarray(self._agent.q)[: starts[-1]]
        return matrix
