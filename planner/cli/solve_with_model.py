"""`plan FILES --model FILE.npz`"""

from typing import Any

import click

import rl
from planner import Budget, Solution, Task
from planner.cli.options import (
    given_options,
)
from planner.mdp.solvers.planning import DEFAULT_POLICY_LIMIT


def solve_guided(task: Task, model: str, budget: Budget, choices: dict[str, Any]) -> Solution:
    policy_limit = choices.pop("policy_limit") if task.has_chance else None
    for option in given_options(choices):
        if (option, choices["search"]) != ("--search", "gbfs"):
            raise click.UsageError(
                f"--model takes no {option}: it is the only guide of greedy "
                "search, and proves no plan cheapest."
            )
    return rl.solve_with_model(
        task,
        model,
        search=True if choices["search"] else None,
        policy_limit=DEFAULT_POLICY_LIMIT if policy_limit is None else policy_limit,
        budget=budget,
    )
