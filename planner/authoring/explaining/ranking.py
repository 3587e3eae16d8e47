"""Orders the mends that work, so that the likeliest slip comes first."""

from collections.abc import Sequence

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.explaining.edits import LIKELY, Edit
from planner.authoring.explaining.needs import Need
from planner.language.usage import other_place

_TIE = 1  # weights that are closer than this tell nothing


def ranked(found: Sequence[Edit], analysis: TaskAnalysis, needs: Sequence[Need]) -> list[Edit]:
    mends = [_below_its_roots(mend, found, analysis, needs) for mend in found]
    mends.sort(key=lambda mend: -mend.weight)
    return _without_taking_sides(_without_given_goals(mends, analysis), analysis)


def _below_its_roots(
    mend: Edit, found: Sequence[Edit], analysis: TaskAnalysis, needs: Sequence[Need]
) -> Edit:
    """A fact of a kind that only steps make is a short cut, if another lets the steps make it."""

    def first_need(edit: Edit) -> Need | None:
        return next((n for n in needs if any(map(n.matches, edit.facts))), None)

    own = first_need(mend)
    if not own or analysis.usage.has_role(own.atom.predicate, "start"):
        return mend
    weights = [
        other.weight - _TIE * 2
        for other in found
        if other.weight >= LIKELY
        and (need := first_need(other))
        and any(each is own for each in need.chain()[:-1])
    ]
    return mend._replace(weight=min([mend.weight, *weights]))


def _without_given_goals(mends: list[Edit], analysis: TaskAnalysis) -> list[Edit]:
    """To put a goal into the start explains nothing, so it is the last resort."""
    others = [mend for mend in mends if analysis.goal_facts.isdisjoint(mend.facts)]
    is_explained = others and (others[0] is mends[0] or others[0].weight >= LIKELY)
    return others if is_explained else mends


def _without_taking_sides(mends: list[Edit], analysis: TaskAnalysis) -> list[Edit]:
    """Where two places disagree and either may be right, one mend names both."""
    first = mends[0].mismatch if mends else None
    for rival in mends[1:]:
        second = rival.mismatch
        if not (first and second) or mends[0].weight - rival.weight >= _TIE:
            continue
        if first.subject == second.subject and first.use.reads != second.use.reads:
            reader, use, other = (
                (mends[0], first.use, second.use)
                if first.use.reads
                else (rival, second.use, first.use)
            )
            text = (
                f"{use.owner} has {analysis.quoted(use.atom)}, but {other.owner} has "
                f"{analysis.quoted(other.atom)} {other_place(use, other)}: {first.question}"
            )
            both = reader._replace(
                remark=reader.remark._replace(text=text), proof="Changing either gives a plan."
            )
            return [both, *(mend for mend in mends[1:] if mend is not rival)]
    return mends
