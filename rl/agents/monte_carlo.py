"""Every-visit Monte Carlo control (Sutton and Barto 2018, chapter 5)."""

from planner.runtime.arrays import grown, zeros
from rl.agents.tabular import TabularAgent
from rl.settings import Settings
from rl.simulation.simulator import Simulator


class MonteCarlo(TabularAgent):
    """Learns from whole returns when an episode ends. One that is cut off counts as a failure."""

    name = "monte-carlo"
    rule = "r + gamma * the return after s'"
    certain_alpha = 0.0
    is_off_policy = False

    def __init__(self, simulator: Simulator, settings: Settings) -> None:
        super().__init__(simulator, settings)
        self.failure_reward = simulator.rewards.at_dead_end
        self.breaks_ties_at_random = True  # nothing changes within an episode to end a loop
        self.length = 0
        self.taken = zeros("i", 3 * 1024)  # state, action and next state of each step
        self.rewards = zeros("d", 1024)

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        """Only remembers the step."""
        if self.length == len(self.rewards):
            self.rewards = grown(self.rewards, self.length + 1, self.budget)
            self.taken = grown(self.taken, 3 * len(self.rewards), self.budget)
        self.taken[3 * self.length] = state
        self.taken[3 * self.length + 1] = action
        self.taken[3 * self.length + 2] = next_state
        self.rewards[self.length] = reward
        self.length += 1

    def end_episode(self, is_cut_off: bool) -> None:
        """Walks the episode backwards, and moves each Q(s, a) towards the return from there."""
        later_return = self.failure_reward if is_cut_off else 0.0
        while self.length:
            self.length -= 1
            at, reward = 3 * self.length, self.rewards[self.length]
            state, action, next_state = self.taken[at], self.taken[at + 1], self.taken[at + 2]
            whole_return = reward + self.gamma * later_return
            alpha = self.step_size(action)
            q = (1 - alpha) * self.q[action] + alpha * max(whole_return, self.floor)
            self.save_update(state, action, reward, next_state, later_return, q)
            later_return = whole_return
