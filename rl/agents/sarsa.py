"""SARSA (Rummery and Niranjan 1994; Sutton and Barto 2018, section 6.4)."""

from rl.agents.tabular import TabularAgent
from rl.settings import Settings
from rl.simulation.simulator import Simulator


class Sarsa(TabularAgent):
    """On-policy: it learns from the action that it takes next, so Q includes its exploring."""

    name = "sarsa"
    rule = "r + gamma * Q(s',a')"
    certain_alpha = 0.0
    is_off_policy = False

    def __init__(self, simulator: Simulator, settings: Settings) -> None:
        super().__init__(simulator, settings)
        self.next_action = -1

    def choose(self, state: int) -> int:
        return self.next_action if self.next_action >= 0 else TabularAgent.choose(self, state)

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        next_q = 0.0
        if self.count_actions(next_state):
            self.next_action = TabularAgent.choose(self, next_state)
            next_q = self.q[self.next_action]
        target = max(reward + self.gamma * next_q, self.floor)  # or give up, if that is better
        q = self.q[action]
        q += self.step_size(action) * (target - q)
        self.save_update(state, action, reward, next_state, next_q, q)

    def end_episode(self, is_cut_off: bool) -> None:
        self.next_action = -1
