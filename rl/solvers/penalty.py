"""The default penalty for failing: enough for the best policy to earn most, and not much more.

A larger one is no safer. It only slows down an agent, whose values must sink that far in a trap.
"""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from planner.errors import LimitReached
from planner.runtime.budget import Budget
from planner.search.solving import plan_on
from planner.search.strategy import FAST, OPTIMAL
from planner.states.packed_task import PackedTask
from rl.bridge.mdp import MDP
from rl.bridge.rewards import Rewards, penalty_of
from rl.settings import DEFAULT_STATE_LIMIT, state_limit_for

if TYPE_CHECKING:
    from rl.solvers.policy_iteration import Transitions

MARGIN = 2  # times the least penalty that would do
PLAN_MARGIN = 100  # times a plan's cost, with chance: a risk of 1% then costs as much as the plan
_STAGES = OPTIMAL._replace(work_limit=100_000_000), FAST._replace(work_limit=1_000_000_000)


def default_penalty(packed: PackedTask, budget: Budget, state_limit: int | None = None) -> float:
    return DefaultPenalty(packed, budget, state_limit).amount


class DefaultPenalty:
    """Works out only what it is asked for, and that once."""

    def __init__(self, packed: PackedTask, budget: Budget, state_limit: int | None = None) -> None:
        self._packed, self._budget = packed, budget
        self._has_chance = packed.task.lifted.has_chance
        self._state_limit = state_limit_for(self._has_chance, state_limit)

    @cached_property
    def amount(self) -> float:
        if not self._has_chance:  # the least penalty is the cheapest plan's cost
            return MARGIN * self._plan_cost()
        return MARGIN * self._least() or PLAN_MARGIN * self._plan_cost()

    def _least(self) -> float:
        """Or 0 if it is not known, or not needed."""
        import numpy as np

        from rl.solvers.least_penalty import has_dead_ends, least_penalty
        from rl.solvers.policy_iteration import transitions_of

        mdp = MDP(self._packed, self._budget)
        with suppress(LimitReached), self._budget.stage(time_share=1 / 3):
            mdp.explore_all(self._state_limit)
            graph: Transitions = transitions_of(mdp)
            if has_dead_ends(graph):
                rewards = np.asarray(Rewards(mdp.task, "cost", 0).of_operator)
                operators = np.asarray(mdp.operators)[: mdp.action_count]
                return least_penalty(graph, rewards[operators], self._budget)
        return 0.0

    def _plan_cost(self) -> float:
        """What an agent would pay for a plan, if need be with outcomes of its choice."""
        task = self._packed.task
        with self._budget.stage(time_share=1 / 3):
            found = plan_on(self._packed, _STAGES, self._budget)
        if found.status == "limit":  # a plan may be as long as there are states
            return penalty_of(task, DEFAULT_STATE_LIMIT)
        if not found.plan or found.cost is None:
            return penalty_of(task, 1)
        return found.cost + len(found.plan) * Rewards(task, "cost", 0).charge
