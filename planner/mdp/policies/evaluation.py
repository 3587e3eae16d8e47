"""Evaluates a policy: exactly, or by rollouts if it reaches too many states."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from planner.mdp.policies.chain import Chain, roll_out
from planner.mdp.policies.policy import AT_RANDOM, Policy
from planner.mdp.policies.rollouts import Z_95, Rollouts, to_margin
from planner.runtime.random_numbers import RandomNumbers
from planner.runtime.stack import Stack
lazy from planner.mdp.policies.chain_values import Edges  # SciPy takes long to import

ROLLOUTS = 1000
ROLLOUT_CAP = 2000  # steps, at first
MIN_LONG_ROLLOUTS = 5
MAX_TRAP_STATES = 30
DIGITS = 12  # that a linear solver gets right

type Method = Literal["exact", "rollouts"]


@dataclass(frozen=True)
class Evaluation:
    success_rate: float  # only a lower bound, unless it `is_conclusive`
    cost: int | float | None  # the mean, given success
    spent: float  # the mean cost until the goal is reached or out of reach
    method: Method = "exact"
    operators: list[int] | None = None  # of one likely episode that reaches the goal
    rollouts: Rollouts | None = None

    @property
    def is_conclusive(self) -> bool:
        return self.rollouts is None or self.rollouts.is_conclusive

    def expected_return(self, penalty: float) -> float:
        return -self.spent - (1 - self.success_rate) * penalty


FAILURE = Evaluation(0.0, None, 0.0)


def rounded(value: float) -> int | float:
    value = float(f"{value:.{DIGITS}g}")
    return int(value) if value.is_integer() and abs(value) < 2**63 else value


def evaluate_chain(chain: Chain, with_run: bool, is_extreme: bool = False) -> Evaluation:
    edges = Edges(chain)
    chance, cost, spent = edges.values(is_extreme)
    if cost is None:
        return FAILURE
    run = edges.likeliest_run() if with_run else None
    if chance < 1:  # rounding must not make it certain
        chance = min(rounded(chance), 1 - 10**-DIGITS)
    return Evaluation(chance, rounded(cost), spent, operators=run)


def evaluate(
    policy: Policy,
    state_limit: int,
    with_run: bool = True,
    of_chain: Callable[[Chain, bool], Evaluation] = evaluate_chain,
) -> Evaluation:
    chain = Chain(policy, state_limit)
    return of_chain(chain, with_run) if chain.is_complete else sample(policy)


def sample(policy: Policy, rollouts: int = ROLLOUTS) -> Evaluation:
    """Monte Carlo evaluation. If too many rollouts are cut off, it tries fewer and longer ones."""
    best, cap = _sample(policy, rollouts, ROLLOUT_CAP), ROLLOUT_CAP
    while not best.is_conclusive and (rollouts := rollouts // 10) >= MIN_LONG_ROLLOUTS:
        cap *= 10
        # One rollout shows, at little cost, whether the longer cap is of any use.
        if _sample(policy, 1, cap).is_conclusive:
            best = min(best, _sample(policy, rollouts, cap), key=_interval_width)
    return best


def _interval_width(found: Evaluation) -> float:
    assert found.rollouts
    least, most = found.rollouts.bounds
    return most - least


def _sample(policy: Policy, count: int, cap: int) -> Evaluation:
    mdp, random, taken = policy.mdp, RandomNumbers(0), Stack(policy.mdp.budget)
    unit = float(mdp.task.cost_unit)
    arrival_costs: list[float] = []
    shortest: list[int] | None = None
    spent, undecided = 0.0, 0
    for _ in range(count):
        state = roll_out(policy, random, cap, taken)
        if taken.count == cap and not mdp.is_terminal(state):
            undecided += not _is_trapped(policy, state)
            continue
        operators = taken.to_list()
        cost = unit * (mdp.task.cost_of(operators) + policy.total_delay)
        spent += cost
        if mdp.is_goal[state]:
            arrival_costs.append(cost)
            if shortest is None or len(operators) < len(shortest):
                shortest = operators
    rollouts = Rollouts(count, len(arrival_costs), undecided, cap)
    mean_cost = _mean(arrival_costs, count) if arrival_costs else None
    return Evaluation(rollouts.chance, mean_cost, spent / count, "rollouts", shortest, rollouts)


def _mean(costs: list[float], rollouts: int) -> int | float:
    """Rounded to the digits that are significant, given its standard error."""
    if len(costs) > 1:
        margin = Z_95 * statistics.stdev(costs) / math.sqrt(len(costs))
    else:  # a caller asks for one rollout only if all would be alike
        margin = costs[0] if rollouts > 1 else 0
    return rounded(to_margin(statistics.fmean(costs), margin))


def _is_trapped(policy: Policy, start: int) -> bool:
    """Whether it is sure to stay among a few states, of which none is a goal."""
    mdp, reached = policy.mdp, [start]
    for state in reached:
        if mdp.is_terminal(state):
            if mdp.is_goal[state]:
                return False
        elif (action := policy.action(state)) == AT_RANDOM or len(reached) > MAX_TRAP_STATES:
            return False
        elif action >= 0:
            branches = range(mdp.branch_count(action))
            reached += {mdp.successor(state, action, each) for each in branches} - set(reached)
    return True
