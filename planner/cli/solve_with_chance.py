"""`plan FILES` on a task with chance, where the answer is a policy."""

from typing import Any

import click

import rl
from planner import Budget, SettingError, Solution, Task
from planner.authoring.replaying.tracing import Change
from planner.cli import output
from planner.mdp.policies import rows
from planner.wording import sentence


def find_policy(task: Task, budget: Budget, choices: dict[str, Any]) -> rl.PolicySolution:
    if choices["search"] or choices["weight"] is not None:
        raise SettingError("with chance there is no search to choose: use --method or --heuristic")
    asked = [("exact", choices["optimal"]), ("lrtdp", choices["fast"]), (choices["method"], True)]
    methods: set[Any] = {method for method, is_asked in asked if method and is_asked}
    if len(methods) > 1:
        raise SettingError(f"the options ask for both {' and '.join(sorted(methods))}")
    limits = {name: choices[name] for name in ("state_limit", "policy_limit")}
    return rl.solve(
        task,
        method=next(iter(methods), None),
        heuristic=choices["heuristic"],
        budget=budget,
        **{name: limit for name, limit in limits.items() if limit is not None},
    )


def print_policy(solution: Solution, changes: list[Change] | None = None) -> None:
    assert isinstance(solution, rl.PolicySolution)
    click.echo(f"Policy: {solution.gist()}")
    output.print_choices(*rows.choices(solution.policy or []))
    if not solution.policy_is_whole:
        click.echo("  It reaches more states: raise --policy-limit.")
    way = (
        "The shortest rollout that arrived"
        if solution.rollouts
        else "Its likeliest way to the goal"
    )
    click.echo(f"{way}:")
    output.print_steps(solution.plan or (), changes)
    for method, reason in solution.given_up.items():
        click.echo(sentence(f"The method {method} gave up: {reason}"))
    if solution.explanation:
        click.echo(sentence(f"It may be poor, since {solution.explanation}"))
