"""Describes a comparison: its findings, two tables, and notes on how to read them."""

from collections import Counter
from collections.abc import Iterator

from planner.presentation.blocks import Block, Headline, Paragraph
from planner.presentation.solutions import result_text
from planner.wording import counted, sentence
from rl.experiments.comparison_results import Comparison
from rl.presentation.estimates import short
from rl.presentation.findings import findings, prospects_text
from rl.presentation.runs import describe_conflict
from rl.presentation.tables import learning_table, results_table, rollouts_of


def describe_comparison(comparison: Comparison) -> Iterator[Block]:
    first, *others = findings(comparison)
    yield Headline(first, more=others)
    yield from describe_conflict(comparison.aliasing)
    yield results_table(comparison)
    yield learning_table(comparison)
    yield from (Paragraph(note, is_note=True) for note in _notes(comparison))


def _notes(comparison: Comparison) -> Iterator[str]:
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
        penalty, best = short(yardstick.penalty), yardstick.best_return
        highest = "" if best is None else f" The highest is {short(best)}."
        yield f"Scoring: return = -cost, with a penalty of {penalty} for missing the goal.{highest}"
    sampled = [name for name, found in comparison.solutions.items() if rollouts_of(found)]
    for agent in comparison.agents:
        if any(run.evaluation == "rollouts" for run in agent.runs):
            sampled.append(agent.name)
    if sampled:
        yield f"Estimated from rollouts, not exactly: {', '.join(sampled)}."


def _of_penalties(comparison: Comparison) -> Iterator[str]:
    agents_by_penalty: dict[float, list[str]] = {}
    for agent in comparison.agents:
        if penalty := agent.runs[0].settings.dead_end_penalty:
            agents_by_penalty.setdefault(penalty, []).append(agent.name)
    if len(agents_by_penalty) == 1:
        yield f"In training, the dead-end penalty is {next(iter(agents_by_penalty)):g}."
    elif agents_by_penalty:
        each = (f"{key:g} for {', '.join(names)}" for key, names in agents_by_penalty.items())
        yield f"In training, the dead-end penalty is {'; '.join(each)}."


def _of_hiding(comparison: Comparison) -> Iterator[str]:
    yield "The optimum is for an agent that sees every fact, so it may be out of reach."
    greedy = {}
    for agent in comparison.agents:
        if found := [run.without_exploring for run in agent.runs if run.without_exploring]:
            found.sort(key=lambda each: (each.success_rate or 0, -(each.cost or 0)))
            median = found[len(found) // 2]
            greedy[agent.name] = (
                result_text(median.success_rate, median.cost, rollouts=median.rollouts)
                if median.rollouts
                else prospects_text(median.success_rate or 0, median.cost)
            )
        if any(run.used_particles for run in agent.runs):
            particles = counted(agent.runs[0].settings.particles, "particle")
            yield f"{agent.name} approximated its large beliefs by {particles}."
    if greedy:
        yield "Q-tables are evaluated as epsilon-greedy policies. Purely greedy, in the median run:"
        for text in dict.fromkeys(greedy.values()):
            yield f"  {', '.join(name for name in greedy if greedy[name] == text)}: {text}."


def _failures(comparison: Comparison) -> Iterator[str]:
    for name, found in comparison.solutions.items():
        if found.explanation and found.status != "unsolvable":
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
