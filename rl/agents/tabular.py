"""An agent with a table of action values, and epsilon-greedy choice."""

from planner.runtime.arrays import grown, zeros
from rl.mdp import MDP
from rl.random_numbers import RandomNumbers
from rl.settings import Settings


class TabularAgent:
    """`q` starts at 0. Of the MDP, an agent uses only which actions each state has.

    Each state's best action and its value are kept up to date, since every step asks for them.
    Among equals the first is best.
    """

    given = "which actions apply"

    def __init__(self, mdp: MDP, settings: Settings) -> None:
        self.mdp = mdp
        self.random = RandomNumbers(settings.seed)
        self.alpha = settings.alpha
        self.gamma = settings.discount
        self.epsilon = settings.epsilon
        # Costs push an agent off the paths that it has tried. Rewards of 0 do not.
        self.breaks_ties_at_random = settings.reward == "goal"
        self.q = zeros("d", 1024)
        self.values = zeros("d", 1024)
        self.best_actions = zeros("i", 1024)
        self.state_count = 0
        self.meet_new_state()

    def update(self, state: int, action: int, reward: float, next_state: int) -> int:
        """Learns from one step."""
        raise NotImplementedError

    def choose(self, state: int) -> int:
        if self.random.happens(self.epsilon):
            first = self.mdp.first_actions[state]
            return first + self.random.below(self.mdp.first_actions[state + 1] - first)
        if self.breaks_ties_at_random:
            return self._any_best_action(state)
        return self.best_actions[state]

    def set_q(self, state: int, action: int, value: float) -> None:
        if value == self.q[action]:
            return
        self.q[action] = value
        best = self.mdp.first_actions[state]
        for other in range(best + 1, self.mdp.first_actions[state + 1]):
            if self.q[other] > self.q[best]:
                best = other
        self.best_actions[state] = best
        self.values[state] = self.q[best]

    def scale_values(self, factor: float) -> None:
        """Multiplies the whole table by a power of two, which keeps its order exactly."""
        for action in range(self.mdp.first_actions[self.state_count]):
            self.q[action] *= factor
        for state in range(self.state_count):
            self.values[state] *= factor

    def meet_new_state(self) -> int:
        state = self.state_count
        if state == len(self.values) or self.mdp.action_count > len(self.q):
            self._grow()
        self.best_actions[state] = self.mdp.first_actions[state]
        self.state_count += 1
        return 0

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
        self.q = grown(self.q, self.mdp.action_count, self.mdp.budget)
        self.values = grown(self.values, self.state_count + 1, self.mdp.budget)
        self.best_actions = grown(self.best_actions, self.state_count + 1, self.mdp.budget)
