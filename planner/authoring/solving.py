"""The planner, with a cause for every "no plan"."""

from collections.abc import Callable

from planner.errors import SettingError
from planner.language.model import Task, check_task
from planner.runtime.budget import Budget
from planner.search.solution import Solution
from planner.search.solving import prepared, solve_packed, timed
from planner.search.strategy import HeuristicChoice, SearchChoice, stages
from planner.states.packed_task import PackedTask


def solve(
    task: Task,
    *,
    optimal: bool = False,
    fast: bool = False,
    anytime: bool = False,
    on_plan: Callable[[Solution], None] | None = None,
    search: SearchChoice | None = None,
    heuristic: HeuristicChoice | None = None,
    weight: float | None = None,
    explain: bool = True,
    budget: Budget | None = None,
) -> Solution:
    """Finds a plan: a cheapest one if `optimal`, any one quickly if `fast`.

    By default it tries the first for a bounded amount of work, and then the second. `search`,
    `heuristic` and `weight` choose one search instead, by names or by classes of the caller's.
    `anytime` improves a quick plan until it is proven cheapest or a limit is reached, and passes
    each one to `on_plan`. If there is no plan, it goes on to look for the cause, unless `explain`
    is false.
    """
    strategies = stages(optimal, fast, search, heuristic, weight)
    if anytime and (optimal or fast or search or heuristic or weight is not None):
        raise SettingError("anytime chooses its own searches: leave out the other choices")
    check_task(task)
    if task.has_chance:
        raise SettingError("with chance the answer is a policy, not a plan: call `rl.solve`")
    budget = budget or Budget()
    report = (on_plan or (lambda _: None)) if anytime else None

    def run(packed: PackedTask) -> Solution:
        if optimal and not strategies[0].is_optimal(packed.task.has_equal_costs):
            raise SettingError("bfs cannot prove a plan cheapest when costs differ: use ucs")
        return solve_packed(packed, strategies, budget, report)

    solution = timed(Solution, lambda: prepared(task, budget), run)
    if explain:
        add_cause(solution, task, budget)
    return solution


def add_cause(solution: Solution, task: Task, budget: Budget) -> None:
    """If the solution says that there is no plan, puts the cause in its `explanation`."""
    if solution.status == "unsolvable":
        solution.explanation = why_no_plan(task, budget)


def why_no_plan(task: Task, budget: Budget) -> str:
    """For a task that is proved to have none. It takes a few seconds at most."""
    from planner.authoring.explaining.explanation import cause_of_no_plan

    return str(cause_of_no_plan(task, budget))
