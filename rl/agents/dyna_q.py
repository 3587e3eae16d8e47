"""Dyna-Q (Sutton 1990), with expected updates from the model."""

from planner.mdp.bridge import MDP
from planner.mdp.rewards import Rewards
from planner.runtime.arrays import grown, zeros
from planner.runtime.stack import Stack
from rl.agents.tabular import TabularAgent
from rl.settings import Settings

PLANNING_UPDATES = 5  # for each real step


class DynaQ(TabularAgent):
    """Q-learning that counts where each action has led, and rehearses random ones between steps.

    The model has a linked list of entries for each action, numbered from 1.
    """

    name = "dyna-q"
    given = "action mask; learns a model"
    rule = "r + gamma * max Q(s',a')"

    def __init__(self, mdp: MDP, settings: Settings, rewards: Rewards) -> None:
        super().__init__(mdp, settings, rewards)
        self.tried_states = Stack(mdp.budget)
        self.tried_actions = Stack(mdp.budget)
        self.first_entries = zeros("i", 1024)
        self.next_entries = Stack(mdp.budget, 1)
        self.next_states = Stack(mdp.budget, 1)
        self.rewards = zeros("d", 1024)
        self.counts = zeros("d", 1024)

    def meet(self, state: int) -> None:
        if len(self.q) > len(self.first_entries):
            self.first_entries = grown(self.first_entries, len(self.q), self.mdp.budget)

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        entry = self.first_entries[action]
        while entry and self.next_states.items[entry] != next_state:
            entry = self.next_entries.items[entry]
        if not entry:
            entry = self._new_entry(state, action, next_state)
        self.counts[entry] += 1
        # The mean, since with hidden facts one action may stand for steps of several costs.
        self.rewards[entry] += (reward - self.rewards[entry]) / self.counts[entry]
        self.learn(state, action, reward, next_state, self.values[next_state])
        for _ in range(PLANNING_UPDATES):
            at = self.random.below(self.tried_actions.count)
            self._rehearse(self.tried_states.items[at], self.tried_actions.items[at])

    def _rehearse(self, state: int, action: int) -> None:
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
            self.rewards = grown(self.rewards, entry + 1, self.mdp.budget)
            self.counts = grown(self.counts, entry + 1, self.mdp.budget)
        if not self.first_entries[action]:
            self.tried_states.push(state)
            self.tried_actions.push(action)
        self.next_states.push(next_state)
        self.next_entries.push(self.first_entries[action])
        self.first_entries[action] = entry
        return entry
