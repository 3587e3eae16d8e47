"""REINFORCE with a baseline (Williams 1992; Sutton and Barto 2018, section 13.4)."""

import math

from planner.mdp.bridge import MDP
from planner.mdp.rewards import Rewards
from planner.runtime.arrays import grown, zeros
from rl.agents.monte_carlo import MonteCarlo
from rl.settings import Settings

MIN_PREFERENCE = -30.0  # below the highest, so that every action keeps some chance


class Reinforce(MonteCarlo):
    """A softmax policy, which can learn to act at random. `q` has each action's chance.

    A state's gradients are divided by their recent size, so one alpha suits rewards of any size,
    and by the root of its visits. A cut-off episode is worth its last state's baseline.
    """

    name = "reinforce"
    certain_alpha = 0.3
    chance_alpha = 0.3
    has_mixed_policy = True

    def __init__(self, mdp: MDP, settings: Settings, rewards: Rewards) -> None:
        super().__init__(mdp, settings, rewards)
        self.preferences = zeros("d", 1024)
        self.baselines = zeros("d", 1024)
        self.returns_seen = zeros("q", 1024)
        self.squares = zeros("d", 1024)

    def meet(self, state: int) -> None:
        if len(self.q) > len(self.preferences) or state == len(self.squares):
            budget = self.mdp.budget
            self.preferences = grown(self.preferences, len(self.q), budget)
            self.baselines = grown(self.baselines, state + 1, budget)
            self.returns_seen = grown(self.returns_seen, state + 1, budget)
            self.squares = grown(self.squares, state + 1, budget)
        self._set_chances(state)

    def choose(self, state: int) -> int:
        action, left = self.mdp.first_actions[state], self.random.fraction()
        while action + 1 < self.mdp.first_actions[state + 1] and left >= self.q[action]:
            left -= self.q[action]
            action += 1
        return action

    def share(self, state: int, action: int) -> float:
        return self.q[action]

    def start_value(self) -> float:
        return self.baselines[0]

    def end_episode(self, is_cut_off: bool) -> None:
        later = self.baselines[self.taken[3 * self.length - 1]] if is_cut_off else 0.0
        while self.length:
            self.length -= 1
            later = self.rewards[self.length] + self.gamma * later
            self._follow_gradient(
                self.taken[3 * self.length], self.taken[3 * self.length + 1], later
            )

    def _follow_gradient(self, state: int, taken: int, gain: float) -> None:
        """preferences += alpha (return - baseline) grad ln chance(taken)"""
        surprise = gain - self.baselines[state]
        self.returns_seen[state] += 1
        rate = self._rate(self.returns_seen[state])
        self.baselines[state] = max(self.baselines[state] + rate * surprise, self.floor)
        self.update_count += 1
        first, end = self.mdp.first_actions[state], self.mdp.first_actions[state + 1]
        self.squares[state] *= 1 - rate
        for action in range(first, end):
            slope = surprise * ((action == taken) - self.q[action])
            self.squares[state] += rate * slope * slope
        if self.squares[state] > 0:
            step = self.alpha * surprise / math.sqrt(self.squares[state] * self.returns_seen[state])
            for action in range(first, end):
                self.preferences[action] += step * ((action == taken) - self.q[action])
            self._set_chances(state)

    def _set_chances(self, state: int) -> None:
        first, end = self.mdp.first_actions[state], self.mdp.first_actions[state + 1]
        best, total = first, 0.0
        for action in range(first, end):
            if self.preferences[action] > self.preferences[best]:
                best = action
        for action in range(first, end):
            behind = self.preferences[action] - self.preferences[best]
            self.q[action] = math.exp(max(behind, MIN_PREFERENCE))
            total += self.q[action]
        for action in range(first, end):
            self.q[action] /= total
        self.best_actions[state] = best
