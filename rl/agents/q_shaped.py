"""Q-learning with potential-based shaping (Ng, Harada and Russell 1999) from a heuristic."""

from array import array

from planner.heuristics import HEURISTICS
from planner.heuristics.heuristic import Heuristic
from planner.runtime.arrays import grown, zeros
from planner.states.space import StateSpace
from rl.agents.given import Given
from rl.agents.q_learning import QLearning
from rl.settings import Settings
from rl.simulation.simulator import Simulator


class QShaped(QLearning):
    """Adds gamma * potential(s') - potential(s) to each reward.

    A state's potential is its value according to the heuristic, and 0 if it is terminal. So the
    extra rewards of any episode add up to -potential(start), and the best policy stays the best.
    """

    name = "q-shaped"
    given = Given.ACTION_MASK | Given.HEURISTIC
    needs_full_observability = True
    rule = "shaped r + gamma * max Q(s',a')"

    def __init__(self, simulator: Simulator, settings: Settings) -> None:
        super().__init__(simulator, settings)
        task = simulator.mdp.task
        self.pays_costs = settings.objective.minimises_cost
        costs = task.costs if self.pays_costs else array("q", [1]) * len(task.costs)
        self.heuristic = self.build_heuristic(settings, simulator.mdp.space, costs)
        self.cost_unit = float(task.cost_unit)
        self.dead_end_value = simulator.rewards.at_dead_end
        self.unshaped_floor = self.floor
        self.potentials = zeros("d", 1024)

    def build_heuristic(
        self, settings: Settings, space: StateSpace, costs: array[int]
    ) -> Heuristic:
        return HEURISTICS[settings.heuristic](space, costs)

    def potential(self, state: int) -> float:
        return self._value_of(self.heuristic.estimate(state))

    def meet(self, state: int) -> None:
        if state == len(self.potentials):
            self.potentials = grown(self.potentials, state + 1, self.budget)
        if self.count_actions(state):
            self.potentials[state] = self.potential(state)

    def update(self, state: int, action: int, reward: float, next_state: int) -> None:
        shaped = reward + self.gamma * self.potentials[next_state] - self.potentials[state]
        self.floor = self.unshaped_floor - self.potentials[state]
        QLearning.update(self, state, action, shaped, next_state)
        self.floor = self.unshaped_floor - self.potentials[next_state]  # for the next choice

    def _value_of(self, estimate: int) -> float:
        if estimate < 0:
            return self.dead_end_value
        if self.pays_costs:
            return max(-self.cost_unit * estimate, self.dead_end_value)
        value = 1.0
        for _ in range(min(estimate - 1, 10_000)):
            value *= self.gamma
        return value
