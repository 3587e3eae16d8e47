"""`rl.solve`: `planner.solve`'s policy, also for a task without chance."""

from planner.language.model import Task, check_task
from planner.mdp.settings import DEFAULT_POLICY_LIMIT, SolverName
from planner.mdp.solutions import PolicySolution
from planner.mdp.solvers.planning import find_policy
from planner.runtime.arguments import check_flag
from planner.runtime.budget import Budget, checked_budget
from planner.solving import add_cause


def solve(
    task: Task,
    *,
    method: SolverName | None = None,
    heuristic: str | None = None,
    state_limit: int | None = None,
    policy_limit: int = DEFAULT_POLICY_LIMIT,
    explain: bool = True,
    budget: Budget | None = None,
) -> PolicySolution:
    """The options are those of `planner.solve`."""
    check_task(task)
    check_flag("explain", explain)
    budget = checked_budget(budget)
    solution = find_policy(task, method, heuristic, state_limit, policy_limit, budget)
    if explain:
        add_cause(solution, task, budget)
    return solution
