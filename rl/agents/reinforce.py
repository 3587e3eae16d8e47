"""REINFORCE with a baseline (Williams 1992; Sutton and Barto 2018, section 13.4)."""

import math

from planner.runtime.arrays import grown, zeros
from rl.agents.monte_carlo import MonteCarlo
from rl.settings import Settings
from rl.simulation.simulator import Simulator

MIN_PREFERENCE = -30.0  # below the highest, so that every action keeps some chance


class Reinforce(MonteCarlo):
    """A softmax policy, which can learn to act at random. `q` has each action's chance.

    As in RMSProp, a state's gradient is divided by its recent size, so that one alpha suits rewards
    of any size. Steps also shrink as 1 / sqrt(visits). A truncated episode's return ends with the
    baseline of its last state.
    """

    name = "reinforce"
    certain_alpha = 0.3
    chance_alpha = 0.3
    has_mixed_policy = True

    def __init__(self, simulator: Simulator, settings: Settings) -> None:
        super().__init__(simulator, settings)
        self.preferences = zeros("d", 1024)
        self.baselines = zeros("d", 1024)
        self.returns_seen = zeros("q", 1024)
        self.squares = zeros("d", 1024)

    def meet(self, state: int) -> None:
        if len(self.q) > len(self.preferences) or state == len(self.squares):
            self.preferences = grown(self.preferences, len(self.q), self.budget)
            self.baselines = grown(self.baselines, state + 1, self.budget)
            self.returns_seen = grown(self.returns_seen, state + 1, self.budget)
            self.squares = grown(self.squares, state + 1, self.budget)
        self._softmax(state)

    def choose(self, state: int) -> int:
        action, left = self.first_actions[state], self.random.fraction()
        while action + 1 < self.first_actions[state + 1] and left >= self.q[action]:
            left -= self.q[action]
            action += 1
        return action

    def share(self, state: int, action: int) -> float:
        return self.q[action]

    def start_value(self) -> float:
        return self.baselines[0]

    def end_episode(self, is_cut_off: bool) -> None:
        whole_return = self.baselines[self.taken[3 * self.length - 1]] if is_cut_off else 0.0
        while self.length:
            self.length -= 1
            whole_return = self.rewards[self.length] + self.gamma * whole_return
            state, action = self.taken[3 * self.length], self.taken[3 * self.length + 1]
            self._follow_gradient(state, action, whole_return)

    def _follow_gradient(self, state: int, taken: int, whole_return: float) -> None:
        """preferences += alpha * (return - baseline) * grad ln pi(taken | state)

        For a softmax, that gradient is (action == taken) - pi(action | state).
        """
        advantage = whole_return - self.baselines[state]
        self.returns_seen[state] += 1
        rate = self._rate(self.returns_seen[state])
        self.baselines[state] = max(self.baselines[state] + rate * advantage, self.floor)
        self.update_count += 1
        first, end = self.first_actions[state], self.first_actions[state + 1]
        self.squares[state] *= 1 - rate
        for action in range(first, end):
            slope = advantage * ((action == taken) - self.q[action])
            self.squares[state] += rate * slope * slope
        if self.squares[state] > 0:
            scale = math.sqrt(self.squares[state] * self.returns_seen[state])
            step = self.alpha * advantage / scale
            for action in range(first, end):
                self.preferences[action] += step * ((action == taken) - self.q[action])
            self._softmax(state)

    def _softmax(self, state: int) -> None:
        first, end = self.first_actions[state], self.first_actions[state + 1]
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
