"""What a comparison shows, in sentences."""

import math
from collections.abc import Iterator

from planner.mdp.policies.rollouts import chance_text
from planner.wording import approximately, cost_text, counted, no_plan_text
from rl.agents import is_informed
from rl.agents.belief import BeliefAgent
from rl.experiments.comparison_results import AgentRuns, Comparison
from rl.presentation.runs import NO_DOUBT, aliasing_text, guarantee_text
from rl.presentation.tables import rollouts_of


def findings(comparison: Comparison) -> Iterator[str]:
    if comparison.is_unsolvable:
        yield no_plan_text("unsolvable", comparison.explanation)
        return
    best = _of_chance(comparison) if comparison.has_chance else _of_planning(comparison)
    yield f"With nothing hidden, {best[0].lower()}{best[1:]}" if comparison.hide else best
    yield from _of_model(comparison)
    guarantees = (agent.runs[0].guarantee for agent in comparison.agents)
    yield from map(guarantee_text, filter(None, guarantees))
    first = comparison.agents[0]
    yield _of_agent(comparison, first)
    yield from _of_quickest(comparison)
    if comparison.hide and comparison.agents[1:]:
        yield from _of_best_agent(comparison)
    believes = any(agent.name == BeliefAgent.name for agent in comparison.agents)
    if believes and comparison.aliasing and not comparison.aliasing.is_ever_in_doubt:
        yield NO_DOUBT
    if comparison.hide:
        yield aliasing_text(comparison.hide, comparison.aliasing, comparison.exact_limit)


def _of_quickest(comparison: Comparison) -> Iterator[str]:
    """Names the fastest learner, but only if its interval lies below all the others'."""
    timed = [
        (until, agent)
        for agent in comparison.agents
        if (until := agent.summary.steps_to_optimal) and not is_informed(agent.name)
    ]
    for until, agent in timed:
        is_ahead = all(until.high < other.low for other, rival in timed if rival is not agent)
        if is_ahead and agent is not comparison.agents[0] and 0 < until.value < math.inf:
            yield f"{agent.name} got there soonest, after about {_steps(until.value)}."


def _of_best_agent(comparison: Comparison) -> Iterator[str]:
    best = max(
        comparison.agents,
        key=lambda each: (each.summary.success_rate.value, -each.summary.cost.value),
    )
    if math.isfinite(best.summary.cost.value):
        prospects = prospects_text(best.summary.success_rate.value, best.summary.cost.value)
        prospects += "" if best.summary.is_conclusive else ", both lower bounds"
        yield f"{best.name} did best: {prospects}."


def prospects_text(chance: float, cost: float | None) -> str:
    if cost is None:
        return "it never reaches the goal"
    return f"chance {approximately(chance)}, mean cost {approximately(cost)}"


def _of_model(comparison: Comparison) -> Iterator[str]:
    if comparison.model:
        found = next(iter(comparison.model.values()))
        if rollouts := rollouts_of(found):
            yield f"The learnt model's greedy policy has chance {chance_text(rollouts)}."
        elif found.cost is None:
            yield "The learnt model's greedy policy does not arrive."
        elif comparison.has_chance:
            prospects = prospects_text(found.chance or 0, found.cost)
            yield f"The learnt model's greedy policy has {prospects}."
        else:
            yield f"The learnt model's greedy policy arrives at a cost of {cost_text(found.cost)}."


def _steps(count: float) -> str:
    return counted(round(float(f"{count:.2g}")), "step")


def _of_planning(comparison: Comparison) -> str:
    found, optimum = comparison.planner, comparison.optimum
    least = f"The least cost is {'not known' if optimum is None else cost_text(optimum)}"
    work = counted(found.expanded, "expansion")
    if found.optimal:
        return f"{least}, which the planner proved in {work}."
    if found.cost is None:
        return f"{least}. The planner found no plan."
    return f"{least}. The planner found a plan of cost {cost_text(found.cost)} in {work}."


def _of_chance(comparison: Comparison) -> str:
    exact, replanner = comparison.exact, comparison.planner
    best = "The best policy is not known."
    if exact and exact.cost is not None:
        best = (
            f"The best policy arrives with chance {approximately(exact.success_rate)}, "
            f"at a mean cost of {approximately(exact.cost)}."
        )
    if rollouts := rollouts_of(replanner):
        return f"{best} Replanning's chance of arriving is {chance_text(rollouts)}."
    if replanner.chance is None:
        return best
    return f"{best} Replanning arrives with chance {approximately(replanner.chance)}."


def _of_agent(comparison: Comparison, agent: AgentRuns) -> str:
    figures, count = agent.summary, len(agent.runs)
    of_all = f"of {counted(count, 'run')}"
    most = max(run.steps for run in agent.runs)
    length = "at most " * any(run.steps < most for run in agent.runs) + counted(most, "step")
    within = f" of {length}" * (not is_informed(agent.name))
    if figures.optimal_share is None or figures.steps_to_optimal is None:
        solved = round(figures.solved_share * count)
        return f"{agent.name} reached the goal in {solved} {of_all}{within * (solved < count)}."
    cost = "the least cost" if comparison.model else "that cost"
    if comparison.hide:
        what = "came close to the best policy, which sees everything,"
    elif comparison.has_chance:
        what = "came close to the best policy"
    else:
        what = f"{'came close to' if agent.is_mixed else 'reached'} {cost}"
    until = figures.steps_to_optimal.value
    after = (
        f", after about {_steps(until)}"
        if math.isfinite(until) and not is_informed(agent.name)
        else within
    )
    return f"{agent.name} {what} in {round(figures.optimal_share * count)} {of_all}{after}."
