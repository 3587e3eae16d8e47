"""Tries the guesses at a slip, and keeps those that give the task a plan."""

from collections.abc import Sequence

from planner.authoring.explaining import slips, wrong_types
from planner.authoring.explaining.edits import LIKELY, Edit
from planner.authoring.explaining.invariants import Invariants
from planner.authoring.explaining.missing_facts import MissingFacts
from planner.authoring.explaining.needs import Need
from planner.authoring.explaining.ranking import ranked
from planner.authoring.surveying.survey import Survey
from planner.language.model import Fact, Remark
from planner.runtime.build import hot_work

_GUESSING_WORK = 40_000_000
_ATTEMPT_WORK = 1_000_000_000
_SEARCH_WORK = 25_000_000  # of one attempt, beyond grounding
_MOST_ATTEMPTS = 40
_MOST_FOR_FACTS = 15  # further attempts, with starting facts alone
_MOST_MENDS = 3
_RIVALS = 15  # how much less a guess may weigh than the best mend, to be worth a try


def mends(
    survey: Survey, needs: Sequence[Need], drops: Sequence[Edit] = (), apart: Sequence[Fact] = ()
) -> list[Edit]:
    """The likeliest first. For each, a plan of the changed task has been found and replayed.

    For goals that exclude each other, `drops` drop one each, and `apart` are their facts.
    """
    trials = _Trials(survey, Invariants(survey, apart))
    with survey.budget.trying(_ATTEMPT_WORK):
        for edit in drops:
            trials.run(edit)
        guesses = _guesses(survey, needs)
        for edit in [each for each in guesses if each.weight >= LIKELY][:_MOST_ATTEMPTS]:
            if edit.weight < max((mend.weight for mend in trials.found), default=0) - _RIVALS:
                break
            if len(trials.found) < 2 * _MOST_MENDS:
                trials.run(edit)
        for edit in [each for each in guesses if trials.is_new(each) and each.facts][
            :_MOST_FOR_FACTS
        ]:
            if not any(mend.facts for mend in trials.found):
                trials.run(edit)
    found = ranked(trials.found, survey, needs)
    always = [mend for mend in found if mend.facts][:1]
    always += [mend for mend in found if mend.drops_a_goal][:1]
    return [mend for at, mend in enumerate(found) if at < _MOST_MENDS or mend in always]


def _guesses(survey: Survey, needs: Sequence[Need]) -> list[Edit]:
    guesses: list[Edit] = []
    missing = MissingFacts(survey, needs)
    with survey.budget.trying(_GUESSING_WORK):
        guesses.extend(slips.misspellings(survey))
    with survey.budget.trying(_GUESSING_WORK):
        missing.gather()
    for more in (
        wrong_types.parameter_types(survey),
        wrong_types.object_types(survey),
        wrong_types.supertypes(survey, needs),
        missing.edits(),
        slips.strangers(survey, missing),
        slips.swaps(survey, missing),
        slips.forgotten_adds(survey),
    ):
        with survey.budget.trying(_GUESSING_WORK):
            guesses.extend(survey.budget.paced(more))
    best: dict[Remark, Edit] = {}
    for edit in sorted(guesses, key=lambda edit: -edit.weight):
        best.setdefault(edit.remark, edit)
    return list(best.values())


class _Trials:
    def __init__(self, survey: Survey, invariants: Invariants) -> None:
        self._survey = survey
        self._invariants = invariants
        self._tried: set[str] = set()
        self.found: list[Edit] = []

    def is_new(self, edit: Edit) -> bool:
        return str(edit.remark) not in self._tried

    def run(self, edit: Edit) -> None:
        survey = self._survey
        is_needless = any(mend.facts and set(mend.facts) < set(edit.facts) for mend in self.found)
        if is_needless or not self.is_new(edit):
            return
        survey.budget.check()
        self._tried.add(str(edit.remark))
        if self._invariants.forbid_at_start(edit.facts):
            return
        work = 2 * survey.grounding_work + hot_work(_SEARCH_WORK)
        changed = edit.apply()
        plan = survey.attempt(changed, work).plan
        # A slip in a starting fact hides a thing, and so makes invariants that are not meant.
        is_exempt = edit.drops_a_goal or (edit.mismatch and edit.mismatch.use.role == "start")
        if plan is not None and (is_exempt or not self._invariants.are_broken_by(changed, plan)):
            # A change that only cuts the task short leaves more of its operators without a use.
            used = len({step.operator.name for step in plan}) / max(len(survey.task.operators), 1)
            self.found.append(edit._replace(weight=edit.weight + 20 * used - 12))
