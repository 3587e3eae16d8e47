"""From a task to a checked plan."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from planner.grounding.grounder import ground
from planner.grounding.relevance import relevant_part
from planner.language.model import Task
from planner.runtime.budget import STOPS, Budget, stop_reason
from planner.search.search import Search
from planner.search.solution import Solution
from planner.search.strategy import Strategy
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace
from planner.wording import cost_text
lazy from planner.search.anytime import AnytimePortfolio

NO_GOAL_STATE = "no reachable state satisfies the goal"


def find_plan(task: Task, strategies: Sequence[Strategy], budget: Budget) -> Solution:
    """A task with chance is solved as its all-outcomes determinization."""
    return timed(
        Solution,
        lambda: prepared(task, budget),
        lambda packed: solve_packed(packed, strategies, budget),
    )


def plan_on(whole: PackedTask, strategies: Sequence[Strategy], budget: Budget) -> Solution:
    """Like `find_plan`, where the task is already packed for an MDP."""

    def pruned() -> PackedTask:
        relevant = relevant_part(whole.task, budget)
        return whole if relevant is whole.task else PackedTask(relevant, budget)

    return timed(Solution, pruned, lambda packed: solve_packed(packed, strategies, budget))


def timed[Kind: Solution](
    kind: type[Kind], prepare: Callable[[], PackedTask], solve: Callable[[PackedTask], Kind]
) -> Kind:
    """Adds the time of grounding, and gives a solution even if a limit ends that."""
    started = time.perf_counter()
    try:
        packed = prepare()
    except STOPS as stop:
        solution = kind.stopped(stop)
    else:
        solution = solve(packed)
    solution.seconds["ground"] = time.perf_counter() - started - solution.seconds["search"]
    return solution


def prepared(task: Task, budget: Budget) -> PackedTask:
    """Everything that comes before the search."""
    return PackedTask(relevant_part(ground(task, budget), budget), budget)


def obstacle(packed: PackedTask) -> str | None:
    """Why there is no plan, if that takes no search to tell."""
    if packed.task.impossible_goals:
        return f"the goal {packed.task.impossible_goals[0]} can never hold"
    return "some of the goals exclude each other" if packed.goal.is_impossible(0) else None


def solve_packed(
    packed: PackedTask,
    strategies: Sequence[Strategy],
    budget: Budget,
    on_plan: Callable[[Solution], None] | None = None,
) -> Solution:
    """Tries the strategies in turn. With `on_plan`, the anytime search runs instead."""
    if cause := obstacle(packed):
        return Solution("unsolvable", explanation=cause)
    attempt = _Attempt(packed, budget)
    if on_plan:
        attempt.improve(on_plan)
    else:
        for strategy in strategies:
            if attempt.run(strategy) or budget.is_out_of_time:
                break
    return attempt.solution


class _Attempt:
    """Runs strategies on one task, and gathers their results in one solution."""

    def __init__(self, packed: PackedTask, budget: Budget) -> None:
        self.solution = Solution()
        self._packed, self._budget = packed, budget
        self._started = time.perf_counter()
        self._checked: list[int] | None = None  # the operators of the solution's plan
        self._stop_reason: str | None = None
        self._earlier_counts: dict[str, int] = {}
        self._lower_bound = 0  # in cost units, since floats could make unequal costs equal

    def run(self, strategy: Strategy) -> bool:
        """Returns whether it finished."""
        self._earlier_counts = self.solution.expanded_by
        with (
            self._budget.stage(time_share=strategy.time_share, work_limit=strategy.work_limit),
            self._budget.watching(strategy.is_foreign),
        ):
            return self._run(str(strategy), strategy.build)

    def improve(self, on_plan: Callable[[Solution], None]) -> None:
        def report(search: Search) -> None:
            self._update_solution("anytime", search)
            on_plan(replace(self.solution, seconds=dict(self.solution.seconds)))

        try:
            self._run("anytime", lambda space: AnytimePortfolio(space, report))
        except KeyboardInterrupt as stop:
            if self.solution.plan is None:
                raise
            self._stop_reason, self.solution.stopped_by = stop_reason(stop), type(stop)
        if not self.solution.optimal:
            self.solution.explanation = self._stop_reason or self.solution.explanation

    def _run(self, name: str, build: Callable[[StateSpace], Search]) -> bool:
        try:
            search = build(StateSpace(self._packed, self._budget))
            try:
                with self._budget.doing(lambda: _progress(name, search)):
                    if search.run() is None:
                        self.solution.status = "unsolvable"
                        self.solution.explanation = NO_GOAL_STATE
            finally:
                self._update_solution(name, search)
        except STOPS as stop:
            self._stop_reason, self.solution.stopped_by = stop_reason(stop), type(stop)
            if self.solution.plan is None:
                self.solution.explanation = self._stop_reason
            return False
        return True

    def _update_solution(self, name: str, search: Search) -> None:
        task, solution = self._packed.task, self.solution
        solution.expanded_by = counts = dict(self._earlier_counts)
        for member, count in search.expanded_by(name).items():
            counts[member] = counts.pop(member, 0) + count
        solution.used_heuristic |= search.uses_heuristic
        solution.expanded = sum(solution.expanded_by.values())
        solution.search = next(reversed(solution.expanded_by), None)
        solution.seconds["search"] = time.perf_counter() - self._started
        self._lower_bound = max(self._lower_bound, search.lower_bound)
        solution.lower_bound = task.true_cost(self._lower_bound)
        if search.plan is not None and search.plan is not self._checked:
            solution.plan, solution.cost = task.checked_plan(search.plan, self._budget)
            solution.status, solution.explanation, self._checked = "solved", None, search.plan
        if self._checked is not None:
            solution.optimal = task.cost_of(self._checked) == self._lower_bound


def _progress(name: str, search: Search) -> str:
    task = search.space.task
    parts = [f"{name}: {search.expanded:,} states expanded"]
    if search.lower_bound:
        parts.append(f"cost at least {cost_text(task.true_cost(search.lower_bound))}")
    if search.plan is not None:
        parts.append(f"best so far {cost_text(task.true_cost(task.cost_of(search.plan)))}")
    return ", ".join(parts)
