"""SARSA (Rummery and Niranjan 1994)."""

from planner.mdp.bridge import MDP
from planner.mdp.rewards import Rewards
from rl.agents.tabular import TabularAgent
from rl.settings import Settings


class Sarsa(TabularAgent):
    """Learns from the action that it will take next, so its values include its own exploring."""

    name = "sarsa"
    rule = "r + gamma * Q(s',a')"
    certain_alpha = 0.0
    is_off_policy = False

    def __init__(self, mdp: MDP, settings: Settings, rewards: Rewards) -> None:
        super().__init__(mdp, settings, rewards)
        self.next_action = -1

    def choose(self, state: int) -> int:
        return self.next_action if self.next_action >= 0 else TabularAgent.choose(self, state)

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        if self.mdp.is_terminal(next_state):
            self.learn(state, action, reward, next_state, 0.0)
            return
        self.next_action = TabularAgent.choose(self, next_state)
        self.learn(state, action, reward, next_state, self.q[self.next_action])

    def end_episode(self, is_cut_off: bool) -> None:
        self.next_action = -1
