"""A comparison as one HTML page."""

import reprlib
from collections.abc import Iterator

from markupsafe import Markup

from planner.errors import SettingError
from planner.mdp.policies.rows import SHOWN_STATES
from planner.mdp.solutions import PolicyResult
from planner.presentation.blocks import Block, Listing, Paragraph, Table
from planner.presentation.html import element, html
from planner.presentation.solutions import choices
from planner.search.solution import Result
from rl.experiments.comparison_results import AgentRuns, Comparison
from rl.experiments.estimates import Estimate, estimate, or_infinite
from rl.presentation import pages
from rl.presentation.comparisons import describe_comparison
from rl.presentation.plots import Line, Plot
from rl.presentation.runs import settings_text

_BANDS = "Lines are interquartile means over the seeds, and bands their 95% bootstrap intervals."


def report(comparison: Comparison, title: str = "Planning and learning") -> str:
    """The page needs no other file, and has no script."""
    if not isinstance(comparison, Comparison):
        raise SettingError(f"a report needs a `Comparison`, not {reprlib.repr(comparison)}")
    if not isinstance(title, str):
        raise SettingError(f"the title must be a string, not {reprlib.repr(title)}")
    return pages.page(title, _parts(comparison))


def _parts(comparison: Comparison) -> Iterator[Block | Markup]:
    yield from describe_comparison(comparison)
    yield element("h2", "Learning curves")
    policy, stopped = ("policy", "learning") if comparison.hide else ("greedy policy", "exploring")
    yield pages.figure(
        _returns(comparison, "greedy_return", f"Return of the {policy}"),
        f"What each agent would earn if it stopped {stopped} at that step. {_BANDS} "
        "Returns far below the penalty for missing the goal are not shown.",
    )
    yield pages.figure(
        _returns(comparison, "training_return", "Return during training"),
        "The mean return of the episodes in the latest half of the steps so far. It includes "
        "the cost of exploring, and a truncated episode counts as missing the goal.",
    )
    yield element("h2", "Regret")
    yield _regret(comparison)
    yield element("h2", "Policies" if comparison.is_uncertain else "Plans")
    if comparison.is_uncertain:
        yield Paragraph(f"In the first {SHOWN_STATES} states that each can reach.", is_note=True)
    yield Markup('<div class="columns">{}</div>').format(Markup().join(_plans(comparison)))
    yield element("h2", "Settings")
    yield _settings_table(comparison)
    yield Paragraph(f"Made by plan {comparison.version}.", is_note=True)


def _settings_table(comparison: Comparison) -> Table:
    rows = []
    for agent in comparison.agents:
        first, last = agent.runs[0], agent.runs[-1]
        settings = settings_text(first)
        if "heuristic" in agent.given.split(", "):
            settings += f", heuristic {first.settings.heuristic}"
        steps = "-" if agent.is_informed else f"{comparison.steps:,}"
        rows.append((agent.name, f"{first.seed} to {last.seed}", steps, settings))
    return Table(("Agent", "Seeds", "Steps", "Settings"), rows, "<<><")


def _lines(comparison: Comparison, figure: str) -> dict[str, Line]:
    """An agent that is given the rules is left out where it has nothing to show."""
    lines = ((agent, _line(agent, figure)) for agent in comparison.agents)
    return {agent.name: line for agent, line in lines if line[0] or not agent.is_informed}


def _line(agent: AgentRuns, figure: str) -> Line:
    """It ends where the shortest run ends, so that every point is over all the seeds."""
    curves = [run.curve for run in agent.runs if run.curve and getattr(run.curve, figure)]
    if len(curves) < len(agent.runs):
        return [], []
    points = zip(curves[0].steps, *(getattr(curve, figure) for curve in curves), strict=False)
    known = [(steps, values) for steps, *values in points if steps and None not in values]
    return [steps for steps, _ in known], [estimate(values) for _, values in known]


def _returns(comparison: Comparison, figure: str, label: str) -> Markup:
    plot = Plot(figure, "Steps", label)
    plot.make_logarithmic("x")
    plot.draw(_lines(comparison, figure))
    yardstick = comparison.yardstick
    if yardstick and (best := yardstick.best_return) is not None:
        plot.axes.axhline(best, color="black", linestyle=":", label="optimum")
        # A random walk can be worse by orders of magnitude, and would flatten all the rest.
        penalties = 2 if comparison.hide else 1.15 if figure == "greedy_return" else 4
        bottom = max(plot.axes.get_ylim()[0], -yardstick.penalty * penalties)
        plot.axes.set_ylim(bottom, best + 0.05 * (abs(best - bottom) or 1))
    return plot.svg()


def _regret(comparison: Comparison) -> Markup:
    if comparison.hide:
        return element("p", "Regret is not counted when facts are hidden.")
    lines = _lines(comparison, "regret")
    if not any(each.value > 0 for _, estimates in lines.values() for each in estimates):
        reason = "No agent had any regret." if comparison.exact else "It needs the exact solution."
        return element("p", reason)
    plot = Plot("regret", "Steps", "Cumulative regret")
    plot.make_logarithmic("x", "y")
    plot.draw({name: (xs, list(map(_above_zero, ys))) for name, (xs, ys) in lines.items()})
    return pages.figure(
        plot.svg(),
        "The sum of V*(s) - Q*(s, a) over all steps so far. With a fixed epsilon it never stops "
        "growing.",
    )


def _above_zero(each: Estimate) -> Estimate:
    return Estimate(*(or_infinite(value or None) for value in (each.value, each.low, each.high)))


def _plans(comparison: Comparison) -> Iterator[Markup]:
    results: dict[str, Result | None] = {
        comparison.planner_name: comparison.planner,
        "lrtdp": comparison.lrtdp,
        "exact": comparison.exact,
        **comparison.model,
    }
    for agent in comparison.agents:
        runs = sorted(agent.runs, key=lambda run: (-run.least_success_rate, or_infinite(run.cost)))
        run = runs[len(runs) // 2]
        results[f"{agent.name}, median run (seed {run.seed})"] = run
    for name, found in results.items():
        if found:
            body = html([_behaviour(found)])
            yield Markup("<section>{}{}</section>").format(element("h3", name), body)


def _behaviour(found: Result) -> Block:
    """Its policy if it has one, or else its plan."""
    if isinstance(found, PolicyResult) and found.policy:
        return choices(found.policy)
    if found.plan:
        return Listing([str(step) for step in found.plan], is_numbered=True)
    if found.plan is not None:
        return Paragraph("The goal holds at the start.", is_note=True)
    lack = "It is not known to reach the goal." if found.cost is None else "It has no fixed plan."
    return Paragraph(lack, is_note=True)
