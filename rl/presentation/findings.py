"""What a comparison shows, in sentences."""

import math
from collections.abc import Iterator, Sequence

from planner.mdp.policies.rollouts import chance_text
from planner.wording import approximately, cost_text, counted, no_plan_text
from rl.experiments.comparison_results import AgentRuns, Comparison
from rl.presentation.runs import NO_DOUBT, aliasing_text, guarantee_text
from rl.presentation.tables import rollouts_of


def findings(comparison: Comparison) -> Iterator[str]:
    if comparison.is_unsolvable:
        yield no_plan_text("unsolvable", comparison.explanation)
        return
    best = _of_chance(comparison) if comparison.has_chance else _of_planning(comparison)
    yield f"With nothing hidden, {best[0].lower()}{best[1:]}" if comparison.hide else best
    if comparison.model:
        yield f"The learnt model's greedy policy {_of_model(comparison)}."
    guarantees = (agent.runs[0].guarantee for agent in comparison.agents)
    yield from map(guarantee_text, filter(None, guarantees))
    yield _of_agent(comparison, comparison.agents[0])
    yield from _of_quickest(comparison.agents)
    if comparison.hide and comparison.agents[1:]:
        yield from _of_best_agent(comparison.agents)
    believes = any(agent.is_informed for agent in comparison.agents)
    if believes and comparison.aliasing and not comparison.aliasing.is_ever_in_doubt:
        yield NO_DOUBT
    if comparison.hide:
        yield aliasing_text(comparison.hide, comparison.aliasing, comparison.exact_limit)


def _of_quickest(agents: Sequence[AgentRuns]) -> Iterator[str]:
    """Names the fastest learner, but only if its interval lies below all the others'."""
    learners = [agent for agent in agents if not agent.is_informed]
    timed = [(until, agent) for agent in learners if (until := agent.summary.steps_to_optimal)]
    for until, agent in timed:
        is_ahead = all(until.high < other.low for other, rival in timed if rival is not agent)
        if is_ahead and agent is not agents[0] and 0 < until.value < math.inf:
            yield f"{agent.name} got there soonest, after about {_steps(until.value)}."


def _of_best_agent(agents: Sequence[AgentRuns]) -> Iterator[str]:
    best = max(agents, key=lambda each: (each.summary.success_rate.value, -each.summary.cost.value))
    if math.isfinite(cost := best.summary.cost.value):
        prospects = prospects_text(best.summary.success_rate.value, cost)
        bounds = "" if best.summary.is_conclusive else ", both lower bounds"
        yield f"{best.name} did best: {prospects}{bounds}."


def prospects_text(chance: float, cost: float | None) -> str:
    if cost is None:
        return "it never reaches the goal"
    return f"chance {approximately(chance)}, mean cost {approximately(cost)}"


def _of_model(comparison: Comparison) -> str:
    found = next(iter(comparison.model.values()))
    if rollouts := rollouts_of(found):
        return f"has chance {chance_text(rollouts)}"
    if found.cost is None:
        return "does not arrive"
    if comparison.has_chance:
        return f"has {prospects_text(found.chance or 0, found.cost)}"
    return f"arrives at a cost of {cost_text(found.cost)}"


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
    within = f" of {length}" * (not agent.is_informed)
    if figures.optimal_share is None or figures.steps_to_optimal is None:
        solved = round(figures.solved_share * count)
        return f"{agent.name} reached the goal in {solved} {of_all}{within * (solved < count)}."
    if comparison.hide:
        what = "came close to the best policy, which sees everything,"
    elif comparison.has_chance:
        what = "came close to the best policy"
    else:
        cost = "the least cost" if comparison.model else "that cost"
        what = f"{'came close to' if agent.is_mixed else 'reached'} {cost}"
    until = figures.steps_to_optimal.value
    if math.isfinite(until) and not agent.is_informed:
        within = f", after about {_steps(until)}"
    return f"{agent.name} {what} in {round(figures.optimal_share * count)} {of_all}{within}."
