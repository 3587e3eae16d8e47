"""A comparison's tables, for the terminal and for the page."""

import math
from collections.abc import Iterator

from planner.mdp.policies.rollouts import Rollouts, chance_text
from planner.mdp.solutions import PolicyResult
from planner.presentation.blocks import Table
from planner.search.solution import Result, Solution
from planner.wording import approximately, cost_text, counted, duration
from rl.experiments.baselines import given_to_planner
from rl.experiments.comparison_results import AgentRuns, Comparison
from rl.presentation.estimates import interval, short
from rl.presentation.runs import given_text

type Row = tuple[str, ...]


def results_table(comparison: Comparison) -> Table:
    headings = ("Method", "Solved", "Chance", "Cost", "Gap", "Work", "Time", "Given")
    rows = list(_solver_rows(comparison))
    rows += [_agent_row(comparison, agent) for agent in comparison.agents]
    return Table(headings, [(*row[:-1], given_text(row[-1])) for row in rows], "<>>>><><")


def learning_table(comparison: Comparison) -> Table:
    optimal = "Near optimal" if comparison.is_uncertain else "Optimal"
    final = "Final return" if comparison.hide else "Greedy return"
    headings = ("Agent", optimal, "After steps", "Regret", "Training return", final)
    return Table(headings, [_learning_row(agent) for agent in comparison.agents], "<>>>>>")


def _learning_row(agent: AgentRuns) -> Row:
    figures = agent.summary
    means = (figures.regret, figures.training_return, figures.greedy_return)
    return (
        agent.name,
        _share_of_runs(agent, figures.optimal_share),
        interval(figures.steps_to_optimal, short, "never"),
        *(interval(each, short) for each in means),
    )


def _share_of_runs(agent: AgentRuns, share: float | None) -> str:
    return "-" if share is None else f"{round(share * len(agent.runs))}/{len(agent.runs)}"


def rollouts_of(found: Result) -> Rollouts | None:
    return found.rollouts if isinstance(found, PolicyResult) else None


def _solver_rows(comparison: Comparison) -> Iterator[Row]:
    sight = ", all facts" if comparison.hide else ""

    def row(name: str, found: Result, work: str, seconds: float, given: str) -> Row:
        chance, cost, rollouts = found.chance, found.cost, rollouts_of(found)
        unsolved = "unknown" if rollouts and not rollouts.is_conclusive else "no"
        is_mean = comparison.has_chance and cost is not None
        return (
            *(name, unsolved if cost is None else "yes"),
            chance_text(rollouts) if rollouts else "-" if chance is None else approximately(chance),
            approximately(cost or 0) if is_mean else cost_text(cost),
            *(_gap(comparison, chance or 0, cost), work, duration(seconds), given + sight),
        )

    def planned(name: str, found: Solution, unit: str, given: str | None = None) -> Row:
        work, seconds = counted(found.expanded, unit), found.seconds["search"]
        return row(name, found, work, seconds, given or given_to_planner(found))

    yield planned(comparison.planner_name, comparison.planner, "expansion")
    if comparison.lrtdp:
        yield planned("lrtdp", comparison.lrtdp, "state")
    if exact := comparison.exact:
        yield row("exact", exact, counted(exact.backups, "backup"), exact.seconds, "model")
    else:
        yield "exact", "no", "-", "-", "-", "-", "-", "model" + sight
    for name, found in comparison.model.items():
        yield planned(name, found, "expansion", comparison.model_given)


def _agent_row(comparison: Comparison, agent: AgentRuns) -> Row:
    figures, count = agent.summary, len(agent.runs)
    cost = figures.cost.value if math.isfinite(figures.cost.value) else None
    work = counted(*sorted(run.work for run in agent.runs)[count // 2])
    return (
        *(agent.name, _share_of_runs(agent, figures.solved_share)),
        _agent_chance(agent),
        interval(figures.cost, approximately, "failed" if figures.is_conclusive else "unknown"),
        _gap(comparison, figures.success_rate.value, cost),
        *(work, duration(figures.seconds.value), agent.given),
    )


def _agent_chance(agent: AgentRuns) -> str:
    chance = agent.summary.success_rate
    if agent.summary.is_conclusive:
        return interval(chance, approximately)
    return f"at least {approximately(chance.value, 2)}" if chance.value else "unknown"


def _gap(comparison: Comparison, chance: float, cost: float | None) -> str:
    """How far the cost is above the optimum. That means nothing if the chance is lower."""
    optimum = comparison.optimum
    best_chance = comparison.exact.success_rate if comparison.exact else 1
    if cost is None or optimum is None or chance < best_chance - 1e-9:
        return "-"
    if math.isclose(cost, optimum, rel_tol=1e-11):
        return "0%"
    return f"+{approximately(100 * (cost / optimum - 1), 2)}%" if optimum else f"+{cost:.4g}"
