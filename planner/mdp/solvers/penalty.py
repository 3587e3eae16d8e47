"""The default penalty for failing: enough for the best policy to earn most, and not much more.

A larger one only slows an agent down, since its values must sink that far in a trap.
"""

from contextlib import suppress
from functools import cached_property
from math import inf
from typing import NamedTuple

lazy import numpy as np

from planner.mdp.bridge import MDP
from planner.mdp.dijkstra import WorstCaseDijkstra
from planner.mdp.objective import REACH_GOAL
from planner.mdp.rewards import MAX_PLAN_LENGTH, Rewards, penalty_of
from planner.mdp.settings import state_limit_for
from planner.runtime.budget import STOPS, Budget
from planner.search.solving import plan_on
from planner.search.strategy import FAST, OPTIMAL, SEARCHES
from planner.states.packed_task import PackedTask
lazy from planner.mdp.solvers import least_penalty
lazy from planner.mdp.transitions import Transitions, transitions_of

MARGIN = 2  # times the least penalty that would do
_MIN_ROUGH_STEPS = 50
_ROUGH_PLANS, _ROUGH_CHANCE_PLANS = 10, 100  # the rough penalty, in plan lengths
_MAX_ROUGH_PLANS = 10**6
_BRIEF_WORK = 100_000_000  # about a fifth of a second
_STAGES = (
    OPTIMAL._replace(work_limit=_BRIEF_WORK),
    FAST._replace(work_limit=5 * _BRIEF_WORK),
    SEARCHES["ucs"]._replace(work_limit=10 * _BRIEF_WORK),  # for where estimates only mislead
)
_TIME_SHARE = 1 / 4  # of a time limit, for each part of the work


class _PlanSize(NamedTuple):
    length: int
    cost: float  # no less than an agent pays, with the charges for free steps


class DefaultPenalty:
    """Twice the least penalty that would do, or a rough one if a limit prevents finding that."""

    def __init__(self, packed: PackedTask, budget: Budget, state_limit: int | None = None) -> None:
        self._packed, self._budget = packed, budget
        self._has_chance = packed.task.lifted.has_chance
        self._state_limit = state_limit_for(self._has_chance, state_limit)

    @cached_property
    def amount(self) -> float:
        return float(f"{self._unrounded():g}")  # as it is printed, so that a user can repeat a run

    @cached_property
    def may_have_dead_ends(self) -> bool:
        with suppress(*STOPS):
            if self._mdp and not self._has_chance:
                return WorstCaseDijkstra(self._mdp).dead_end_count() > 0
            if self._graph:
                return bool(np.isinf(self._graph.steps_to(self._graph.goals, self._budget)).any())
        return True

    def _unrounded(self) -> float:
        return MARGIN * self._least() or self._rough()

    def _least(self) -> float:
        """The least penalty that would do. It is 0 if that is unknown, or any would."""
        if not self.may_have_dead_ends:
            return 0.0
        if not self._has_chance:
            return self._plan.cost
        with suppress(*STOPS), self._budget.stage(time_share=_TIME_SHARE):
            if self._mdp and self._graph:
                operators = np.asarray(self._mdp.operators)[: self._mdp.action_count]
                rewards = np.asarray(self._rewards.of_operator)[operators]
                return least_penalty.least_penalty(self._graph, rewards, self._budget)
        return 0.0

    def _rough(self) -> float:
        """The most expensive step times many plan lengths; more if an outcome is rare."""
        task, plans = self._packed.task, float(_ROUGH_PLANS)
        if self._has_chance:
            rarest = min(filter(None, task.probabilities), default=1.0)
            plans = max(_ROUGH_CHANCE_PLANS, min(_ROUGH_PLANS / rarest, _MAX_ROUGH_PLANS))
        return penalty_of(task, max(_MIN_ROUGH_STEPS, round(plans * self._plan.length)))

    @cached_property
    def _plan(self) -> _PlanSize:
        """With chance, of a plan for the determinization. Zeros if there is no plan."""
        with self._budget.stage(time_share=_TIME_SHARE):
            found = plan_on(self._packed, _STAGES, self._budget)
        if found.status == "limit":
            return _PlanSize(MAX_PLAN_LENGTH, penalty_of(self._packed.task, MAX_PLAN_LENGTH))
        length = len(found.plan or ())
        return _PlanSize(length, (found.cost or 0) + length * self._rewards.charge)

    @cached_property
    def _rewards(self) -> Rewards:
        return Rewards(self._packed.task, REACH_GOAL, 0.0)

    @cached_property
    def _mdp(self) -> MDP | None:
        """Fully explored, or None at a limit. Brief without chance, where a plan will do."""
        work = inf if self._has_chance else _BRIEF_WORK
        with suppress(*STOPS), self._budget.stage(time_share=_TIME_SHARE, work_limit=work):
            mdp = MDP(self._packed, self._budget)
            mdp.explore_all(self._state_limit)
            return mdp
        return None

    @cached_property
    def _graph(self) -> Transitions | None:
        return transitions_of(self._mdp) if self._mdp else None
