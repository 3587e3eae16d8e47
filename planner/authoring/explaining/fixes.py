"""Tries the guesses at a mistake, and keeps those that give the task a plan."""

from collections.abc import Sequence

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.explaining import limits, mistakes, wrong_types
from planner.authoring.explaining.edits import LIKELY, Edit
from planner.authoring.explaining.invariants import Invariants
from planner.authoring.explaining.missing_facts import MissingFacts
from planner.authoring.explaining.needs import Need
from planner.authoring.explaining.ranking import ranked
from planner.language.model import Fact, Remark
from planner.runtime.build import hot_work

_MAX_ATTEMPTS = 40
_MAX_FOR_FACTS = 15  # further attempts, with starting facts alone
_MAX_FIXES = 3
_MARGIN = 15  # a guess that weighs this much less than the best fix is not tried


def working_fixes(
    analysis: TaskAnalysis,
    needs: Sequence[Need],
    drops: Sequence[Edit] = (),
    apart: Sequence[Fact] = (),
) -> list[Edit]:
    """The likeliest first. For each, a plan of the changed task has been found and replayed.

    If goals exclude each other, `drops` are edits that drop one each, and `apart` their facts.
    """
    trials = _Trials(analysis, Invariants(analysis, apart))
    with analysis.budget.trying(limits.ALL_TRIALS_WORK):
        for edit in drops:
            trials.run(edit)
        guesses = _guesses(analysis, needs)
        for edit in [each for each in guesses if each.weight >= LIKELY][:_MAX_ATTEMPTS]:
            if edit.weight < max((fix.weight for fix in trials.found), default=0) - _MARGIN:
                break
            if len(trials.found) < 2 * _MAX_FIXES:
                trials.run(edit)
        untried = [each for each in guesses if each.facts and trials.is_new(each)]
        for edit in untried[:_MAX_FOR_FACTS]:
            if not any(fix.facts for fix in trials.found):
                trials.run(edit)
    found = ranked(trials.found, analysis, needs)
    always = [fix for fix in found if fix.facts][:1]
    always += [fix for fix in found if fix.drops_a_goal][:1]
    return [fix for at, fix in enumerate(found) if at < _MAX_FIXES or fix in always]


def _guesses(analysis: TaskAnalysis, needs: Sequence[Need]) -> list[Edit]:
    guesses: list[Edit] = []
    missing = MissingFacts(analysis, needs)
    with analysis.budget.trying(limits.GUESSING_WORK):
        guesses.extend(mistakes.misspellings(analysis, missing.has_circle))
    with analysis.budget.trying(limits.GUESSING_WORK):
        missing.gather()
    for more in (
        wrong_types.parameter_types(analysis),
        wrong_types.object_types(analysis),
        wrong_types.supertypes(analysis, needs),
        missing.edits(),
        mistakes.stray_objects(analysis, missing),
        mistakes.swapped_arguments(analysis, missing),
        mistakes.forgotten_adds(analysis),
    ):
        with analysis.budget.trying(limits.GUESSING_WORK):
            guesses.extend(analysis.budget.paced(more))
    best: dict[Remark, Edit] = {}
    for edit in sorted(guesses, key=lambda edit: -edit.weight):
        best.setdefault(edit.remark, edit)
    return list(best.values())


class _Trials:
    def __init__(self, analysis: TaskAnalysis, invariants: Invariants) -> None:
        self._analysis = analysis
        self._invariants = invariants
        self._tried: set[str] = set()
        self.found: list[Edit] = []

    def is_new(self, edit: Edit) -> bool:
        return str(edit.remark) not in self._tried

    def run(self, edit: Edit) -> None:
        analysis = self._analysis
        is_needless = any(fix.facts and set(fix.facts) < set(edit.facts) for fix in self.found)
        if is_needless or not self.is_new(edit):
            return
        analysis.budget.check()
        self._tried.add(str(edit.remark))
        if self._invariants.forbid_at_start(edit.facts):
            return
        work = 2 * analysis.grounding_work + hot_work(limits.TRIAL_WORK)
        changed = edit.apply()
        plan = analysis.attempt(changed, work).plan
        # A wrong starting fact can give the task invariants that its author did not mean.
        is_exempt = edit.drops_a_goal or (edit.mismatch and edit.mismatch.use.role == "start")
        if plan is not None and (is_exempt or not self._invariants.are_broken_by(changed, plan)):
            # Prefer a fix whose plan uses many operators: one that uses few is likely a short cut.
            used = len({step.operator.name for step in plan}) / max(len(analysis.task.operators), 1)
            self.found.append(edit._replace(weight=edit.weight + 20 * used - 12))
