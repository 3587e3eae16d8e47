"""Q-learning (Watkins 1989; Sutton and Barto 2018, section 6.5).

The loop around this update is in episodes.py, and the epsilon-greedy choice in tabular.py.
"""

from rl.agents.tabular import TabularAgent


class QLearning(TabularAgent):
    """Off-policy: it learns from the best next action, whichever action it takes next."""

    name = "q-learning"
    rule = "r + gamma * max Q(s',a')"

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        # The table caches max(q[a] for a in actions(s)) as values[s]. It is 0 if s is terminal.
        max_next_q = self.values[next_state]
        target = reward + self.gamma * max_next_q
        target = max(target, self.floor)  # never below the dead-end penalty, the price of quitting
        alpha = self.alpha or self.step_size(action)  # a constant, or falling with the visits
        q = self.q[action]  # Q(s, a): each state has its own action numbers
        q += alpha * (target - q)
        self.save_update(state, action, reward, next_state, max_next_q, q)  # Q(s, a) = q
