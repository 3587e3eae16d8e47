"""Q-learning with potential-based shaping (Ng, Harada and Russell 1999) from a heuristic."""

from array import array

from planner.heuristics import HEURISTICS
from planner.heuristics.heuristic import Heuristic
from planner.mdp.bridge import MDP
from planner.mdp.rewards import Rewards
from planner.runtime.arrays import grown, zeros
from rl.agents.tabular import TabularAgent
from rl.settings import Settings


class QShaped(TabularAgent):
    """Adds gamma * potential(s') - potential(s) to each reward.

    A potential is the value that the heuristic promises, and 0 where an episode ends. So a whole
    episode's extra rewards add up to minus the start's, whatever the policy does.
    """

    name = "q-shaped"
    given = "action mask, heuristic"
    needs_full_sight = True
    rule = "shaped r + gamma * max Q(s',a')"

    def __init__(self, mdp: MDP, settings: Settings, rewards: Rewards) -> None:
        super().__init__(mdp, settings, rewards)
        task = mdp.task
        self.pays_costs = settings.objective.minimises_cost
        costs = task.costs if self.pays_costs else array("q", [1]) * len(task.costs)
        self.heuristic = self.build_heuristic(settings, costs)
        self.cost_unit = float(task.cost_unit)
        self.hopeless = rewards.at_dead_end
        self.unshaped_floor = self.floor
        self.potentials = zeros("d", 1024)

    def build_heuristic(self, settings: Settings, costs: array[int]) -> Heuristic:
        return HEURISTICS[settings.heuristic](self.mdp.space, costs)

    def potential(self, state: int) -> float:
        return self._promised(self.heuristic.estimate(state))

    def meet(self, state: int) -> None:
        if state == len(self.potentials):
            self.potentials = grown(self.potentials, state + 1, self.mdp.budget)
        if not self.mdp.is_terminal(state):
            self.potentials[state] = self.potential(state)

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        shaped = reward + self.gamma * self.potentials[next_state] - self.potentials[state]
        self.floor = self.unshaped_floor - self.potentials[state]
        self.learn(state, action, shaped, next_state, self.values[next_state])
        self.floor = self.unshaped_floor - self.potentials[next_state]  # for the next choice

    def _promised(self, estimate: int) -> float:
        if estimate < 0:
            return self.hopeless
        if self.pays_costs:
            return max(-self.cost_unit * estimate, self.hopeless)
        value = 1.0
        for _ in range(min(estimate - 1, 10_000)):
            value *= self.gamma
        return value
