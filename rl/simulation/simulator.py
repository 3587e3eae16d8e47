"""The simulator: the one place where an action becomes a next state and a reward."""

from collections.abc import Callable, Sequence

from planner.language.model import Step
from planner.mdp.bridge import MDP
from planner.mdp.rewards import Rewards
from planner.runtime.arrays import zeros
from planner.runtime.random_numbers import RandomNumbers


class Simulator:
    """Plays episodes in an MDP, which several simulators may share.

    `reset` and `step` return the new state. They leave the rest of their result in `reward` and
    `terminated`, since a tuple for each step would be slow.
    """

    def __init__(
        self,
        mdp: MDP,
        rewards: Rewards,
        seed: int,
        find_penalty: Callable[[], float] | None = None,
    ) -> None:
        """`find_penalty` replaces the rewards' penalty. It is called at the first dead end."""
        self.mdp = mdp
        self.rewards = rewards
        self.random = RandomNumbers(RandomNumbers(seed).bits())  # unlike an agent's of that seed
        self.operator_rewards = rewards.of_operator
        self.goal_reward = rewards.at_goal
        self.dead_end_reward = rewards.at_dead_end
        self.find_penalty = find_penalty
        self.counts_visits = False
        self.operator = 0  # the ground operator that the last step paid for
        self.reward = 0.0
        self.move_to(0)

    def reset(self) -> int:
        self.move_to(0)
        return 0

    def step(self, action: int) -> int:
        """The action must be one of the present state's."""
        operator, next_state = self.mdp.operators[action], self.mdp.next_states[action]
        if next_state < 0:  # the action is stochastic, or has never been taken
            outcome = self.mdp.draw(action, self.random)
            next_state = self.mdp.successor(self.state, action, outcome)
            operator += outcome
        if self.counts_visits:
            self.visits[action] += 1
        self.move_to(next_state)
        self.operator = operator
        self.reward = self.operator_rewards[operator]
        if self.terminated:
            self.reward += self._final_reward()
        return next_state

    def idle(self, operator: int) -> None:
        """Pays for an operator that does not apply. The state stays as it is."""
        self.operator = operator
        self.reward = self.operator_rewards[operator]

    def move_to(self, state: int) -> None:
        self.state = state
        self.terminated = self.mdp.first_actions[state] == self.mdp.first_actions[state + 1]

    def has_succeeded(self) -> bool:
        return self.mdp.is_goal[self.state] != 0

    def count_visits(self, max_actions: int) -> None:
        """From now on, `visits` counts how often each of the MDP's actions is taken."""
        self.visits = zeros("q", max_actions)
        self.counts_visits = True

    def _final_reward(self) -> float:
        if self.has_succeeded():
            return self.goal_reward
        if self.find_penalty is not None:
            self.dead_end_reward, self.find_penalty = -self.find_penalty(), None
        return self.dead_end_reward

    # What the numbers of states and actions stand for.

    def action_count(self, state: int) -> int:
        return self.mdp.first_actions[state + 1] - self.mdp.first_actions[state]

    def is_goal(self, state: int) -> bool:
        return self.mdp.is_goal[state] != 0

    def facts(self, state: int) -> tuple[str, ...]:
        return self.mdp.facts(state)

    def steps(self) -> Sequence[Step]:
        return self.mdp.task.steps

    def step_number(self, action: int) -> int:
        """The action's place in `steps`."""
        return self.mdp.operators[action]

    def step_of(self, action: int) -> Step:
        return self.steps()[self.step_number(action)]

    def size(self) -> int:
        """Roughly the bytes that the states so far take, with a table of values for them."""
        return self.mdp.size()
