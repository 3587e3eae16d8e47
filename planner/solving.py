"""`planner.solve`: a plan for a task without chance, a policy for one with it, or why not."""

from collections.abc import Callable

from planner.errors import SettingError
from planner.language.model import Task, check_task
from planner.runtime.arguments import check_flag, real_number
from planner.runtime.budget import Budget, checked_budget
from planner.search.solution import Solution
from planner.search.solving import prepared, solve_packed, timed
from planner.search.strategy import HeuristicChoice, SearchChoice, Strategy, stages
from planner.states.packed_task import PackedTask
lazy from planner.authoring.explaining.explanation import cause_of_no_plan
lazy from planner.mdp.settings import SolverName
lazy from planner.mdp.solvers.planning import find_policy

type PlanListener = Callable[[Solution], None]


def solve(
    task: Task,
    *,
    optimal: bool = False,
    fast: bool = False,
    anytime: bool = False,
    on_plan: PlanListener | None = None,
    search: SearchChoice | None = None,
    heuristic: HeuristicChoice | None = None,
    weight: float | None = None,
    method: SolverName | None = None,
    state_limit: int | None = None,
    policy_limit: int | None = None,
    explain: bool = True,
    budget: Budget | None = None,
) -> Solution:
    """Finds a plan: a cheapest one if `optimal`, any one quickly if `fast`.

    By default it tries the first for a bounded amount of work, and then the second. `search`,
    `heuristic` and `weight` choose one search instead, by names or by classes of the caller's.
    `anytime` improves a quick plan until it is proven cheapest or a limit is reached, and passes
    each one to `on_plan`.

    With chance it finds a policy, and returns a `PolicySolution`. `method` chooses the solver:
    `optimal` means "exact", and `fast` means "lrtdp". At most `state_limit` states are solved
    exactly, and at most `policy_limit` are listed.

    If the goal cannot be reached, it goes on to look for the cause, unless `explain` is false.
    """
    check_task(task)
    flags = {"optimal": optimal, "fast": fast, "anytime": anytime, "explain": explain}
    for name, flag in flags.items():
        check_flag(name, flag)
    if on_plan is not None and not callable(on_plan):
        raise SettingError(f"on_plan must be a function, not {type(on_plan).__name__}")
    weight = None if weight is None else real_number("the weight", weight)
    budget = checked_budget(budget)

    solution: Solution
    if task.has_chance:
        _refuse("without chance", anytime=anytime or None, search=search, weight=weight)
        method = _chosen_method(method, optimal, fast)
        solution = find_policy(task, method, heuristic, state_limit, policy_limit, budget)
    else:
        _refuse("with chance", method=method, state_limit=state_limit, policy_limit=policy_limit)
        strategies = stages(optimal, fast, search, heuristic, weight)
        if anytime and (optimal or fast or search or heuristic or weight is not None):
            raise SettingError("anytime chooses its own searches: leave out the other choices")
        listener = (on_plan or (lambda _: None)) if anytime else None
        solution = _find_plan(task, strategies, optimal, listener, budget)
    if explain:
        add_cause(solution, task, budget)
    return solution


def add_cause(solution: Solution, task: Task, budget: Budget) -> None:
    """If the solution says that there is no plan, puts the cause in its `explanation`."""
    if solution.status == "unsolvable":
        solution.explanation = str(cause_of_no_plan(task, budget))


def _refuse(kind_of_task: str, **options: object) -> None:
    """The message serves both Python and the command line."""
    for name, value in options.items():
        if value is not None:
            option = f"--{name.replace('_', '-')}"
            raise SettingError(f"{option} (in Python `{name}`) is only for tasks {kind_of_task}")


def _chosen_method(method: SolverName | None, optimal: bool, fast: bool) -> SolverName | None:
    if optimal and fast:
        raise SettingError("the options ask for both exact and lrtdp")
    implied: SolverName | None = "exact" if optimal else "lrtdp" if fast else None
    if implied and method not in (None, implied):
        raise SettingError(f"the options ask for both {implied} and {method}")
    return implied or method


def _find_plan(
    task: Task,
    strategies: list[Strategy],
    optimal: bool,
    on_plan: PlanListener | None,
    budget: Budget,
) -> Solution:
    def search(packed: PackedTask) -> Solution:
        if optimal and not strategies[0].is_optimal(packed.task.has_equal_costs):
            raise SettingError("bfs cannot prove a plan cheapest when costs differ: use ucs")
        return solve_packed(packed, strategies, budget, on_plan)

    return timed(Solution, lambda: prepared(task, budget), search)
