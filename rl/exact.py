"""The exact reference: all states enumerated, and solved by value iteration."""

from __future__ import annotations

import time
from array import array
from dataclasses import dataclass

from planner.errors import LimitReached, SettingError
from planner.grounding.grounder import ground
from planner.language.model import Step, Task
from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask
from rl.mdp import MDP
from rl.policies import plan_of_policy
from rl.settings import DEFAULT_STATE_LIMIT, Settings
from rl.value_iteration import ValueIteration


@dataclass(frozen=True)
class ExactSolution:
    """The best policy. `cost` and `plan` are None if the goal cannot be reached."""

    states: int
    dead_ends: int  # states from which the goal cannot be reached
    success_rate: float
    cost: int | float | None
    plan: tuple[Step, ...] | None
    start_value: float | None  # the best return under the reward; None for discounted costs
    backups: int
    seconds: float


def solve_exactly(
    task: Task,
    *,
    reward: str = "cost",
    gamma: float | None = None,
    state_limit: int = DEFAULT_STATE_LIMIT,
    budget: Budget | None = None,
) -> ExactSolution:
    """Raises `LimitReached` past the state limit. `reward` and `gamma` only set `start_value`."""
    settings = Settings(reward=reward, gamma=gamma)
    check_state_limit(state_limit)
    budget = budget or Budget()
    return solve_packed_exactly(
        PackedTask(ground(task, budget), budget), settings, state_limit, budget
    )


def check_state_limit(state_limit: int) -> None:
    if not 1 <= state_limit <= 10**9:
        raise SettingError(f"the state limit must be from 1 to 1,000,000,000, not {state_limit}")


def solve_packed_exactly(
    packed: PackedTask, settings: Settings, state_limit: int, budget: Budget
) -> ExactSolution:
    started = time.perf_counter()
    mdp = MDP(packed, budget)
    with budget.doing(lambda: f"value iteration: {mdp.state_count:,} states"):
        if not mdp.explore(state_limit):
            raise LimitReached(f"the task has more states than the limit of {state_limit:,}")
        solved = ValueIteration(mdp, packed.task.costs)
        plan = cost = None
        if solved.values[0] >= 0:
            operators = plan_of_policy(mdp, solved.policy, mdp.state_count)
            assert operators is not None
            plan, cost = packed.task.checked_plan(operators)
        if settings.reward == "goal":
            start_value: float | None = _discounted_goal(mdp, settings.discount)
        else:
            start_value = -cost if settings.gamma == 1 and cost is not None else None
    return ExactSolution(
        states=mdp.state_count,
        dead_ends=solved.dead_end_count(),
        success_rate=float(plan is not None),
        cost=cost,
        plan=plan,
        start_value=start_value,
        backups=solved.backups,
        seconds=time.perf_counter() - started,
    )


def _discounted_goal(mdp: MDP, gamma: float) -> float:
    """The reward of 1 comes with the last step of the shortest plan."""
    steps = ValueIteration(mdp, array("q", [1]) * len(mdp.task.costs)).values[0]
    return gamma ** (steps - 1) if steps > 0 else 0.0
