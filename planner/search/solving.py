"""From a task to a checked plan."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from planner.errors import SettingError
from planner.grounding.grounder import ground
from planner.grounding.relevance import relevant_part
from planner.language.model import Step, Task, check_task, codes
from planner.runtime.budget import STOPS, Budget, stop_reason
from planner.search.strategy import Strategy, stages
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace


@dataclass
class Solution:
    """What the planner found. Without a plan, `explanation` says why."""

    status: Literal["solved", "unsolvable", "limit"] = "limit"
    plan: tuple[Step, ...] | None = None
    cost: int | float | None = None
    optimal: bool = False  # the plan is proven cheapest
    lower_bound: int | float = 0  # no plan costs less
    expanded: int = 0
    search: str | None = None  # the last one that ran
    expanded_by: dict[str, int] = field(default_factory=dict)  # each one that ran
    seconds: dict[str, float] = field(default_factory=lambda: {"ground": 0.0, "search": 0.0})
    explanation: str | None = None

    @property
    def chance(self) -> float | None:
        """Of reaching the goal, if that is known."""
        return None if self.status == "limit" else float(self.status == "solved")

    @property
    def given(self) -> str:
        """What the method knew, for a comparison."""
        is_guided = any(" with " in name and "blind" not in name for name in self.expanded_by)
        return "model, heuristic" if is_guided else "model"

    def as_json(self, parse_seconds: float = 0.0) -> dict[str, object]:
        seconds = {"parse": parse_seconds, **self.seconds}
        return {**vars(self), "plan": codes(self.plan), "seconds": seconds}


def solve(
    task: Task,
    *,
    optimal: bool = False,
    fast: bool = False,
    search: str | None = None,
    heuristic: str | None = None,
    weight: float | None = None,
    budget: Budget | None = None,
) -> Solution:
    """Finds a plan: a cheapest one if `optimal`, any one quickly if `fast`.

    By default it tries the first for a bounded amount of work, and then the second. `search`,
    `heuristic` and `weight` choose one search instead.
    """
    strategies = stages(optimal, fast, search, heuristic, weight)
    check_task(task)
    if task.has_chance:
        raise SettingError("with chance the answer is a policy, not a plan: call `rl.solve`")
    budget = budget or Budget()
    started = time.perf_counter()
    try:
        packed = prepared(task, budget)
    except STOPS as stop:
        solution = Solution(explanation=stop_reason(stop))
    else:
        if optimal and not strategies[0].is_optimal(packed.task.has_equal_costs):
            raise SettingError("bfs cannot prove a plan cheapest when costs differ: use ucs")
        solution = solve_packed(packed, strategies, budget)
    solution.seconds["ground"] = time.perf_counter() - started - solution.seconds["search"]
    return solution


def prepared(task: Task, budget: Budget) -> PackedTask:
    """Everything that comes before the search."""
    return PackedTask(relevant_part(ground(task, budget), budget), budget)


def solve_packed(packed: PackedTask, strategies: Sequence[Strategy], budget: Budget) -> Solution:
    if packed.task.impossible_goals:
        goal = packed.task.impossible_goals[0]
        return Solution("unsolvable", explanation=f"the goal {goal} can never hold")
    if packed.goal.is_impossible(0):
        return Solution("unsolvable", explanation="some of the goals exclude each other")
    started = time.perf_counter()
    attempt = _Attempt(packed)
    for strategy in strategies:
        try:
            with budget.stage(time_share=strategy.time_share, work_limit=strategy.work_limit):
                attempt.run(strategy, budget)
            break
        except STOPS as stop:
            attempt.solution.explanation = stop_reason(stop)
        if budget.is_out_of_time:
            break
    attempt.solution.seconds["search"] = time.perf_counter() - started
    return attempt.solution


class _Attempt:
    """Adds up what the stages find out."""

    def __init__(self, packed: PackedTask) -> None:
        self.solution = Solution()
        self._packed = packed
        self._lower_bound = 0  # in cost units, since floats could make unequal costs equal

    def run(self, strategy: Strategy, budget: Budget) -> None:
        task, solution = self._packed.task, self.solution
        solution.search = str(strategy)
        search = strategy.build(StateSpace(self._packed, budget))
        try:
            with budget.doing(lambda: f"{strategy}: {search.expanded:,} states expanded"):
                operators = search.run()
        finally:
            self._lower_bound = max(self._lower_bound, search.lower_bound)
            solution.lower_bound = task.true_cost(self._lower_bound)
            solution.expanded += search.expanded
            solution.expanded_by[solution.search] = search.expanded
        if operators is None:
            solution.status = "unsolvable"
            solution.explanation = "no reachable state satisfies the goal"
            return
        solution.plan, solution.cost = task.checked_plan(operators)
        solution.optimal = task.cost_of(operators) == self._lower_bound
        solution.status, solution.explanation = "solved", None
