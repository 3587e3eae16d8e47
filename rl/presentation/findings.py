"""What a comparison shows, in sentences."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from planner.wording import approximately, cost_text, counted, no_plan_text, sentence
from rl.agents import is_informed
from rl.agents.belief import BeliefAgent
from rl.experiments.estimates import short
from rl.pomdp.aliasing import NO_DOUBT
from rl.presentation.runs import aliasing_text, guarantee_text
from rl.presentation.tables import planner_name, rollouts_of

if TYPE_CHECKING:
    from rl.experiments.comparison_results import AgentRuns, Comparison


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
    """Only of one whose interval lies below all the others'."""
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
        prospects = _prospects(best.summary.success_rate.value, best.summary.cost.value)
        prospects += "" if best.summary.is_conclusive else ", both lower bounds"
        yield f"{best.name} did best: {prospects}."


def _prospects(chance: float, cost: float | None) -> str:
    if cost is None:
        return "no arrival"
    return f"chance {approximately(chance)}, mean cost {approximately(cost)}"


def _of_model(comparison: Comparison) -> Iterator[str]:
    if comparison.model:
        found = next(iter(comparison.model.values()))
        if rollouts := rollouts_of(found):
            yield f"The learnt model's greedy policy has chance {rollouts.chance_text()}."
        elif found.cost is None:
            yield "The learnt model's greedy policy does not arrive."
        elif comparison.has_chance:
            prospects = _prospects(found.chance or 0, found.cost)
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
        return f"{best} Replanning's chance of arriving is {rollouts.chance_text()}."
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


def notes(comparison: Comparison) -> Iterator[str]:
    yield from _failures(comparison)
    if comparison.hide:
        yield from _of_hiding(comparison)
    runs = comparison.agents[0].runs
    settings = runs[0].settings
    if exact := comparison.exact:
        dead_ends = counted(exact.dead_ends, "dead end")
        yield f"The MDP has {counted(exact.states, 'state')}, with {dead_ends}."
        if not settings.objective.minimises_cost:
            yield f"Under this reward the start is worth exactly {exact.start_value:.6g}."
    yield (
        f"Agents: interquartile means [95% intervals] over {counted(len(runs), 'seed')} from "
        f"{settings.seed}; reward {settings.reward}, gamma {settings.gamma:g}, "
        f"epsilon {settings.epsilon:g}."
    )
    yield from _of_penalties(comparison)
    if yardstick := comparison.yardstick:
        best = yardstick.best_return
        yield (
            f"Return = -cost, with a penalty of {short(yardstick.penalty)} for missing the goal"
            + ("." if best is None else f". The highest is {short(best)}.")
        )
    planners = {
        planner_name(comparison): comparison.planner,
        "lrtdp": comparison.lrtdp,
        **comparison.model,
    }
    sampled = [
        name for name, found in planners.items() if getattr(found, "evaluation", "") == "rollouts"
    ]
    sampled += [
        agent.name
        for agent in comparison.agents
        if any(run.evaluation == "rollouts" for run in agent.runs)
    ]
    if sampled:
        yield f"Estimated from rollouts, not exactly: {', '.join(sampled)}."


def _of_penalties(comparison: Comparison) -> Iterator[str]:
    agents_by_penalty: dict[float, list[str]] = {}
    for agent in comparison.agents:
        if penalty := agent.runs[0].settings.dead_end_penalty:
            agents_by_penalty.setdefault(penalty, []).append(agent.name)
    if len(agents_by_penalty) == 1:
        yield f"The agents' dead-end penalty is {next(iter(agents_by_penalty)):g}."
    elif agents_by_penalty:
        each = (f"{key:g} for {', '.join(names)}" for key, names in agents_by_penalty.items())
        yield f"The dead-end penalty is {'; '.join(each)}."


def _of_hiding(comparison: Comparison) -> Iterator[str]:
    yield "The optimum is that of full sight, which an agent may be unable to reach."
    greedy = {}
    for agent in comparison.agents:
        if found := [run.without_exploring for run in agent.runs if run.without_exploring]:
            found.sort(key=lambda each: (each.success_rate or 0, -(each.cost or 0)))
            median = found[len(found) // 2]
            greedy[agent.name] = (
                str(median)
                if median.rollouts
                else _prospects(median.success_rate or 0, median.cost)
            )
        if any(run.used_particles for run in agent.runs):
            particles = counted(agent.runs[0].settings.particles, "particle")
            yield f"{agent.name} kept its large beliefs as {particles}."
    if greedy:
        yield "Tables are judged as they act, with epsilon. Without it, in each one's median run:"
        for text in dict.fromkeys(greedy.values()):
            yield f"  {', '.join(name for name in greedy if greedy[name] == text)}: {text}."


def _failures(comparison: Comparison) -> Iterator[str]:
    for name, found in (
        (planner_name(comparison), comparison.planner),
        ("lrtdp", comparison.lrtdp),
        *comparison.model.items(),
    ):
        if found and found.explanation and found.status != "unsolvable":
            has_failed = found.cost is None and not rollouts_of(found)
            yield sentence(f"{name}{' failed' * has_failed}: {found.explanation}")
    if comparison.exact_limit:
        yield sentence(f"exact failed: {comparison.exact_limit}")
    for agent in comparison.agents if not comparison.is_unsolvable else ():
        endings = Counter(
            ("failed" if run.cost is None else "stopped early", run.ended_because)
            if run.success_rate is not None or run.cost is not None
            else ("has an unknown result", "its rollouts were cut off")
            for run in agent.runs
            if run.cost is None or 0 < run.steps < comparison.steps
        )
        for (what, reason), count in endings.items():
            yield sentence(f"{agent.name} {what} in {counted(count, 'run')}: {reason}")
