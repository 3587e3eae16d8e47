"""`plan compare FILES`"""

from collections.abc import Iterator
from typing import Any

import click

import rl
from planner import Solution
from planner.cli import output
from planner.cli.learning_options import learning_options, run_json, settings_text
from planner.cli.task_input import limited, task_options, timed_load
from planner.runtime.budget import STOPS, stop_reason
from rl.settings import DEFAULT_SEEDS, DEFAULT_STATE_LIMIT

_HEADINGS = ("Method", "Cost", "Gap", "Work", "", "Time", "Result")
_ALIGNMENTS = "<>>><><"


@click.command(short_help="Compare the planner, the exact solution and learning.")
@click.option("--agents", default="q-learning", show_default=True, help="Separated by commas.")
@click.option("--seeds", default=DEFAULT_SEEDS, show_default=True, help="Runs for each agent.")
@click.option("--seed", default=0, show_default=True, help="The first run's seed.")
@learning_options
@click.option(
    "--state-limit",
    default=DEFAULT_STATE_LIMIT,
    show_default=True,
    help="The most states for the exact solution.",
)
@task_options
def compare(
    files: tuple[str, ...],
    time_limit: float | None,
    memory_limit: float | None,
    as_json: bool,
    agents: str,
    **choices: Any,
) -> int:
    """Solve the task in FILES by planning, by value iteration and by learning, in one table.

    Example: plan compare domains/monkey.strips --seeds 5
    """
    names = [name.strip() for name in agents.split(",")]
    with limited(time_limit, memory_limit) as budget:
        try:
            task, parse_seconds = timed_load(files, budget)
            comparison = rl.compare(task, agents=names, budget=budget, **choices)
        except STOPS as stop:
            if not as_json:
                raise
            stopped = rl.Comparison(
                Solution(explanation=stop_reason(stop)), None, stop_reason(stop), ()
            )
            output.print_json({"status": "limit", **_json(stopped, 0.0)})
            return output.LIMIT
    if as_json:
        output.print_json(_json(comparison, parse_seconds))
    else:
        table = _aligned([_HEADINGS, *_rows(comparison)])
        click.echo("\n".join([*_findings(comparison), "", *table, "", *_notes(comparison)]))
    return output.NO_PLAN if comparison.is_unsolvable else output.DONE


def _json(comparison: rl.Comparison, parse_seconds: float) -> dict[str, object]:
    exact = comparison.exact
    return {
        "planner": output.solution_json(comparison.planner, parse_seconds),
        "exact": exact and {**vars(exact), "plan": output.codes(exact.plan)},
        "exact_limit": comparison.exact_limit,
        "optimum": comparison.optimum,
        "agents": [
            {"name": agent.name, "given": agent.given, "runs": list(map(run_json, agent.runs))}
            for agent in comparison.agents
        ],
    }


def _findings(comparison: rl.Comparison) -> Iterator[str]:
    optimum = comparison.optimum
    if comparison.is_unsolvable:
        proved = comparison.planner.status == "unsolvable"
        why = comparison.planner.explanation if proved else "no reachable state satisfies the goal"
        yield output.sentence(f"No plan exists: {why}")
        return
    yield f"The least cost is {'not known' if optimum is None else output.cost_text(optimum)}."
    for agent in comparison.agents:
        arrived = sum(run.plan is not None for run in agent.runs)
        of_all = f"of {output.counted(len(agent.runs), 'run')}"
        if optimum is None:
            yield f"{agent.name} reached the goal in {arrived} {of_all}."
        else:
            best = sum(run.cost == optimum for run in agent.runs)
            dearer = f", and a dearer plan in {arrived - best}" if arrived > best else ""
            yield f"{agent.name} reached that cost in {best} {of_all}{dearer}."


def _rows(comparison: rl.Comparison) -> Iterator[tuple[str, ...]]:
    def row(
        method: str, cost: float | None, work: int, unit: str, seconds: float, result: str
    ) -> tuple[str, ...]:
        shown = output.cost_text(cost)
        gap = _gap(cost, comparison.optimum)
        return method, shown, gap, f"{work:,}", unit, output.duration(seconds), result

    def verdict(found: Solution | rl.Run) -> str:
        if found.optimal or comparison.optimum is None:
            return _proof(found.optimal)
        return (
            "cheapest, without a proof of its own" if found.cost == comparison.optimum else "dearer"
        )

    solution, exact = comparison.planner, comparison.exact
    result = {
        "solved": verdict(solution),
        "unsolvable": "no plan exists",
        "limit": f"failed: {solution.explanation}",
    }[solution.status]
    seconds = solution.seconds["search"]
    yield row("planner", solution.cost, solution.expanded, "expansions", seconds, result)
    if exact:
        result = "no plan exists" if exact.plan is None else _proof(True)
        yield row("value iteration", exact.cost, exact.backups, "backups", exact.seconds, result)
    else:
        yield "value iteration", "-", "-", "-", "", "-", f"failed: {comparison.exact_limit}"
    for agent in comparison.agents:
        for run in agent.runs:
            result = f"failed: {run.ended_because}" if run.plan is None else verdict(run)
            method = f"{agent.name}, seed {run.seed}"
            yield row(method, run.cost, run.steps, "steps", run.seconds, result)


def _proof(optimal: bool) -> str:
    return "proven cheapest" if optimal else "not proven cheapest"


def _gap(cost: float | None, optimum: float | None) -> str:
    if cost is None or optimum is None:
        return "-"
    if cost == optimum:
        return "0%"
    if not optimum:
        return f"+{cost}"
    percent = 100 * (cost - optimum) / optimum
    return f"+{percent:,.0f}%" if percent >= 10 else f"+{percent:.2g}%"


def _aligned(rows: list[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, _ALIGNMENTS, widths, strict=True)
        yield "  ".join(f"{cell:{align}{width}}" for cell, align, width in cells).rstrip()


def _notes(comparison: rl.Comparison) -> Iterator[str]:
    settings = comparison.agents[0].runs[0].settings
    if exact := comparison.exact:
        states, dead_ends = exact.states, exact.dead_ends
        yield (
            f"The MDP has {output.counted(states, 'state')}, with "
            f"{output.counted(dead_ends, 'dead end')}."
        )
        if settings.reward == "goal":
            yield f"Under this reward the start is worth exactly {exact.start_value:.6g}."
    yield "The planner and value iteration are given the model."
    for agent in comparison.agents:
        yield f"{agent.name} is given {agent.given}; {settings_text(settings)}."
