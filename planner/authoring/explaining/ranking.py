"""Orders the fixes that work, so that the likeliest mistake comes first."""

from collections.abc import Sequence

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.explaining.edits import LIKELY, Edit
from planner.authoring.explaining.needs import Need
from planner.language.usage import other_place

_TIE = 1  # weights that are closer than this count as equal


def ranked(found: Sequence[Edit], analysis: TaskAnalysis, needs: Sequence[Need]) -> list[Edit]:
    fixes = [_below_deeper_fixes(fix, found, analysis, needs) for fix in found]
    fixes.sort(key=lambda fix: -fix.weight)
    return _without_taking_sides(_without_given_goals(fixes, analysis), analysis)


def _below_deeper_fixes(
    fix: Edit, found: Sequence[Edit], analysis: TaskAnalysis, needs: Sequence[Need]
) -> Edit:
    """Ranks a starting fact below any fix that lets the task's own steps achieve that fact."""

    def first_need(edit: Edit) -> Need | None:
        return next((n for n in needs if any(map(n.matches, edit.facts))), None)

    own = first_need(fix)
    if not own or analysis.usage.has_role(own.atom.predicate, "start"):
        return fix
    weights = [
        other.weight - _TIE * 2
        for other in found
        if other.weight >= LIKELY
        and (need := first_need(other))
        and any(each is own for each in need.chain()[:-1])
    ]
    return fix._replace(weight=min([fix.weight, *weights]))


def _without_given_goals(fixes: list[Edit], analysis: TaskAnalysis) -> list[Edit]:
    """To put a goal into the start explains nothing, so it is the last resort."""
    others = [fix for fix in fixes if analysis.goal_facts.isdisjoint(fix.facts)]
    is_explained = others and (others[0] is fixes[0] or others[0].weight >= LIKELY)
    return others if is_explained else fixes


def _without_taking_sides(fixes: list[Edit], analysis: TaskAnalysis) -> list[Edit]:
    """Where two places disagree and either may be right, one fix names both."""
    first = fixes[0].mismatch if fixes else None
    for rival in fixes[1:]:
        second = rival.mismatch
        if not (first and second) or fixes[0].weight - rival.weight >= _TIE:
            continue
        if first.subject == second.subject and first.use.reads != second.use.reads:
            reader = fixes[0] if first.use.reads else rival
            use, other = (first.use, second.use) if first.use.reads else (second.use, first.use)
            text = (
                f"{use.owner} has {analysis.quoted(use.atom)}, but {other.owner} has "
                f"{analysis.quoted(other.atom)} {other_place(use, other)}: {first.question}"
            )
            remark = reader.remark._replace(text=text)
            both = reader._replace(remark=remark, proof="Changing either gives a plan.")
            return [both, *(fix for fix in fixes[1:] if fix is not rival)]
    return fixes
