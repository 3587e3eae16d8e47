"""The loop in which an agent acts and learns."""

from collections.abc import Callable

from rl.agents.tabular import TabularAgent
from rl.rewards import Rewards

SHORTEST_CAP = 32
WORK_PER_STEP = 10


class Episodes:
    """Every episode begins at the start, and ends at a goal, at a dead end or at its cap.

    The cap is 32 times the Luby sequence 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman
    1993), which suits plans of unknown length. Reaching it truncates: the last state keeps its
    value.
    """

    def __init__(self, agent: TabularAgent, rewards: Rewards, step_limit: int) -> None:
        self.agent = agent
        self.mdp = agent.mdp
        self.meter = agent.mdp.budget
        self.operator_rewards = rewards.of_operator
        self.goal_reward = rewards.at_goal
        self.dead_end_reward = rewards.at_dead_end
        self.step_limit = step_limit
        self.steps = 0
        self.count = 0
        self.luby_round = 1
        self.luby_value = 1
        self.watched_steps = 0
        # For that many steps from the first, this is called in place of the agent's update.
        self.watched_update: Callable[[int, int, float, int], int] = agent.update

    def run(self, steps: int) -> int:
        """Plays whole episodes until there have been `steps` in all. The start needs an action."""
        while self.steps < min(steps, self.step_limit):
            self.count += 1
            end = min(self.steps + self._next_cap(), self.step_limit)
            state = 0
            while self.steps < end and not self._is_terminal(state):
                state = self.step(state, self.agent.choose(state))
        return 0

    def step(self, state: int, action: int) -> int:
        """Takes the action, lets the agent learn from it, and returns the next state."""
        if self.steps % 64 == 0:
            self.meter.spend(64 * WORK_PER_STEP)
        next_state = self.mdp.next_states[action]
        if next_state < 0:
            next_state = self.mdp.try_action(state, action)
            if next_state == self.agent.state_count:
                self.agent.meet_new_state()
        reward = self.operator_rewards[self.mdp.operators[action]]
        if self._is_terminal(next_state):
            reward += self.goal_reward if self.mdp.is_goal[next_state] else self.dead_end_reward
        self.steps += 1
        if self.steps > self.watched_steps:
            self.agent.update(state, action, reward, next_state)
        else:
            self.watched_update(state, action, reward, next_state)
        return next_state

    def _is_terminal(self, state: int) -> bool:
        return self.mdp.first_actions[state] == self.mdp.first_actions[state + 1]

    def _next_cap(self) -> int:
        cap = SHORTEST_CAP * self.luby_value
        if self.luby_round & -self.luby_round == self.luby_value:
            self.luby_round += 1
            self.luby_value = 1
        else:
            self.luby_value *= 2
        return cap
