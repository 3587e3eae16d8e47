"""Describes a sweep. Its HTML page shows how each method's work grows with the task."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from markupsafe import Markup

import planner
from planner.presentation.blocks import Block, Headline, Listing, Paragraph, Table
from planner.presentation.html import element
from planner.source import printable
from planner.wording import approximately, counted, listed, sentence
from rl.agents import is_informed
from rl.experiments.estimates import Estimate, estimate, or_infinite
from rl.experiments.sweep_results import Row, Sweep
from rl.presentation.estimates import interval, short
from rl.presentation.runs import given_text
from rl.settings import MODEL_METHODS
lazy from rl.presentation.pages import figure, page  # these two load Matplotlib
lazy from rl.presentation.plots import Plot

_COLUMNS = ("task", "method", "seed", "status", "success_rate", "cost", "work", "version")
_MAX_LABELS = 25
_OF_MODEL = (
    " The learnt model has a point wherever it arrives, which is hollow if its result is known "
    "not to be optimal. Its training is not counted."
)


def describe_sweep(sweep: Sweep) -> Iterator[Block]:
    yield sweep_headline(sweep)
    values = ([getattr(row, name) for name in _COLUMNS] for row in sweep.rows)
    yield Table(_COLUMNS, [tuple("-" if v is None else str(v) for v in row) for row in values])


def sweep_headline(sweep: Sweep) -> Headline:
    """The count of runs, and where the table and the report are."""
    earlier = len(sweep.rows) - sweep.new_runs
    kept = f", and {earlier:,} from before" * bool(earlier)
    versions = (
        f" The folder has runs of version {listed(sweep.versions)}, and this is "
        f"{planner.__version__}. Each row names its version."
    ) * (sweep.versions != [planner.__version__])
    runs = counted(sweep.new_runs, "run")
    return Headline(f"{runs}{kept}.{versions}\n{sweep.table}\n{sweep.report}")


def sweep_report(title: str, rows: Sequence[Row], settings: Mapping[str, object]) -> str:
    return page(title, _parts(rows, settings))


def _parts(rows: Sequence[Row], settings: Mapping[str, object]) -> Iterator[Block | Markup]:
    """Each version's runs have their own plot and table, since their figures may differ."""
    versions = sorted({row.version for row in rows})
    sections = {each: _Section([row for row in rows if row.version == each]) for each in versions}
    has_several = len(versions) > 1
    findings = [f"Version {each}: " * has_several + sections[each].finding() for each in versions]
    if hide := settings.get("hide"):
        findings.append(
            f"Agents did not see `{hide}`. To master a task they must come close to the best "
            "policy, which like the planners sees everything."
        )
    yield Headline(" ".join(findings))
    for number, version in enumerate(versions):
        if has_several:
            yield element("h2", f"Runs of version {version}")
        yield from sections[version].parts(f"work{number or ''}")
    yield element("h2", "Settings")
    seeds = sorted({row.seed for row in rows if row.seed is not None})
    shown = {"version": ", ".join(versions), **settings, "seeds": ", ".join(map(str, seeds))}
    cells = [(name, "default" if value is None else str(value)) for name, value in shown.items()]
    yield Table(("Setting", "Value"), cells)


class _Section:
    """The part of the page that shows one version's runs."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._runs: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in rows:
            self._runs[row.task, row.method].append(row)
        self._methods = list(dict.fromkeys(row.method for row in rows))
        sizes = {row.task: (or_infinite(row.states), or_infinite(row.operators)) for row in rows}
        self._tasks = sorted(sizes, key=lambda task: sizes[task])
        self._work = {key: estimate(list(map(_work, runs))) for key, runs in self._runs.items()}

    def finding(self) -> str:
        done: dict[int, list[str]] = defaultdict(list)
        arrivals = []
        for method in self._methods:
            count = sum(math.isfinite(each.value) for each in self._line(method))
            if method in MODEL_METHODS:
                arrivals.append(f"{method} in {count}")
            else:
                done[count].append(method)
        clauses = [
            f"{listed(methods, len(methods))} mastered {count}"
            for count, methods in sorted(done.items(), reverse=True)
        ]
        of_model = f" The learnt model arrived: {listed(arrivals)}." if arrivals else ""
        return f"Of {counted(len(self._tasks), 'task')}, {'; '.join(clauses)}.{of_model}"

    def parts(self, plot_name: str) -> Iterator[Block | Markup]:
        has_model = any(method in MODEL_METHODS for method in self._methods)
        yield figure(
            self._plot(plot_name),
            "A method masters a task if its result is optimal, or with chance nearly so. Where the "
            "optimum is unknown, a planner need only arrive. Work is a planner's expansions, the "
            "exact solver's backups, belief's states, minimax's nodes, and any other agent's steps "
            "until its policy was optimal. There is a point for each task that was mastered, and "
            "a cross at the top for each that was not." + _OF_MODEL * has_model,
        )
        headings = ("Task", "States", "Method", "Runs", "Chance", "Cost", "Work to master", "Given")
        yield Table(headings, list(self._rows()), "<><>>>><")
        yield Paragraph(
            "Interquartile means over the seeds, with 95% bootstrap intervals. A run that fails "
            "counts as infinite, shown as -. The chance is shown as - if a limit stopped a run "
            "before it was evaluated. runs.csv has every run.",
            is_note=True,
        )
        if failures := list(self._failures()):
            yield element("h2", "Why runs failed")
            yield Listing(failures)

    def _rows(self) -> Iterator[tuple[str, ...]]:
        for task, method in product(self._tasks, self._methods):
            if runs := self._runs.get((task, method)):
                rates = [run.success_rate for run in runs if run.evaluation]
                known = [rate for rate in rates if rate is not None]
                chance = estimate(known) if len(known) == len(runs) else None
                cost = estimate([or_infinite(run.cost) for run in runs])
                yield (
                    *(task, f"{runs[0].states:,}" if runs[0].states else "-"),
                    *(method, str(len(runs))),
                    *(interval(each, approximately) for each in (chance, cost)),
                    interval(self._work[task, method], short),
                    given_text(runs[0].given),
                )

    def _failures(self) -> Iterator[str]:
        for method in self._methods:
            places: dict[str, dict[str, None]] = defaultdict(dict)
            for task in self._tasks:
                for run in self._runs.get((task, method), ()):
                    if run.cost is None:
                        places[run.note][task] = None
            for note, tasks in places.items():
                yield sentence(f"{method} on {listed(list(tasks), _MAX_LABELS)}: {note}")

    def _line(self, method: str) -> list[Estimate]:
        """At least 1, for the logarithmic axis."""
        failed = Estimate(math.inf, math.inf, math.inf)
        works = (self._work.get((task, method), failed) for task in self._tasks)
        return [Estimate(max(w.value, 1), max(w.low, 1), max(w.high, 1)) for w in works]

    def _plot(self, name: str) -> Markup:
        plot = Plot(name, "Task, from fewest states to most", "Work", bottom=0.3)
        places = range(len(self._tasks))
        plot.make_logarithmic("y")
        finite = [work.value for work in self._work.values() if work.value < math.inf]
        plot.axes.set_ylim(1, 2 * max([5.0, *finite]))
        plot.draw({method: (places, self._line(method)) for method in self._methods}, marker="o")
        self._mark(plot)
        labelled = places[:: -(-len(places) // _MAX_LABELS)]
        names = [printable(self._tasks[place])[-20:] for place in labelled]
        plot.axes.set_xticks(labelled, names, rotation=30, ha="right", parse_math=False)
        plot.axes.set_xlim(-0.3, len(places) - 0.7)
        return plot.svg()

    def _mark(self, plot: Plot) -> None:
        """A cross at the top where a method failed, and a ring on a model's suboptimal plan."""
        top = plot.axes.get_ylim()[1]
        rise = top ** (1 / 14)  # from one cross to the next above it
        crosses: Counter[int] = Counter()
        for method in self._methods:
            works = [each.value for each in self._line(method)]
            runs = [self._runs.get((task, method), []) for task in self._tasks]
            failed = [at for at, own in enumerate(runs) if own and works[at] == math.inf]
            crosses.update(failed)
            plot.mark(method, failed, [top * rise ** crosses[at] for at in failed], "x")
            if method in MODEL_METHODS:
                suboptimal = [at for at, own in enumerate(runs) if own and own[0].is_optimal == 0]
                plot.mark(method, suboptimal, [works[at] for at in suboptimal], "o")
        plot.axes.axhline(top, color="#bbbbbb", linewidth=0.8)
        plot.axes.set_yticks([tick for tick in plot.axes.get_yticks() if 1 <= tick <= top])
        plot.axes.set_ylim(1, top * rise ** (1 + max(crosses.values(), default=0)))


def _work(row: Row) -> float:
    if is_informed(row.method):
        return math.inf if row.steps_to_optimal is None else or_infinite(row.work)
    if row.seed is not None:
        return or_infinite(row.steps_to_optimal)
    is_good = row.is_optimal != 0 or row.method in MODEL_METHODS
    return or_infinite(row.work) if row.status == "solved" and is_good else math.inf
