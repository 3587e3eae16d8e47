"""A comparison as one HTML page."""

from collections.abc import Iterator

from planner.markup import Table, element, listing
from planner.mdp.policies.rows import SHOWN_STATES, behaviour_html
from planner.mdp.solutions import ExactSolution
from planner.search.solution import Solution
from rl.agents import is_informed
from rl.experiments.comparison_results import AgentRuns, Comparison
from rl.experiments.estimates import Estimate, estimate, or_infinite
from rl.experiments.results import Run
from rl.presentation import findings, pages, tables
from rl.presentation.plots import Line, Plot
from rl.presentation.runs import conflict_lines, settings_text

_BANDS = "Lines are interquartile means over the seeds, and bands their 95% bootstrap intervals."


def report(comparison: Comparison, title: str = "Planning and learning") -> str:
    """The page needs no other file, and has no script."""
    return pages.page(title, comparison.gist(), _parts(comparison))


def _parts(comparison: Comparison) -> Iterator[str]:
    yield tables.results(comparison).html()
    yield tables.learning(comparison).html()
    yield from (element("p", note, "note") for note in findings.notes(comparison))
    if conflict := list(conflict_lines(comparison.aliasing)):
        yield "<h2>States that look alike</h2>"
        yield element("p", conflict[0]) + listing("ul", conflict[1:])
    yield "<h2>Learning curves</h2>"
    policy, stopped = ("policy", "learning") if comparison.hide else ("greedy policy", "exploring")
    yield pages.figure(
        _returns(comparison, "greedy_return", f"Return of the {policy}"),
        f"What each agent would earn if it stopped {stopped} at that step. {_BANDS} "
        "A line far below the penalty for failing is off the scale.",
    )
    yield pages.figure(
        _returns(comparison, "training_return", "Return during training"),
        "What it does earn in an episode, over the latest half of its steps. Exploring costs "
        "something, and an episode that is cut off has failed.",
    )
    yield "<h2>Regret</h2>"
    yield _regret(comparison)
    yield f"<h2>{'Policies' if comparison.is_uncertain else 'Plans'}</h2>"
    if comparison.is_uncertain:
        yield element("p", f"In the first {SHOWN_STATES} states that each can reach.", "note")
    yield f'<div class="columns">{"".join(_plans(comparison))}</div>'
    yield "<h2>Settings</h2>"
    rows: list[tuple[str, ...]] = [("Agent", "Seeds", "Steps", "Settings")]
    for agent in comparison.agents:
        first, last = agent.runs[0], agent.runs[-1]
        settings = settings_text(first.settings)
        if "heuristic" in agent.given:
            settings += f", heuristic {first.settings.heuristic}"
        steps = "-" if is_informed(agent.name) else f"{comparison.steps:,}"
        rows.append((agent.name, f"{first.seed} to {last.seed}", steps, settings))
    yield Table(rows, "<<><").html()
    yield element("p", f"Made by plan {comparison.version}.", "note")


def _line(agent: AgentRuns, figure: str) -> Line:
    """As far as every run got, so that no run is left out of any point."""
    curves = [run.curve for run in agent.runs if run.curve and getattr(run.curve, figure)]
    if len(curves) < len(agent.runs):
        return [], []
    points = zip(curves[0].steps, *(getattr(curve, figure) for curve in curves), strict=False)
    known = [(steps, values) for steps, *values in points if steps and None not in values]
    return [steps for steps, _ in known], [estimate(values) for _, values in known]


def _returns(comparison: Comparison, figure: str, label: str) -> str:
    plot = Plot(figure, "Steps", label)
    plot.make_logarithmic("x")
    lines = {agent.name: _line(agent, figure) for agent in comparison.agents}
    plot.draw({name: line for name, line in lines.items() if line[0] or not is_informed(name)})
    yardstick = comparison.yardstick
    if yardstick and yardstick.best_return is not None:
        plot.axes.axhline(yardstick.best_return, color="black", linestyle=":", label="optimum")
        # A random walk can be worse by orders of magnitude, and would flatten all the rest.
        lowest = -yardstick.penalty * (
            2 if comparison.hide else 1.15 if figure == "greedy_return" else 4
        )
        bottom = max(plot.axes.get_ylim()[0], lowest)
        plot.axes.set_ylim(
            bottom, yardstick.best_return + 0.05 * (abs(yardstick.best_return - bottom) or 1)
        )
    return plot.svg()


def _regret(comparison: Comparison) -> str:
    lines = {
        agent.name: _line(agent, "regret")
        for agent in comparison.agents
        if not is_informed(agent.name)
    }
    if comparison.hide:
        return element("p", "It is not counted where facts are hidden.")
    if not any(each.value > 0 for _, estimates in lines.values() for each in estimates):
        reason = "No agent had any." if comparison.exact else "It needs the exact solution."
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


def _plans(comparison: Comparison) -> Iterator[str]:
    results: dict[str, Solution | ExactSolution | Run | None] = {
        tables.planner_name(comparison): comparison.planner,
        "lrtdp": comparison.lrtdp,
        "exact": comparison.exact,
        **comparison.model,
    }
    for agent in comparison.agents:
        ranked = sorted(
            agent.runs, key=lambda run: (-run.least_success_rate, or_infinite(run.cost))
        )
        run = ranked[len(ranked) // 2]
        results[f"{agent.name}, median run (seed {run.seed})"] = run
    for name, found in results.items():
        if found:
            body = behaviour_html(getattr(found, "policy", None), found.plan, found.cost)
            yield f"<section>{element('h3', name)}{body}</section>"
