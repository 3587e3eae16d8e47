"""Tries the guesses at a slip, and keeps those that give the task a plan."""

from collections.abc import Sequence

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.explaining import mistakes as slips, wrong_types
from planner.authoring.explaining.edits import LIKELY, Edit
from planner.authoring.explaining.invariants import Invariants
from planner.authoring.explaining.missing_facts import MissingFacts
from planner.authoring.explaining.needs import Need
from planner.authoring.explaining.ranking import ranked
from planner.language.model import Fact, Remark
from planner.runtime.build import hot_work

_GUESSING_WORK = 40_000_000
_ATTEMPT_WORK = 1_000_000_000
_SEARCH_WORK = 25_000_000  # of one attempt, beyond grounding
_MAX_ATTEMPTS = 40
_MAX_FOR_FACTS = 15  # further attempts, with starting facts alone
_MAX_MENDS = 3
_RIVALS = 15  # how much less a guess may weigh than the best mend, to be worth a try


def mends(
    analysis: TaskAnalysis,
    needs: Sequence[Need],
    drops: Sequence[Edit] = (),
    apart: Sequence[Fact] = (),
) -> list[Edit]:
    """The likeliest first. For each, a plan of the changed task has been found and replayed.

    For goals that exclude each other, `drops` drop one each, and `apart` are their facts.
    """
    trials = _Trials(analysis, Invariants(analysis, apart))
    with analysis.budget.trying(_ATTEMPT_WORK):
        for edit in drops:
            trials.run(edit)
        guesses = _guesses(analysis, needs)
        for edit in [each for each in guesses if each.weight >= LIKELY][:_MAX_ATTEMPTS]:
            if edit.weight < max((mend.weight for mend in trials.found), default=0) - _RIVALS:
                break
            if len(trials.found) < 2 * _MAX_MENDS:
                trials.run(edit)
        for edit in [each for each in guesses if trials.is_new(each) and each.facts][
            :_MAX_FOR_FACTS
        ]:
            if not any(mend.facts for mend in trials.found):
                trials.run(edit)
    found = ranked(trials.found, analysis, needs)
    always = [mend for mend in found if mend.facts][:1]
    always += [mend for mend in found if mend.drops_a_goal][:1]
    return [mend for at, mend in enumerate(found) if at < _MAX_MENDS or mend in always]


def _guesses(analysis: TaskAnalysis, needs: Sequence[Need]) -> list[Edit]:
    guesses: list[Edit] = []
    missing = MissingFacts(analysis, needs)
    with analysis.budget.trying(_GUESSING_WORK):
        guesses.extend(slips.misspellings(analysis, missing.has_circle))
    with analysis.budget.trying(_GUESSING_WORK):
        missing.gather()
    for more in (
        wrong_types.parameter_types(analysis),
        wrong_types.object_types(analysis),
        wrong_types.supertypes(analysis, needs),
        missing.edits(),
        slips.strangers(analysis, missing),
        slips.swaps(analysis, missing),
        slips.forgotten_adds(analysis),
    ):
        with analysis.budget.trying(_GUESSING_WORK):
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
        is_needless = any(mend.facts and set(mend.facts) < set(edit.facts) for mend in self.found)
        if is_needless or not self.is_new(edit):
            return
        analysis.budget.check()
        self._tried.add(str(edit.remark))
        if self._invariants.forbid_at_start(edit.facts):
            return
        work = 2 * analysis.grounding_work + hot_work(_SEARCH_WORK)
        changed = edit.apply()
        plan = analysis.attempt(changed, work).plan
        # A slip in a starting fact hides a thing, and so makes invariants that are not meant.
        is_exempt = edit.drops_a_goal or (edit.mismatch and edit.mismatch.use.role == "start")
        if plan is not None and (is_exempt or not self._invariants.are_broken_by(changed, plan)):
            # A change that only cuts the task short leaves more of its operators without a use.
            used = len({step.operator.name for step in plan}) / max(len(analysis.task.operators), 1)
            self.found.append(edit._replace(weight=edit.weight + 20 * used - 12))
