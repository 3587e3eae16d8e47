"""The cause of "no plan"."""

from planner.language.model import Task
from planner.runtime.budget import Budget
from planner.search.solution import Solution


def add_cause(solution: Solution, task: Task, budget: Budget) -> None:
    """If the solution says that there is no plan, puts the cause in its `explanation`."""
    if solution.status == "unsolvable":
        solution.explanation = why_no_plan(task, budget)


def why_no_plan(task: Task, budget: Budget) -> str:
    """For a task that is proved to have none. It takes a few seconds at most."""
    from planner.authoring.explaining.explanation import cause_of_no_plan

    return str(cause_of_no_plan(task, budget))
