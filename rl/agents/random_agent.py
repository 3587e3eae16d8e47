"""The baseline that learns nothing."""

from rl.agents.tabular import TabularAgent


class RandomAgent(TabularAgent):
    name = "random"
    is_off_policy = False
    acts_at_random = True

    def choose(self, state: int) -> int:
        return self.any_action(state)

    def share(self, state: int, action: int) -> float:
        return 1.0 / self.count_actions(state)

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        pass
