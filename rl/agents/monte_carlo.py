"""Every-visit Monte Carlo control (Sutton and Barto 2018, chapter 5)."""

from planner.mdp.bridge import MDP
from planner.mdp.rewards import Rewards
from planner.runtime.arrays import grown, zeros
from rl.agents.tabular import TabularAgent
from rl.settings import Settings


class MonteCarlo(TabularAgent):
    """Learns from whole returns when an episode ends. One that is cut off counts as a failure."""

    name = "monte-carlo"
    rule = "r + gamma * the return after s'"
    certain_alpha = 0.0
    is_off_policy = False

    def __init__(self, mdp: MDP, settings: Settings, rewards: Rewards) -> None:
        super().__init__(mdp, settings, rewards)
        self.failure = rewards.at_dead_end
        self.breaks_ties_at_random = True  # nothing changes within an episode to end a loop
        self.length = 0
        self.taken = zeros("i", 3 * 1024)  # state, action and next state of each step
        self.rewards = zeros("d", 1024)

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        if self.length == len(self.rewards):
            self.rewards = grown(self.rewards, self.length + 1, self.mdp.budget)
            self.taken = grown(self.taken, 3 * len(self.rewards), self.mdp.budget)
        self.taken[3 * self.length] = state
        self.taken[3 * self.length + 1] = action
        self.taken[3 * self.length + 2] = next_state
        self.rewards[self.length] = reward
        self.length += 1

    def end_episode(self, is_cut_off: bool) -> None:
        later = self.failure if is_cut_off else 0.0
        while self.length:
            self.length -= 1
            at, reward = 3 * self.length, self.rewards[self.length]
            self.learn(self.taken[at], self.taken[at + 1], reward, self.taken[at + 2], later)
            later = reward + self.gamma * later
