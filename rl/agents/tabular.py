"""An agent with a table of action values, and epsilon-greedy choice."""

import math
from array import array
from collections.abc import Callable

from planner.mdp.bridge import MDP
from planner.mdp.rewards import Rewards
from planner.runtime.arrays import grown, zeros
from planner.runtime.random_numbers import RandomNumbers
from rl.settings import Settings

DECAY = -0.7
RATE_BITS = 10
_RATES = array("d", [math.pow(max(visits, 1), DECAY) for visits in range(1 << RATE_BITS)])


class TabularAgent:
    """`q` starts at 0. Of the MDP, an agent uses only which actions each state has.

    Each state's best action and its value are kept up to date, since every step asks for them.
    Among equals the first is best. A subclass defines `update`, and usually calls `learn` there.
    """

    name = ""
    given = "action mask"  # what it knows without learning it
    rule = "r + gamma * V(s')"  # its target, for a trace
    certain_alpha = 1.0  # its default without chance; 0 is visits ** -0.7
    chance_alpha = 0.0
    is_off_policy = True  # it learns the greedy policy's values, whatever it does to explore
    acts_at_random = False  # also after training
    needs_full_sight = False
    has_mixed_policy = False  # it is judged by its `share` of each action, and not as greedy

    def __init__(self, mdp: MDP, settings: Settings, rewards: Rewards) -> None:
        self.mdp = mdp
        self.random = RandomNumbers(settings.seed)
        self.alpha = settings.alpha or 0.0
        self.rates = _RATES
        self.gamma = settings.objective.discount
        self.epsilon = settings.epsilon
        # Giving up is always possible, so a trap that has moves is no worse than a dead end.
        self.floor = rewards.at_dead_end if settings.objective.minimises_cost else -math.inf
        # Costs push an agent off the paths that it has tried. Rewards of 0 do not, nor does
        # a state in which everything is at the floor.
        self.breaks_ties_at_random = not settings.objective.minimises_cost
        self.q = zeros("d", 1024)
        self.visits = zeros("q", 1024)
        self.values = zeros("d", 1024)
        self.best_actions = zeros("i", 1024)
        self.state_count = 0
        self.update_count = 0
        self.watched_updates = 0
        # Is told of that many updates from the first, each before it is stored.
        self.watcher: Callable[[int, int, int, float, float, float, float], None] | None = None

    def choose(self, state: int) -> int:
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
        count = self.mdp.first_actions[state + 1] - self.mdp.first_actions[state]
        return self.epsilon / count + (1 - self.epsilon) * (action == self.best_actions[state])

    def start_value(self) -> float:
        return self.values[0]

    def actions(self, state: int) -> range:
        return self.mdp.actions(state)

    def any_action(self, state: int) -> int:
        first = self.mdp.first_actions[state]
        return first + self.random.below(self.mdp.first_actions[state + 1] - first)

    def learn(
        self, state: int, action: int, reward: float, next_state: int, next_value: float
    ) -> None:
        """Q(s,a) <- (1 - alpha) Q(s,a) + alpha (reward + gamma next_value)"""
        self.check(state, action)
        alpha = self.alpha if self.alpha else self._rate(self.visits[action])
        target = max(reward + self.gamma * next_value, self.floor)
        value = (1 - alpha) * self.q[action] + alpha * target
        self.update_count += 1
        if self.update_count <= self.watched_updates and self.watcher is not None:
            self.watcher(state, action, next_state, alpha, reward, next_value, value)
        self.store(state, action, value)

    def set_q(self, state: int, action: int, value: float) -> None:
        self.check(state, action)
        self.store(state, action, value)

    def check(self, state: int, action: int) -> None:
        """Compiled code checks no bounds, and users write agents too."""
        if not (
            0 <= state < self.state_count
            and self.mdp.first_actions[state] <= action < self.mdp.first_actions[state + 1]
        ):
            raise IndexError(f"{action} is not one of the actions of state {state}")

    def store(self, state: int, action: int, value: float) -> None:
        self.q[action] = value
        best = self.best_actions[state]
        if action == best and value < self.values[state]:
            best = self.mdp.first_actions[state]
            for other in range(best + 1, self.mdp.first_actions[state + 1]):
                if self.q[other] > self.q[best]:
                    best = other
        elif value > self.values[state] or (value == self.values[state] and action < best):
            best = action
        self.best_actions[state] = best
        self.values[state] = self.q[best]

    def scale_values(self, factor: float) -> None:
        """Multiplies the whole table by a power of two, which keeps its order exactly."""
        for action in range(self.mdp.first_actions[self.state_count]):
            self.q[action] *= factor
        for state in range(self.state_count):
            self.values[state] *= factor

    def add_state(self) -> None:
        state = self.state_count
        if state == len(self.values) or self.mdp.action_count > len(self.q):
            self._grow()
        self.best_actions[state] = self.mdp.first_actions[state]
        self.meet(state)
        self.state_count += 1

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
        for other in range(chosen + 1, self.mdp.first_actions[state + 1]):
            if self.q[other] == self.values[state]:
                ties += 1
                if self.random.below(ties) == 0:
                    chosen = other
        return chosen

    def _grow(self) -> None:
        budget = self.mdp.budget
        self.visits = grown(self.visits, self.mdp.action_count, budget)
        self.q = grown(self.q, self.mdp.action_count, budget)
        self.values = grown(self.values, self.state_count + 1, budget)
        self.best_actions = grown(self.best_actions, self.state_count + 1, budget)
