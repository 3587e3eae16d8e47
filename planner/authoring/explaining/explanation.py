"""Why a task has no plan."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.explaining.chains import Chains, likeliest_root
from planner.authoring.explaining.conflicts import Conflicts
from planner.authoring.explaining.edits import LIKELY, Edit
from planner.authoring.explaining.fixes import mends
from planner.authoring.explaining.needs import Need
from planner.authoring.replaying.failed_conditions import position_of
from planner.errors import InputError, LimitReached
from planner.language.model import Condition, Fact, Remark, Task, check_task, fact_text
from planner.markup import Shown
from planner.runtime.arguments import checked_budget
from planner.runtime.budget import STOPS, Budget
from planner.runtime.build import hot_work
from planner.search.solving import NO_GOAL_STATE, find_plan
from planner.search.strategy import DEFAULT_STAGES
from planner.source import NOWHERE, Position
from planner.wording import listed, no_plan_text, sentence

SECONDS = 3.0
CHAIN_WORK = 40_000_000
_EXPLORING_WORK = 200_000_000
_MAX_LINKS = 8
_VERIFIED = "With that change there is a plan."


@dataclass(frozen=True, repr=False)
class Explanation(Shown):
    """It says only what has been shown. As a string, it is what `plan FILES` prints.

    `kind` is `unreachable` for a goal that fails even if nothing were ever deleted, `conflict` for
    goals that exclude each other, and otherwise `nearest`.
    """

    kind: Literal["unreachable", "conflict", "nearest"] = "nearest"
    summary: str = NO_GOAL_STATE
    goals: tuple[str, ...] = ()  # those that the summary is about
    reasons: tuple[Remark, ...] = ()  # from the goal down to the root
    mends: tuple[Remark, ...] = ()  # each alone gives the task a plan; the likeliest is first
    starting_facts: tuple[tuple[str, ...], ...] = ()  # of the mends that only add those
    position: Position = NOWHERE  # the best place to look
    headline: str = NO_GOAL_STATE  # one line: the summary, the root and the likeliest mend
    has_one_cause: bool = False  # one likely change mends all the goals

    @property
    def details(self) -> list[Remark]:
        return [*self.reasons, *self.mends]

    def gist(self) -> str:
        return no_plan_text("unsolvable", str(self))

    def __str__(self) -> str:
        lines = [sentence(self.summary) if self.details else self.summary]
        shown = next(
            (each for each in (*self.mends, *self.reasons) if each.position == self.position), None
        )
        for remark in self.details:
            lines.append(f"  {remark}")
            if remark is shown and remark.position.file:
                lines += [f"  {line}" for line in remark.position.excerpt().splitlines()]
        return "\n".join(lines)


def explain(task: Task, *, budget: Budget | None = None) -> Explanation | None:
    """Why the task has no plan, or None if it has one. With chance: if the goal has no chance."""
    check_task(task)
    budget = checked_budget(budget)
    analysis = TaskAnalysis(task, budget, SECONDS)
    with analysis.budget.trying():
        if analysis.impossible_goals or analysis.exclusive_goals:
            return explanation_of(analysis)
    found = find_plan(task.determinization(), DEFAULT_STAGES, budget)
    if found.status == "limit":
        raise LimitReached(found.explanation)
    return None if found.status == "solved" else _best_effort(task, budget)


def why_no_plan(task: Task, budget: Budget) -> str:
    """The cause as text, for a task that is proved to have no plan. It takes seconds at most."""
    return str(_best_effort(task, budget))


def _best_effort(task: Task, budget: Budget) -> Explanation:
    """Never fails at a limit: the explanation then says less."""
    with suppress(*STOPS, InputError), budget.doing(lambda: "looking for the cause"):
        return explanation_of(TaskAnalysis(task, budget, SECONDS))
    return Explanation()


cause_of_no_plan = _best_effort


def explanation_of(analysis: TaskAnalysis) -> Explanation:
    if analysis.impossible_goals:
        return _unreachable(analysis, analysis.impossible_goals)
    found = Explanation(position=position_of(analysis.task.goal))
    drops: list[Edit] = []
    apart: list[Fact] = []
    with analysis.budget.trying():
        is_plain = bool(analysis.exclusive_goals)
        analysis.explored(hot_work(_EXPLORING_WORK / (20 if is_plain else 1)))
        conflicts = Conflicts(analysis)
        with analysis.budget.trying(time_share=1 / 2):
            found = replace(found, reasons=tuple(conflicts.nearest()))
            goals, is_minimal = conflicts.conflict()
            texts = [goal.text for goal in goals]
            summary = f"the goal {listed(texts)} holds in no reachable state"
            places = []
            if goals[1:]:
                drops, apart = list(conflicts.drops(goals)), conflicts.facts_of(goals)
                summary = f"the goals {listed(texts, 12)} never hold together"
                if is_minimal:
                    summary += (
                        ", though each can alone" if len(goals) == 2 else ", though any fewer can"
                    )
                places = [
                    Remark(f"the goal needs {each.text}", each.position) for each in goals[:4]
                ]
            found = Explanation(
                "conflict" if goals[1:] else "nearest",
                summary,
                tuple(text.strip("`") for text in texts),
                (*places, *found.reasons),
                position=goals[0].position,
                headline=summary,
            )
            if not goals[1:] and (below := list(conflicts.below(goals[0]))):
                root = [remark for remark in below if remark.position.file][-1:]
                found = _with_root(found, [*below, *found.reasons], *root)
    return _with_mends(found, analysis, mends(analysis, [], drops, apart))


def _unreachable(analysis: TaskAnalysis, goals: list[Condition]) -> Explanation:
    texts = [analysis.quoted(goal) for goal in goals]
    summary = f"the goal{'s' * bool(goals[1:])} {listed(texts, 4)} can never hold"
    names = tuple(text.strip("`") for text in texts)
    found = Explanation("unreachable", summary, names, (), (), (), position_of(goals[0]), summary)
    needs: list[Need] = []
    with analysis.budget.trying():
        chains = Chains(analysis)
        for goal in goals[:3]:
            needs += chains.needs(goal, "the goal", CHAIN_WORK)
    edits = mends(analysis, needs)
    likely = edits[0] if edits and edits[0].weight >= LIKELY else None
    root = likeliest_root(needs)
    if likely and needs:
        root = _need_behind(likely, needs, chains, analysis) or root
    if root:
        reasons = chains.remarks(root)
        kept = max(3, min(root.circle + 1, _MAX_LINKS))  # at the end
        if (left_out := len(reasons) - 3 - kept) > 2:
            reasons[3:-kept] = [Remark(f"and so on, through {left_out} more steps", NOWHERE)]
        found = _with_root(found, reasons, reasons[-1])
    return _with_mends(found, analysis, edits)


def _need_behind(
    mend: Edit, needs: list[Need], chains: Chains, analysis: TaskAnalysis
) -> Need | None:
    """The need that a mend meets, so that the chain leads to the mend, or the circle it breaks."""
    if mend.is_about_types:
        return likeliest_root([need for need in needs if need.is_about_types])
    if mend.facts:
        met = next((need for need in needs if need.matches(mend.facts[0])), None)
        with analysis.budget.trying(CHAIN_WORK):
            met = met or chains.need_for(mend.facts[0], needs)
        is_static = mend.facts[0][0] not in analysis.task.fluents
        if met and (is_static or met.is_dead_end):
            return met
        return next((need for need in needs if need.circle), met)
    return likeliest_root([n for n in needs if n.atom.predicate in mend.names and not n.circle])


def _with_root(
    found: Explanation, reasons: list[Remark], root: Remark | None = None
) -> Explanation:
    if root:
        found = replace(found, position=root.position, headline=f"{found.summary}: {root.text}")
    return replace(found, reasons=tuple(reasons))


def _with_mends(found: Explanation, analysis: TaskAnalysis, edits: list[Edit]) -> Explanation:
    remarks = []
    for edit in edits:
        text, position = edit.remark
        if edit.weight < LIKELY and edit.facts:  # true, but hardly what the author meant
            facts = text.removeprefix("should the start have ").removesuffix("?")
            remarks.append(Remark(f"there would be a plan if the start also had {facts}", NOWHERE))
        else:
            lead, end = ("or ", "That works too.") if remarks else ("", _VERIFIED)
            remarks.append(Remark(f"{lead}{text} {edit.proof or end}", position))
    if edits and edits[0].weight >= LIKELY:
        text, position = edits[0].remark
        headline = (
            f"{found.headline}. {text[0].upper()}{text[1:]}"
            if text.startswith(("the ", "should "))
            else f"{found.headline}. {text}"
        )
        found = replace(
            found, position=position, headline=headline, has_one_cause=not edits[0].facts[1:]
        )
    language = analysis.task.language
    sets = [tuple(fact_text(fact, language) for fact in edit.facts) for edit in edits if edit.facts]
    return replace(found, mends=tuple(remarks), starting_facts=tuple(sets))
