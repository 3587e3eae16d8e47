"""The least penalty for failing under which the policy of the highest return is safe enough."""

from math import inf
from typing import NamedTuple

import numpy as np

from planner.mdp.policies.linear import Floats, Indexes, expectation
from planner.mdp.solvers.max_probability import MaxProbability
from planner.mdp.transitions import Transitions
from planner.runtime.budget import Budget

CHANCE_SLACK = 0.01
_ROUNDING = 1e-9
MAX_EXACT_EDGES = 10_000
_ROUGH_RATIO = 1.25  # by which the answer may be too high in a larger MDP, to save solving it often


class _Line(NamedTuple):
    """What a policy loses from the start, as a function of the penalty."""

    spent: float
    failure_rate: float

    def loss(self, penalty: float) -> float:
        return self.spent + self.failure_rate * penalty


def least_penalty(graph: Transitions, rewards: Floats, budget: Budget) -> float:
    """The least penalty at which the policy of the highest return is safe enough.

    That is: certain to arrive if any policy is, and otherwise within `CHANCE_SLACK` of the best.

    `rewards` is by action. A policy may give up anywhere, at the price of the penalty. The
    least loss is the lower envelope of the policies' lines. Solving where a risky line meets a safe
    one finds a lower line, or shows that this corner is the answer (Eisner and Severance 1976).
    It is 0 if the goal cannot be reached.
    """
    solver = MaxProbability(graph, budget)
    if solver.is_dead_end[0]:
        return 0.0
    risky, safe = _Line(0.0, 1.0), _line_of(solver.policy, graph, rewards, budget)
    slack = min(CHANCE_SLACK, solver.success[0] / 2)  # or giving up would be near enough
    max_failure_rate = safe.failure_rate and safe.failure_rate + slack
    ratio = 1 if len(graph.targets) <= MAX_EXACT_EDGES else _ROUGH_RATIO
    too_low, enough = 0.0, inf
    while enough > too_low * ratio and risky.failure_rate > safe.failure_rate:
        corner = (safe.spent - risky.spent) / (risky.failure_rate - safe.failure_rate)
        penalty = min(max(corner, too_low * ratio), enough / ratio)
        # The next solution starts from this one.
        solver.policy = solver.with_rewards(rewards, penalty, can_give_up=True)[2]
        best = _line_of(solver.policy, graph, rewards, budget)
        if best.loss(penalty) >= safe.loss(penalty) * (1 - _ROUNDING):
            return penalty
        if best.failure_rate <= max_failure_rate:
            safe, enough = best, penalty
        else:
            risky, too_low = best, penalty
    return enough if enough < inf else too_low


def _line_of(policy: Indexes, graph: Transitions, rewards: Floats, budget: Budget) -> _Line:
    acts = policy >= 0
    fails = ~(acts | graph.goals)
    if not acts[0]:
        return _Line(0.0, float(fails[0]))
    used = graph.edges_of(policy)
    sources, targets, chances = graph.sources[used], graph.targets[used], graph.chances[used]
    costs = np.where(acts, -rewards[policy], 0.0)
    risks = np.bincount(sources, chances * fails[targets], len(policy)).astype(float)
    spent, failure_rate = expectation(
        acts, sources, targets, chances, budget, lambda solve: (solve(costs)[0], solve(risks)[0])
    )
    can_fail = np.isfinite(graph.steps_to(fails, budget, used)[0])  # exact, unlike the rate
    return _Line(float(spent), float(failure_rate) if can_fail else 0.0)
