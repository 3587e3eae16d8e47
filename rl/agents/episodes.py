"""The loop of reinforcement learning: reset, choose, step, update.

It is the outer part of the boxes in Sutton and Barto (2018), chapters 5 and 6. The line in which
the boxes differ is each agent's `update`.
"""

from rl.agents.tabular import TabularAgent
from rl.simulation.simulator import Simulator

MIN_EPISODE_CAP = 32
WORK_PER_STEP = 10
BETWEEN_EPISODES = -1


class Episodes:
    """An episode terminates at a goal or a dead end, and is truncated at its cap.

    The cap is 32 times the Luby sequence 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman
    1993), which suits plans of unknown length.
    """

    def __init__(self, agent: TabularAgent, simulator: Simulator) -> None:
        self.agent = agent
        self.simulator = simulator
        self.meter = simulator.mdp.budget
        self.costs = simulator.mdp.task.costs
        self.state = BETWEEN_EPISODES
        self.steps = self.count = self.truncate_at = 0
        self.luby_round = self.luby_value = 1
        self.cost = 0.0  # of this episode, in cost units
        # Of the episodes that have ended:
        self.ended = self.failed = 0
        self.total_cost = 0.0
        self.agent.add_state(self.simulator.action_count(0))

    def run(self, steps: int) -> None:
        """Goes on until there have been `steps` in all. The start must have an action."""
        while self.steps < steps:
            if self.state == BETWEEN_EPISODES:
                self.reset(self._next_cap())
            action = self.agent.choose(self.state)
            self.step(action)

    def reset(self, cap: int) -> None:
        self.state = self.simulator.reset()
        self.count += 1
        self.cost = 0.0
        self.truncate_at = self.steps + cap

    def step(self, action: int) -> None:
        """Takes the action, and lets the agent learn from what happens."""
        state = self.state
        if not self.agent.first_actions[state] <= action < self.agent.first_actions[state + 1]:
            raise IndexError(f"{action} is not one of the actions of state {state}")
        if self.steps % 64 == 0:
            self.meter.spend(64 * WORK_PER_STEP)

        next_state = self.simulator.step(action)
        if next_state == self.agent.state_count:  # it has never been here
            self.agent.add_state(self.simulator.action_count(next_state))
        self.steps += 1
        self.cost += self.costs[self.simulator.operator]
        self.agent.visits[action] += 1

        self.agent.update(state, action, self.simulator.reward, next_state)
        self.state = next_state
        if self.simulator.terminated or self.steps == self.truncate_at:
            self._end_episode()

    def _end_episode(self) -> None:
        self.ended += 1
        self.failed += not self.simulator.has_succeeded()
        self.total_cost += self.cost
        self.state = BETWEEN_EPISODES
        self.agent.end_episode(not self.simulator.terminated)

    def _next_cap(self) -> int:
        cap = MIN_EPISODE_CAP * self.luby_value
        if self.luby_round & -self.luby_round == self.luby_value:
            self.luby_round += 1
            self.luby_value = 1
        else:
            self.luby_value *= 2
        return cap
