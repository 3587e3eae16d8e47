"""An agent with a table of action values, and epsilon-greedy choice."""

import math
from array import array
from collections.abc import Callable

from planner.runtime.arrays import grown, zeros
from planner.runtime.random_numbers import RandomNumbers
from rl.agents.given import Given
from rl.settings import Settings
from rl.simulation.simulator import Simulator

DECAY = -0.7
RATE_BITS = 10
_RATES = array("d", [math.pow(max(visits, 1), DECAY) for visits in range(1 << RATE_BITS)])


class TabularAgent:
    """`q` starts at 0. A subclass defines `update`, and usually calls `learn` there.

    State s has the actions from `first_actions[s]` up to `first_actions[s + 1]`, which is all that
    the agent knows of its task. `values[s]` caches their highest Q, and `best_actions[s]` the first
    action that has it, since every step asks for them.
    """

    name = ""
    given: Given | str = Given.ACTION_MASK  # a user's agent may say it in words
    rule = "r + gamma * V(s')"  # its target, as a trace prints it
    certain_alpha = 1.0  # the default alpha in a deterministic task; 0 is visits ** -0.7
    chance_alpha = 0.0  # and in a stochastic or partially observable one
    is_off_policy = True  # it learns the greedy policy's values, whatever it does to explore
    acts_at_random = False  # also after training
    needs_full_observability = False
    has_mixed_policy = False  # its policy is its `share` of each action, and not the greedy one

    def __init__(self, simulator: Simulator, settings: Settings) -> None:
        """It does not keep the simulator: it learns only from the steps that it is told of."""
        self.budget = simulator.mdp.budget
        self.random = RandomNumbers(settings.seed)
        self.alpha = settings.alpha or 0.0
        self.rates = _RATES
        self.gamma = settings.objective.discount
        self.epsilon = settings.epsilon
        pays_costs = settings.objective.minimises_cost
        # Giving up is always possible, so a trap that has moves is no worse than a dead end.
        self.floor = simulator.rewards.at_dead_end if pays_costs else -math.inf
        # With costs, an untried action looks best, which makes the agent explore. With rewards
        # of 0 it would repeat the first action for ever, so it must break ties at random.
        self.breaks_ties_at_random = not pays_costs
        self.first_actions = zeros("i", 1024)
        self.q = zeros("d", 1024)
        self.visits = zeros("q", 1024)
        self.values = zeros("d", 1024)
        self.best_actions = zeros("i", 1024)
        self.state_count = 0
        self.update_count = 0
        self.watched_updates = 0
        # Is called with each of the first `watched_updates` updates, before it is stored.
        self.watcher: Callable[..., None] | None = None

    def choose(self, state: int) -> int:
        """Epsilon-greedy."""
        if self.random.happens(self.epsilon):
            return self.any_action(state)
        if self.breaks_ties_at_random or self.values[state] <= self.floor:
            return self._any_best_action(state)
        return self.best_actions[state]

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        """Learns from one step."""
        raise NotImplementedError("an agent must define `update`")

    def end_episode(self, is_cut_off: bool) -> None:
        pass

    def meet(self, state: int) -> None:
        """Is called for each new state, once the table has room for it."""

    def share(self, state: int, action: int) -> float:
        """The chance that it takes the action, exploring included."""
        count = self.count_actions(state)
        return self.epsilon / count + (1 - self.epsilon) * (action == self.best_actions[state])

    def start_value(self) -> float:
        return self.values[0]

    def actions(self, state: int) -> range:
        return range(self.first_actions[state], self.first_actions[state + 1])

    def count_actions(self, state: int) -> int:
        return self.first_actions[state + 1] - self.first_actions[state]

    def any_action(self, state: int) -> int:
        return self.first_actions[state] + self.random.below(self.count_actions(state))

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_value: float
    ) -> None:
        """Moves Q(s, a) towards reward + gamma * next_value."""
        self.check(state, action)
        target = max(reward + self.gamma * next_value, self.floor)
        alpha = self.step_size(action)
        q = (1 - alpha) * self.q[action] + alpha * target
        self.save_update(state, action, reward, next_state, next_value, q)

    def step_size(self, action: int) -> float:
        """Alpha: a constant, or else falling with the action's visits."""
        return self.alpha if self.alpha else self._rate(self.visits[action])

    def save_update(
        self, state: int, action: int, reward: float, next_state: int, next_value: float, q: float
    ) -> None:
        """Stores the new Q(s, a). The other arguments are for a trace."""
        self.update_count += 1
        if self.update_count <= self.watched_updates and self.watcher is not None:
            self.watcher(state, action, next_state, self.step_size(action), reward, next_value, q)
        self.store(state, action, q)

    def set_q(self, state: int, action: int, value: float) -> None:
        self.check(state, action)
        self.store(state, action, value)

    def check(self, state: int, action: int) -> None:
        """Compiled code checks no bounds, and users write agents too."""
        if not (
            0 <= state < self.state_count
            and self.first_actions[state] <= action < self.first_actions[state + 1]
        ):
            raise IndexError(f"{action} is not one of the actions of state {state}")

    def store(self, state: int, action: int, value: float) -> None:
        """Sets Q(s, a), and keeps the state's cached maximum right."""
        self.q[action] = value
        best = self.best_actions[state]
        if action == best and value < self.values[state]:
            best = self.first_actions[state]
            for other in range(best + 1, self.first_actions[state + 1]):
                if self.q[other] > self.q[best]:
                    best = other
        elif value > self.values[state] or (value == self.values[state] and action < best):
            best = action
        self.best_actions[state] = best
        self.values[state] = self.q[best]

    def scale_values(self, factor: float) -> None:
        """Multiplies the whole table by a power of two, which keeps its order exactly."""
        for action in range(self.first_actions[self.state_count]):
            self.q[action] *= factor
        for state in range(self.state_count):
            self.values[state] *= factor

    def add_state(self, action_count: int) -> None:
        """States are added in the order of their numbers."""
        state = self.state_count
        end = self.first_actions[state] + action_count
        if state + 1 == len(self.first_actions) or end > len(self.q):
            self._grow(state + 2, end)
        self.first_actions[state + 1] = end
        self.best_actions[state] = self.first_actions[state]
        self.state_count += 1
        self.meet(state)

    def _rate(self, visits: int) -> float:
        """visits ** -0.7, from a table. Past its end, the count is rounded by at most 1/32."""
        rate = 1.0
        while visits >> RATE_BITS:
            visits >>= RATE_BITS // 2
            rate *= self.rates[1 << RATE_BITS // 2]
        return rate * self.rates[visits]

    def _any_best_action(self, state: int) -> int:
        chosen = self.best_actions[state]
        ties = 1
        for other in range(chosen + 1, self.first_actions[state + 1]):
            if self.q[other] == self.values[state]:
                ties += 1
                if self.random.below(ties) == 0:
                    chosen = other
        return chosen

    def _grow(self, state_count: int, action_count: int) -> None:
        self.visits = grown(self.visits, action_count, self.budget)
        self.q = grown(self.q, action_count, self.budget)
        self.first_actions = grown(self.first_actions, state_count, self.budget)
        self.values = grown(self.values, state_count, self.budget)
        self.best_actions = grown(self.best_actions, state_count, self.budget)
