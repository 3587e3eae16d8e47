"""`plan FILES --all` and `--plans K`"""

from planner import Budget, Change, Task
from planner.authoring.listing.plans import Plans
from planner.cli import output
from planner.cli.extras import traced
from planner.presentation.authoring import list_plans
from planner.results import json_of


def print_plans(
    found: Plans, only_optimal: bool, task: Task | None, as_json: bool, budget: Budget
) -> None:
    """With their `task`, each step has its changes."""
    traces: list[list[Change] | None] = [None] * len(found.plans)
    for at, plan in enumerate(found.plans):
        traces[at] = traced(task, plan.steps, budget) if task else None
        if traces[at] is None:
            break
    if as_json:
        output.print_json(found.as_json() | ({"traces": json_of(traces)} if task else {}))
    else:
        output.print_blocks(list_plans(found, only_optimal, traces))
