"""Q-learning (Watkins 1989)."""

from rl.agents.tabular import TabularAgent


class QLearning(TabularAgent):
    name = "q-learning"
    rule = "r + gamma * max Q(s',a')"

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        self.learn(state, action, reward, next_state, self.values[next_state])
