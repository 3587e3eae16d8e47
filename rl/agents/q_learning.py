"""Q-learning (Watkins 1989)."""

from rl.agents.tabular import TabularAgent


class QLearning(TabularAgent):
    """Q(s,a) <- (1 - alpha) Q(s,a) + alpha (r + gamma max Q(s',.))"""

    def update(self, state: int, action: int, reward: float, next_state: int) -> int:
        target = reward + self.gamma * self.values[next_state]
        self.set_q(state, action, (1 - self.alpha) * self.q[action] + self.alpha * target)
        return 0
