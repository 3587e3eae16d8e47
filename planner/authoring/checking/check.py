"""Looks for everything that may be wrong with a task, in one pass."""

import os
import reprlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import starmap

from planner.authoring.analysis.dead_ends import DeadEnds
from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.checking import limits, names, operators
from planner.authoring.checking.findings import Detail, Finding, Kind, Report, Severity, first_few
from planner.authoring.checking.two_places import forgotten_deletes
from planner.authoring.explaining.chains import Chains, likeliest_root
from planner.authoring.replaying.failed_conditions import position_of
from planner.errors import InputError, SettingError
from planner.language.files import read_source
from planner.language.model import Caution, Condition, Remark, Task
from planner.language.near_duplicates import near_duplicates
from planner.language.recovery import read_past_errors
from planner.runtime.budget import Budget, checked_budget
from planner.runtime.build import hot_work
from planner.source import Position
from planner.wording import counted, sentence
lazy from planner.authoring.explaining.explanation import explanation_of, never_hold_text


def check(*task: Task | str | os.PathLike[str], budget: Budget | None = None) -> Report:
    """`task` is a task, or its files: then errors in their text are findings too.

    The files may hold a domain alone.

    After grounding it looks for `limits.SECONDS`, or else until the budget's time limit.
    """
    budget = checked_budget(budget)
    paths = [each for each in task if isinstance(each, str | os.PathLike)]
    if paths and len(paths) == len(task):
        with budget.doing(lambda: "reading"):
            read, errors = read_past_errors([read_source(path, budget) for path in paths], budget)
    elif len(task) == 1 and isinstance(task[0], Task):
        read, errors = task[0], []
    else:
        raise SettingError(f"check takes one task, or its files, not {reprlib.repr(task)}")
    try:
        if read and not read.has_problem:
            return Report(_in_order(list(_warnings(read.cautions))), has_problem=False)
        if read:
            with budget.doing(lambda: "checking"):
                seconds = None if budget.time_limit else limits.SECONDS
                return _Checker(TaskAnalysis(read, budget, seconds)).run()
    except InputError as error:
        errors = [error]
    return Report(_in_order(list(map(_of_error, errors))))


def _warnings(cautions: Iterable[Caution]) -> Iterator[Finding]:
    return first_few(Finding(Severity.WARNING, kind, at, text) for kind, text, at in cautions)


def _of_error(error: InputError) -> Finding:
    if error.position is None:
        raise error
    text = f"{sentence(error.cause)} {error.mend}" if error.mend else error.cause
    return Finding(Severity.ERROR, Kind.INVALID, error.position, text)


def _in_order(findings: list[Finding]) -> tuple[Finding, ...]:
    files = list(dict.fromkeys(each.position.file for each in findings))

    def place(each: Finding) -> tuple[int, bool, int, int]:
        rank, position = list(Severity).index(each.severity), each.position
        return rank, each.kind != Kind.NO_PLAN, files.index(position.file), position.offset

    return tuple(sorted(findings, key=place))


class _Checker:
    def __init__(self, analysis: TaskAnalysis) -> None:
        self._analysis = analysis
        self._findings = list(_warnings(analysis.task.cautions))
        self._unfinished: list[str] = []
        self._solvable: bool | None = None

    def run(self) -> Report:
        analysis = self._analysis
        graph = analysis.explored(hot_work(limits.EXPLORING_WORK))
        self._run_check("a plan", self._no_plan, 2 / 3)
        if self._solvable is False:
            self._run_check("near-duplicate names", _near_duplicates, 1 / 2)
        # A PDDL domain serves many problems, and few of them have a use for all of it.
        is_shared = analysis.task.language == "pddl" and self._solvable is not False
        unused = Severity.NOTE if is_shared else Severity.WARNING
        never_applying = partial(operators.never_applying, severity=unused)
        self._run_check("operators that never apply", never_applying, 1 / 3)
        self._run_check("forgotten deletes", forgotten_deletes, 1 / 3)
        self._run_check("idle deletes", operators.idle_deletes, 1 / 2)
        self._run_check("missing costs", operators.missing_costs, 1 / 2)
        self._run_check("names used once", names.used_once, 1 / 2)
        if self._solvable is not False:
            self._run_check("dead ends", _dead_ends, 1)
        return Report(
            _in_order(_without_repeats(self._findings)),
            self._solvable,
            graph.state_count if graph else 0,
            analysis.has_all_states,
            tuple(self._unfinished),
        )

    def _run_check(
        self, topic: str, find: Callable[[TaskAnalysis], Iterator[Finding]], share: float
    ) -> None:
        """It gets that share of the time that is left, and is unfinished if that runs out."""
        self._unfinished.append(topic)
        budget = self._analysis.budget
        with budget.trying(time_share=share):
            budget.check()
            known = {(each.kind, each.position) for each in self._findings}
            found = first_few(find(self._analysis))
            self._findings.extend(each for each in found if (each.kind, each.position) not in known)
            self._unfinished.pop()

    def _no_plan(self, analysis: TaskAnalysis) -> Iterator[Finding]:
        self._solvable = analysis.has_plan()
        if self._solvable is not False:
            return
        why = explanation_of(analysis)
        text = f"no plan exists: {why.headline}"
        position, details = _or_start(why.position, analysis), tuple(starmap(Detail, why.details))
        yield Finding(Severity.ERROR, Kind.NO_PLAN, position, text, details)
        if analysis.impossible_goals[1:] and not why.has_one_cause:
            yield from _other_causes(analysis, why.reasons)


def _without_repeats(findings: list[Finding]) -> list[Finding]:
    """That a name is used only once adds nothing where something worse is said of it."""
    serious = {each.position for each in findings if each.severity is not Severity.NOTE}
    misspelt = {each.position for each in findings if each.kind == Kind.NEAR_DUPLICATE}
    return [
        each
        for each in findings
        if each.kind not in (Kind.USED_ONCE, Kind.IDLE_DELETE)
        or each.position not in (serious if each.severity is Severity.NOTE else misspelt)
    ]


def _near_duplicates(analysis: TaskAnalysis) -> Iterator[Finding]:
    return _warnings(near_duplicates(analysis.task, analysis.budget, is_stuck=True))


def _other_causes(analysis: TaskAnalysis, told: tuple[Remark, ...]) -> Iterator[Finding]:
    """One finding for each root cause of unreachable goals, except the one that `told` has."""
    chains = Chains(analysis)
    causes: dict[object, list[tuple[Condition, Remark | None]]] = {}
    for goal in analysis.impossible_goals:
        root = likeliest_root(chains.needs(goal, "the goal", limits.CHAIN_WORK))
        key = (root.atom[:2], root.holds) if root else None
        causes.setdefault(key, []).append((goal, chains.remarks(root)[-1] if root else None))
    for own in causes.values() if len(causes) > 1 else ():
        if not any(remark in told[-1:] for _, remark in own):
            goal, remark = own[0]
            text = never_hold_text(analysis, [each for each, _ in own])
            text += f": {remark.text}" if remark else ""
            position = _or_start(position_of(goal), analysis)
            yield Finding(Severity.ERROR, Kind.UNREACHABLE_GOAL, position, text)


def _or_start(position: Position, analysis: TaskAnalysis) -> Position:
    return position if position.file else Position(analysis.task.initial_source, 0)


def _dead_ends(analysis: TaskAnalysis) -> Iterator[Finding]:
    graph = analysis.graph
    if not graph:
        return
    dead = DeadEnds(graph)
    first = dead.may_arrive.index(0) if 0 in dead.may_arrive else graph.state_count
    if not graph.is_complete:
        with analysis.budget.trying(analysis.budget.unless_timed(hot_work(limits.DEAD_END_WORK))):
            first = next((state for state in range(first) if state in dead), first)
    if not 0 < first < graph.state_count:
        return
    way = graph.way_to(first)
    steps = analysis.steps_text(way)
    luck = ", with bad luck" if any(analysis.ground.probabilities[each] < 1 for each in way) else ""
    text = f"there are dead ends. The shortest way into one that was found{luck}: {steps}"
    if graph.is_complete:
        count = dead.may_arrive.count(0)
        are_dead = "is a dead end" if count == 1 else "are dead ends"
        share = f"{count:,} of {counted(graph.state_count, 'state')}"
        text = f"{share} {are_dead}. The shortest way into one{luck}: {steps}"
    position = analysis.ground.steps[way[-1]].operator.position
    yield Finding(Severity.NOTE, Kind.DEAD_END, position, text)
