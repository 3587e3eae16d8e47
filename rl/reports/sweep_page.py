"""A sweep as one HTML page: how each method's work grows with the task."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from planner.source import printable
from planner.wording import counted
from rl.figures import Estimate, estimate, or_infinite
from rl.reports import pages, tables
from rl.reports.plots import Plot
from rl.sweeps.jobs import Row

_MOST_LABELS = 25


def sweep_report(title: str, rows: Sequence[Row], settings: Mapping[str, object]) -> str:
    sweep = _Sweep(rows)
    return pages.page(title, sweep.finding(), sweep.parts(settings))


class _Sweep:
    def __init__(self, rows: Sequence[Row]) -> None:
        self._runs: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in rows:
            self._runs[row.task, row.method].append(row)
        self._methods = {row.method: row for row in rows}
        self._sizes = {row.task: row for row in rows}
        self._tasks = sorted(
            self._sizes,
            key=lambda task: (
                or_infinite(self._sizes[task].states),
                or_infinite(self._sizes[task].operators),
            ),
        )
        self._work = {key: estimate(list(map(_work, runs))) for key, runs in self._runs.items()}

    def finding(self) -> str:
        done: dict[int, list[str]] = defaultdict(list)
        for method in self._methods:
            done[sum(math.isfinite(each.value) for each in self._line(method))].append(method)
        clauses = [
            f"{_listed(done[count])} mastered {count}" for count in sorted(done, reverse=True)
        ]
        return f"Of {counted(len(self._tasks), 'task')}, {'; '.join(clauses)}."

    def parts(self, settings: Mapping[str, object]) -> Iterator[str]:
        yield pages.figure(
            self._plot(),
            "A planner masters a task when it arrives, and an agent when its greedy policy is "
            "optimal. Work is a planner's expansions, the exact solver's backups, and an agent's "
            "steps until then. A line ends where its method fails, or the optimum is unknown.",
        )
        rows: list[tables.Row] = [("Task", "States", *self._methods)]
        rows.append(("Given", "", *(row.given for row in self._methods.values())))
        for task in self._tasks:
            states = self._sizes[task].states
            cells = (
                tables.interval(self._work.get((task, m)), tables.short) for m in self._methods
            )
            rows.append((task, "-" if states is None else f"{states:,}", *cells))
        yield pages.table(tables.Table(rows, "<" + ">" * (len(rows[0]) - 1)))
        yield pages.element(
            "p",
            "Interquartile means over the seeds, with 95% bootstrap intervals. A run that fails "
            "counts as infinite, shown as -. runs.csv has every run.",
            "note",
        )
        yield "<h2>Settings</h2>"
        chosen = [
            (name, "default" if value is None else str(value)) for name, value in settings.items()
        ]
        yield pages.table(tables.Table([("Setting", "Value"), *chosen], "<<"))

    def _line(self, method: str) -> list[Estimate]:
        failed = Estimate(math.inf, math.inf, math.inf)
        return [self._work.get((task, method), failed) for task in self._tasks]

    def _plot(self) -> str:
        plot = Plot("work", "Task, from fewest states to most", "Work", bottom=0.3)
        places = range(len(self._tasks))
        plot.make_logarithmic("y")
        plot.axes.set_ylim(
            1, 2 * max([5.0, *(w.value for w in self._work.values() if w.value < math.inf)])
        )
        plot.draw({method: (places, self._line(method)) for method in self._methods}, marker="o")
        labelled = places[:: -(-len(places) // _MOST_LABELS)]
        names = [printable(self._tasks[place])[-20:] for place in labelled]
        plot.axes.set_xticks(
            labelled, names, rotation=30, horizontalalignment="right", parse_math=False
        )
        plot.axes.set_xlim(-0.3, len(places) - 0.7)
        return plot.svg()


def _work(row: Row) -> float:
    """At least 1, for a logarithmic axis."""
    if row.seed is not None:
        return max(or_infinite(row.steps_to_optimal), 1)
    return max(or_infinite(row.work), 1) if row.status != "limit" else math.inf


def _listed(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else names[0]
