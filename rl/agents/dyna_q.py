"""Dyna-Q (Sutton 1990; Sutton and Barto 2018, section 8.2), with expected updates."""

from planner.runtime.arrays import grown, zeros
from planner.runtime.stack import Stack
from rl.agents.given import Given
from rl.agents.q_learning import QLearning
from rl.settings import Settings
from rl.simulation.simulator import Simulator

PLANNING_UPDATES = 5  # for each real step


class DynaQ(QLearning):
    """Q-learning that also learns a model, and makes planning updates from it after each step.

    The model has an entry for each next state to which an action has led, with its count and mean
    reward. An action's entries are a linked list, and 0 ends it.
    """

    name = "dyna-q"
    given = Given.ACTION_MASK | Given.LEARNT_MODEL

    def __init__(self, simulator: Simulator, settings: Settings) -> None:
        super().__init__(simulator, settings)
        self.tried_states = Stack(self.budget)
        self.tried_actions = Stack(self.budget)
        self.first_entries = zeros("i", 1024)
        self.next_entries = Stack(self.budget, 1)
        self.next_states = Stack(self.budget, 1)
        self.rewards = zeros("d", 1024)
        self.counts = zeros("d", 1024)

    def meet(self, state: int) -> None:
        if len(self.q) > len(self.first_entries):
            self.first_entries = grown(self.first_entries, len(self.q), self.budget)

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        self._update_model(state, action, reward, next_state)
        QLearning.update(self, state, action, reward, next_state)
        for _ in range(PLANNING_UPDATES):
            at = self.random.below(self.tried_actions.count)
            self._plan(self.tried_states.items[at], self.tried_actions.items[at])

    def _update_model(self, state: int, action: int, reward: float, next_state: int) -> None:
        entry = self.first_entries[action]
        while entry and self.next_states.items[entry] != next_state:
            entry = self.next_entries.items[entry]
        if not entry:
            entry = self._new_entry(state, action, next_state)
        self.counts[entry] += 1
        # The mean, since with hidden facts one action may stand for steps of several costs.
        self.rewards[entry] += (reward - self.rewards[entry]) / self.counts[entry]

    def _plan(self, state: int, action: int) -> None:
        """Q(s, a) <- the mean of r + gamma * max Q(s', a') under the model."""
        total = 0.0
        entry = self.first_entries[action]
        while entry:
            target = self.rewards[entry] + self.gamma * self.values[self.next_states.items[entry]]
            total += self.counts[entry] / self.visits[action] * max(target, self.floor)
            entry = self.next_entries.items[entry]
        self.store(state, action, total)

    def _new_entry(self, state: int, action: int, next_state: int) -> int:
        entry = self.next_states.count
        if entry == len(self.counts):
            self.rewards = grown(self.rewards, entry + 1, self.budget)
            self.counts = grown(self.counts, entry + 1, self.budget)
        if not self.first_entries[action]:
            self.tried_states.push(state)
            self.tried_actions.push(action)
        self.next_states.push(next_state)
        self.next_entries.push(self.first_entries[action])
        self.first_entries[action] = entry
        return entry
