"""Why a task has no plan."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.explaining import limits
from planner.authoring.explaining.chains import Chains, likeliest_root
from planner.authoring.explaining.conflicts import Conflict, Conflicts
from planner.authoring.explaining.edits import LIKELY, Edit, facts_text
from planner.authoring.explaining.fixes import working_fixes
from planner.authoring.explaining.needs import Need
from planner.authoring.replaying.failed_conditions import position_of
from planner.errors import InputError, LimitReached
from planner.language.model import Condition, Fact, Remark, Task, check_task, fact_text
from planner.results import Displayable
from planner.runtime.budget import STOPS, Budget, checked_budget
from planner.runtime.build import hot_work
from planner.search.solving import NO_GOAL_STATE, find_plan
from planner.search.strategy import DEFAULT_STAGES
from planner.source import NOWHERE, Position
from planner.wording import listed, sentence

_MAX_LINKS = 8
_VERIFIED = "With that change there is a plan."


@dataclass(frozen=True, repr=False)
class Explanation(Displayable):
    """Why a task has no plan. All of it is proved. As a string, it is what `plan FILES` prints.

    `kind` is `unreachable` for a goal that fails even in the delete relaxation, `conflict` for
    goals that exclude each other, and otherwise `nearest`.
    """

    kind: Literal["unreachable", "conflict", "nearest"] = "nearest"
    summary: str = NO_GOAL_STATE
    goals: tuple[str, ...] = ()  # those that the summary is about
    reasons: tuple[Remark, ...] = ()  # from the goal down to the root cause
    mends: tuple[Remark, ...] = ()  # fixes that each give the task a plan, the likeliest first
    starting_facts: tuple[tuple[str, ...], ...] = ()  # of the fixes that only add starting facts
    position: Position = NOWHERE  # the best place to look
    headline: str = NO_GOAL_STATE  # one line: the summary, the root and the likeliest fix
    has_one_cause: bool = False  # one likely change fixes all the goals

    @property
    def details(self) -> list[Remark]:
        return [*self.reasons, *self.mends]

    def __str__(self) -> str:
        lines = [sentence(self.summary) if self.details else self.summary]
        placed = [each for each in (*self.mends, *self.reasons) if each.position == self.position]
        for remark in self.details:
            lines.append(f"  {remark}")
            if placed and remark is placed[0] and remark.position.file:
                lines += [f"  {line}" for line in remark.position.excerpt().splitlines()]
        return "\n".join(lines)


def explain(task: Task, *, budget: Budget | None = None) -> Explanation | None:
    """Why the task has no plan, or None if it has one. With chance: if the goal has no chance."""
    check_task(task)
    budget = checked_budget(budget)
    analysis = TaskAnalysis(task, budget, limits.SECONDS)
    with analysis.budget.trying():
        if analysis.impossible_goals or analysis.exclusive_goals:
            return explanation_of(analysis)
    found = find_plan(task.determinization(), DEFAULT_STAGES, budget)
    if found.status == "limit":
        raise LimitReached(found.explanation)
    return None if found.status == "solved" else cause_of_no_plan(task, budget)


def cause_of_no_plan(task: Task, budget: Budget) -> Explanation:
    """For a task that is proved to have no plan. At a limit it says less, and never fails."""
    with suppress(*STOPS, InputError), budget.doing(lambda: "looking for the cause"):
        return explanation_of(TaskAnalysis(task, budget, limits.SECONDS))
    return Explanation()


def explanation_of(analysis: TaskAnalysis) -> Explanation:
    if analysis.impossible_goals:
        return _unreachable(analysis, analysis.impossible_goals)
    # Each goal is reachable in the delete relaxation. A limit leaves what is known by then.
    found = Explanation(position=position_of(analysis.task.goal))
    drops: list[Edit] = []
    apart: list[Fact] = []
    with analysis.budget.trying():
        work = limits.MUTEX_EXPLORING_WORK if analysis.exclusive_goals else limits.EXPLORING_WORK
        analysis.explored(hot_work(work))
        conflicts = Conflicts(analysis)
        with analysis.budget.trying(time_share=1 / 2):
            found = replace(found, reasons=tuple(conflicts.nearest()))
            conflict = conflicts.conflict()
            found, goals = _of_conflict(conflict, found.reasons), conflict.goals
            if goals[1:]:
                drops, apart = list(conflicts.drops(goals)), conflict.facts()
            elif below := list(conflicts.below(goals[0])):
                root = next((each for each in reversed(below) if each.position.file), None)
                found = _with_root(found, [*below, *found.reasons], root)
    return _with_fixes(found, analysis, working_fixes(analysis, [], drops, apart))


def _of_conflict(conflict: Conflict, nearest: tuple[Remark, ...]) -> Explanation:
    goals, is_minimal = conflict
    names, texts = tuple(goal.name for goal in goals), [goal.text for goal in goals]
    if not goals[1:]:
        summary = f"the goal {texts[0]} holds in no reachable state"
        return Explanation("nearest", summary, names, nearest, (), (), goals[0].position, summary)
    summary = f"the goals {listed(texts, 12)} never hold together"
    if is_minimal:
        summary += ", though each can alone" if len(goals) == 2 else ", though any fewer can"
    reasons = (*(Remark(f"the goal needs {g.text}", g.position) for g in goals[:4]), *nearest)
    return Explanation("conflict", summary, names, reasons, (), (), goals[0].position, summary)


def never_hold_text(analysis: TaskAnalysis, goals: list[Condition]) -> str:
    texts = [analysis.quoted(goal) for goal in goals]
    return f"the goal{'s' * bool(goals[1:])} {listed(texts, 4)} can never hold"


def _unreachable(analysis: TaskAnalysis, goals: list[Condition]) -> Explanation:
    """Some goals fail even in the delete relaxation."""
    summary = never_hold_text(analysis, goals)
    names = tuple(map(analysis.written, goals))
    found = Explanation("unreachable", summary, names, (), (), (), position_of(goals[0]), summary)
    needs: list[Need] = []
    with analysis.budget.trying():
        chains = Chains(analysis)
        for goal in goals[:3]:
            needs += chains.needs(goal, "the goal", limits.CHAIN_WORK)
    edits = working_fixes(analysis, needs)
    likely = edits[0] if edits and edits[0].weight >= LIKELY else None
    root = likeliest_root(needs)
    if likely and needs:
        root = _need_behind(likely, needs, chains, analysis) or root
    if root:
        reasons = chains.remarks(root)
        kept = max(3, min(root.circle + 1, _MAX_LINKS))  # at the end, so that a circle is whole
        if (left_out := len(reasons) - 3 - kept) > 2:
            reasons[3:-kept] = [Remark(f"and so on, through {left_out} more steps", NOWHERE)]
        found = _with_root(found, reasons, reasons[-1])
    return _with_fixes(found, analysis, edits)


def _need_behind(
    fix: Edit, needs: list[Need], chains: Chains, analysis: TaskAnalysis
) -> Need | None:
    """Where the chain should end to lead to the fix: the need it meets, or a circle it breaks."""
    if fix.is_about_types:
        return likeliest_root([need for need in needs if need.is_about_types])
    if fix.facts:
        met = next((need for need in needs if need.matches(fix.facts[0])), None)
        with analysis.budget.trying(limits.CHAIN_WORK):
            met = met or chains.need_for(fix.facts[0], needs)
        is_static = fix.facts[0][0] not in analysis.task.fluents
        if met and (is_static or met.is_unachievable):
            return met
        return next((need for need in needs if need.circle), met)
    return likeliest_root([n for n in needs if n.atom.predicate in fix.names and not n.circle])


def _with_root(found: Explanation, reasons: list[Remark], root: Remark | None) -> Explanation:
    if root:
        found = replace(found, position=root.position, headline=f"{found.summary}: {root.text}")
    return replace(found, reasons=tuple(reasons))


def _with_fixes(found: Explanation, analysis: TaskAnalysis, edits: list[Edit]) -> Explanation:
    remarks = []
    for edit in edits:
        text, position = edit.remark
        if edit.weight < LIKELY and edit.facts:  # true, but hardly what the author meant
            facts = facts_text(analysis.task, edit.facts)
            remarks.append(Remark(f"there would be a plan if the start also had {facts}", NOWHERE))
        else:
            lead, end = ("or ", "That works too.") if remarks else ("", _VERIFIED)
            remarks.append(Remark(f"{lead}{text} {edit.proof or end}", position))
    if edits and edits[0].weight >= LIKELY:
        text, position = edits[0].remark
        if all(text.split()[0] != operator.name for operator in analysis.task.operators):
            text = text[0].upper() + text[1:]  # an operator's name keeps its case
        headline, has_one_cause = f"{found.headline}. {text}", not edits[0].facts[1:]
        found = replace(found, position=position, headline=headline, has_one_cause=has_one_cause)
    language = analysis.task.language
    sets = [tuple(fact_text(fact, language) for fact in edit.facts) for edit in edits if edit.facts]
    return replace(found, mends=tuple(remarks), starting_facts=tuple(sets))
