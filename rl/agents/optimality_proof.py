"""Proves, from an agent's own experience, that its plan is a cheapest one."""

from planner.mdp.dijkstra import WorstCaseDijkstra
from planner.mdp.policies.policy import plan_of_policy
from rl.agents.tabular import TabularAgent
from rl.simulation.simulator import Simulator

CHARGE_CUT = 0.25
ROUNDING = 1e-12


class OptimalityProof:
    """Needs undiscounted costs as rewards, and Q starting at 0.

    Then -max Q(start) never exceeds the least cost, and learning is done when the greedy plan
    costs no more. Rounding and the charge for free steps blur that test, so it is confirmed in
    exact arithmetic on the steps that the agent has taken. If that fails the charge was too high:
    it is cut, and Q with it, so that Q is optimistic again.
    """

    def __init__(self, agent: TabularAgent, simulator: Simulator) -> None:
        self._agent = agent
        self._simulator = simulator
        self.least_cost: int | None = None  # in cost units, once it is proved

    def attempt(self) -> None:
        mdp, rewards = self._simulator.mdp, self._simulator.rewards
        if self.least_cost is not None or not mdp.goal_count:
            return
        plan = plan_of_policy(mdp, self._agent.best_actions, self._agent.state_count)
        if plan is None:
            return
        cost = mdp.task.cost_of(plan)
        charged = -sum(rewards.of_operator[operator] for operator in plan)
        # With alpha < 1, Q never quite converges. Costs differ by whole units, so near is enough.
        slack = min(mdp.task.cost_unit, rewards.charge or charged) / 2 + ROUNDING * charged
        if cost > 0 and charged + self._agent.values[0] > slack:
            return
        if cost == 0 or WorstCaseDijkstra(mdp, mdp.task.costs).values[0] == cost:
            self.least_cost = cost
        elif rewards.charge:
            rewards.set_charge(rewards.charge * CHARGE_CUT)
            self._agent.scale_values(CHARGE_CUT)
