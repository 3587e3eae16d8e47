"""How good a policy is: exactly, or by rollouts if it reaches too many states."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from planner.runtime.stack import Stack
from rl.bridge.random_numbers import RandomNumbers
from rl.policies.chain import Chain, roll_out
from rl.policies.policy import Policy

ROLLOUTS = 1000
ROLLOUT_CAP = 2000  # steps
DIGITS = 12  # that a linear solver gets right

Method = Literal["exact", "rollouts"]


@dataclass(frozen=True)
class Evaluation:
    success_rate: float
    cost: int | float | None  # the mean, given success
    spent: float  # the mean cost until it has arrived, or no longer can
    method: Method = "exact"
    operators: list[int] | None = None  # of one likely run that arrives

    def expected_return(self, penalty: float) -> float:
        return -self.spent - (1 - self.success_rate) * penalty


FAILURE = Evaluation(0.0, None, 0.0)


def rounded(value: float) -> int | float:
    value = float(f"{value:.{DIGITS}g}")
    return int(value) if value.is_integer() and abs(value) < 2**63 else value


def evaluate_chain(chain: Chain, with_run: bool, is_extreme: bool = False) -> Evaluation:
    from rl.policies.chain_values import Edges  # SciPy takes long to import

    edges = Edges(chain)
    chance, cost, spent = edges.values(is_extreme)
    if cost is None:
        return FAILURE
    run = edges.likeliest_run() if with_run else None
    return Evaluation(float(rounded(chance)), rounded(cost), spent, operators=run)


def evaluate(
    policy: Policy,
    state_limit: int,
    with_run: bool = True,
    of_chain: Callable[[Chain, bool], Evaluation] = evaluate_chain,
) -> Evaluation:
    chain = Chain(policy, state_limit)
    return of_chain(chain, with_run) if chain.is_complete else sample(policy)


def sample(policy: Policy, rollouts: int = ROLLOUTS) -> Evaluation:
    task, random, taken = policy.mdp.task, RandomNumbers(0), Stack(policy.mdp.budget)
    arrivals: list[list[int]] = []
    spent, paid = 0.0, 0.0
    for _ in range(rollouts):
        has_arrived = roll_out(policy, random, ROLLOUT_CAP, taken)
        is_cut = taken.count >= ROLLOUT_CAP
        if is_cut and not has_arrived:
            continue
        operators = taken.to_list()
        units = task.cost_of(operators) + policy.total_delay
        if has_arrived:
            arrivals.append(operators)
            paid += units
        if not is_cut:
            spent += units
    unit = float(task.cost_unit)
    cost = paid * unit / len(arrivals) if arrivals else None
    return Evaluation(
        success_rate=len(arrivals) / rollouts,
        cost=None if cost is None else rounded(cost),
        spent=spent * unit / rollouts,
        method="rollouts",
        operators=min(arrivals, key=len, default=None),
    )
