"""A forgotten DELETE: an operator gives a thing a new place, and leaves it in the old one too."""

from collections.abc import Iterator
from itertools import product

from planner.authoring.analysis.invariant_candidates import (
    StripsParts,
    invariant_candidates,
    link_of,
    strips_parts,
)
from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.checking import limits
from planner.authoring.checking.findings import Finding, Kind, Severity
from planner.authoring.explaining.edits import with_effect
from planner.language.interpreter import LiftedState
from planner.language.model import Atom, Binding, Operator, Variable
from planner.language.usage import has_one_each, shared_places
from planner.runtime.build import hot_work

_MAX_WITNESSES = 20


def forgotten_deletes(analysis: TaskAnalysis) -> Iterator[Finding]:
    search = _ForgottenDeletes(analysis)
    for operator, numbers in analysis.ground.steps.by_operator():
        reported = set()
        for old, new in search.suspects(strips_parts(operator)):
            if old[:2] not in reported and (found := search.confirmed(operator, numbers, old, new)):
                reported.add(old[:2])
                if not _is_needed(analysis, operator, old, new):
                    yield found


def _is_needed(analysis: TaskAnalysis, operator: Operator, old: Atom, new: Atom) -> bool:
    """Whether the goal asks for both facts, or the delete would leave the task without a plan."""
    link = link_of(old, new)
    olds, news = ([f for f in analysis.goal_facts if atom.can_be(f)] for atom in (old, new))
    if any(link.joins(*pair) for pair in analysis.budget.paced(product(olds, news))):
        return True
    if not analysis.has_goal_state:
        return False
    work = 2 * analysis.grounding_work + hot_work(limits.NEEDED_DELETE_WORK)
    changed = with_effect(analysis.task, operator, old, False)
    return analysis.attempt(changed, work).status == "unsolvable"


class _ForgottenDeletes:
    def __init__(self, analysis: TaskAnalysis) -> None:
        self._analysis = analysis
        self._first_uses = analysis.graph.first_uses() if analysis.graph else []
        self._candidates = {
            link_of(*pair) for pair in invariant_candidates(analysis.task, analysis.budget)
        }
        # If an operator adds such a fact and deletes nothing, several are meant to hold at once.
        self._multivalued = {
            new.predicate
            for each in map(strips_parts, analysis.task.operators)
            for new in each.adds
            if not each.deletes and all(old.predicate != new.predicate for old in each.needs)
        }

    def suspects(self, parts: StripsParts) -> Iterator[tuple[Atom, Atom]]:
        """A fact that the operator needs and keeps, with an add that should have replaced it."""
        deleted = {atom[:2] for atom in parts.deletes}
        kept = [atom for atom in parts.needs if atom[:2] not in deleted]
        for old, new in self._analysis.budget.paced(product(kept, parts.adds)):
            if old.predicate == new.predicate:
                is_suspect = self._is_move(old, new, parts)
            else:
                # If another operator replaces the new fact by the old one, they are two states
                # of one thing, unless this operator deletes something else in exchange.
                link = link_of(new, old)
                is_about_one = bool(link.places) or not old.terms
                deletes_another = any(
                    link_of(new, each) == link
                    or (each.predicate == new.predicate and bool(link_of(new, each).places))
                    for each in parts.deletes
                )
                is_suspect = is_about_one and link in self._candidates and not deletes_another
            if is_suspect:
                yield old, new

    def _is_move(self, old: Atom, new: Atom, parts: StripsParts) -> bool:
        usage, places = self._analysis.usage, shared_places(old, new)
        if not places and new.predicate in self._multivalued:
            return False
        needed = {atom[:2] for atom in parts.needs}
        for atom in parts.deletes:
            is_alike = atom.predicate == new.predicate
            is_same_thing = is_alike and {*places} <= {*shared_places(atom, new)}
            if is_same_thing and atom[:2] != new[:2] and (atom[:2] in needed or not places):
                return False
            if not is_alike and link_of(new, atom) in self._candidates:
                return False  # the new fact takes the place of that one
        moved = [at for at in range(len(old.terms)) if at not in places]
        is_variable = any(
            isinstance(use.atom.terms[at], Variable)
            for use in usage.predicates[old.predicate]
            if use.role == "condition"
            for at in moved
        )
        if not (is_variable or usage.has_role(old.predicate, "delete")):
            return False
        is_candidate = link_of(old, new) in self._candidates
        return is_candidate or has_one_each(self._analysis.task, old.predicate, places)

    def confirmed(self, operator: Operator, numbers: range, old: Atom, new: Atom) -> Finding | None:
        """A finding, if steps that make both facts true are found and replayed."""
        analysis, uses = self._analysis, self._first_uses
        used = sorted((uses[number], number) for number in numbers if uses and uses[number] >= 0)
        for state, number in used[:_MAX_WITNESSES]:
            assert analysis.graph
            way = [*analysis.graph.way_to(state), number]
            binding = analysis.ground.steps[number].binding
            if self._leaves_both(way, old, new, binding):
                text = (
                    f"{operator.name} adds {analysis.quoted(new)} but does not delete "
                    f"{analysis.quoted(old)}: {analysis.way_text(way)}, both "
                    f"{analysis.quoted(old, binding)} and {analysis.quoted(new, binding)} hold. "
                    "Is a delete missing?"
                )
                return Finding(Severity.WARNING, Kind.TWO_PLACES, new.position, text)
        return None

    def _leaves_both(self, way: list[int], old: Atom, new: Atom, binding: Binding) -> bool:
        ground = self._analysis.ground
        world = LiftedState(self._analysis.task, self._analysis.budget)
        for operator in way:
            world.take(ground.steps[operator], ground.branch_of(operator))
        are_two = old.fact(binding) != new.fact(binding)
        return are_two and world.holds(old, binding) and world.holds(new, binding)
