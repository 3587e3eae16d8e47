"""`plan FILES --anytime`"""

import time
from collections.abc import Callable
from pathlib import Path

import planner
from planner.cli.progress import announce
from planner.runtime.saving import save
from planner.wording import duration, plan_summary


def plan_keeper(
    task: planner.Task, budget: planner.Budget, plan_file: Path | None
) -> Callable[[planner.Solution], None]:
    """Saves and announces each better plan."""

    def keep(solution: planner.Solution) -> None:
        steps = solution.plan or ()
        if plan_file:
            save(plan_file, planner.plan_text(task, steps).encode(errors="replace"))
        after = duration(time.perf_counter() - budget.started)
        announce(f"After {after}: {plan_summary(len(steps), solution.cost)}")

    return keep
