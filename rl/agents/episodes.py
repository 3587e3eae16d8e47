"""The loop in which an agent acts and learns."""

from array import array

from planner.mdp.rewards import Rewards
from planner.runtime.random_numbers import RandomNumbers
from rl.agents.tabular import TabularAgent
from rl.simulation.observed import Observed

MIN_EPISODE_CAP = 32
WORK_PER_STEP = 10
BETWEEN_EPISODES = -1


class Episodes:
    """Every episode begins at the start, and ends at a goal, at a dead end or at its cap.

    The cap is 32 times the Luby sequence 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman
    1993), which suits plans of unknown length. Reaching it truncates: the last state keeps its
    value.
    """

    def __init__(self, agent: TabularAgent, rewards: Rewards, seed: int) -> None:
        self.agent = agent
        self.mdp = agent.mdp
        self.hidden = agent.mdp.world if isinstance(agent.mdp, Observed) else None
        self.meter = agent.mdp.budget
        self.random = RandomNumbers(RandomNumbers(seed).bits())  # apart from the agent's
        self.operator_rewards = rewards.of_operator
        self.goal_reward = rewards.at_goal
        self.dead_end_reward = rewards.at_dead_end
        self.costs = array("d", self.mdp.task.costs)
        self.steps = 0
        self.count = 0
        self.state = BETWEEN_EPISODES
        self.cut_at = 0
        self.luby_round = 1
        self.luby_value = 1
        self.cost = 0.0  # of this episode, in units
        # Of the episodes that have ended:
        self.ended = 0
        self.failed = 0
        self.total_cost = 0.0
        self.agent.add_state()

    def run(self, steps: int) -> None:
        """Goes on until there have been `steps` in all. The start needs an action."""
        while self.steps < steps:
            if self.state == BETWEEN_EPISODES:
                self.begin(self._next_cap())
            self.step(self.agent.choose(self.state))

    def begin(self, cap: int) -> None:
        self.count += 1
        self.state = 0
        self.cost = 0.0
        self.cut_at = self.steps + cap
        if self.hidden is not None:
            self.hidden.state = 0

    def step(self, action: int) -> None:
        """Takes the action in the present state, and lets the agent learn from it."""
        state = self.state
        self.agent.check(state, action)
        if self.steps % 64 == 0:
            self.meter.spend(64 * WORK_PER_STEP)
        next_state, operator = self.mdp.next_states[action], self.mdp.operators[action]
        if next_state < 0:
            if self.hidden is None:
                next_state = self.mdp.successor(state, action, self.mdp.draw(action, self.random))
            else:
                next_state, operator = self.hidden.take(operator, self.random), self.hidden.operator
                if next_state == self.mdp.state_count:
                    self.mdp.add_state()
            if next_state == self.agent.state_count:
                self.agent.add_state()
        reward = self.operator_rewards[operator]
        is_terminal = self.mdp.first_actions[next_state] == self.mdp.first_actions[next_state + 1]
        if is_terminal:
            reward += self.goal_reward if self.mdp.is_goal[next_state] else self.dead_end_reward
        self.steps += 1
        self.cost += self.costs[operator]
        self.agent.visits[action] += 1
        self.agent.update(state, action, reward, next_state)
        self.state = next_state
        if is_terminal or self.steps == self.cut_at:
            self._end(is_terminal)

    def _end(self, is_terminal: bool) -> None:
        self.ended += 1
        self.failed += not self.mdp.is_goal[self.state]
        self.total_cost += self.cost
        self.state = BETWEEN_EPISODES
        self.agent.end_episode(not is_terminal)

    def _next_cap(self) -> int:
        cap = MIN_EPISODE_CAP * self.luby_value
        if self.luby_round & -self.luby_round == self.luby_value:
            self.luby_round += 1
            self.luby_value = 1
        else:
            self.luby_value *= 2
        return cap
