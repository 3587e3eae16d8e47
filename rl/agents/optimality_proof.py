"""Proves, from an agent's own experience, that its plan is a cheapest one."""

from planner.mdp.dijkstra import WorstCaseDijkstra
from planner.mdp.policies.policy import plan_of_policy
from rl.agents.tabular import TabularAgent
from rl.simulation.simulator import Simulator

CHARGE_CUT = 0.25
ROUNDING = 1e-12


def proved_least_cost(agent: TabularAgent, simulator: Simulator) -> int | None:
    """In cost units, or None if it is not proved yet. Needs undiscounted costs, and Q from 0.

    Then -max Q(start) never exceeds the least cost, and learning is done when the greedy plan
    costs no more. Rounding and the charge for free steps blur that test, so it is confirmed in
    exact arithmetic on the steps that the agent has taken. If that fails the charge was too high:
    it is cut, and Q with it, so that Q is optimistic again.
    """
    mdp, rewards = simulator.mdp, simulator.rewards
    plan = plan_of_policy(mdp, agent.best_actions, agent.state_count) if mdp.goal_count else None
    if plan is None:
        return None
    cost = mdp.task.cost_of(plan)
    charged = -sum(rewards.of_operator[operator] for operator in plan)
    # With alpha < 1, Q never quite converges. Costs differ by whole units, so near is enough.
    slack = min(mdp.task.cost_unit, rewards.charge or charged) / 2 + ROUNDING * charged
    if cost > 0 and charged + agent.values[0] > slack:
        return None
    if cost == 0 or WorstCaseDijkstra(mdp, mdp.task.costs).values[0] == cost:
        return cost
    if rewards.charge:
        rewards.set_charge(rewards.charge * CHARGE_CUT)
        agent.scale_values(CHARGE_CUT)
    return None
