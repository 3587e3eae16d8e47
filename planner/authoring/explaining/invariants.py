"""Rejects a fix that breaks an invariant, by putting one thing in two places or states."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product

from planner.authoring.analysis.invariant_candidates import Link, invariant_candidates, link_of
from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.language.interpreter import LiftedState
from planner.language.model import Atom, Fact, Step, Task


class Invariants:
    """`apart` are goals that are proved never to hold together."""

    def __init__(self, analysis: TaskAnalysis, apart: Sequence[Fact] = ()) -> None:
        self._analysis = analysis
        self._apart = apart

    def forbid_at_start(self, facts: Iterable[Fact]) -> bool:
        """Whether a new fact is mutex with a starting fact: steps turn each into the other.

        This looks at the operators alone, so it also serves where none of them can apply yet.
        """
        start = self._analysis.starting_facts
        return any(
            self._joins_any(link, [fact])
            and not self._joins_any(link, start[link.one])  # the start keeps them apart
            for fact in facts
            for link in self._links
            if link.one == fact[0] != link.other and link.places and link.back in self._links
        )

    def are_broken_by(self, changed: Task, plan: Iterable[Step]) -> bool:
        """Whether the changed task's plan passes a state with two facts that exclude each other."""
        world = LiftedState(changed, self._analysis.budget)
        held: dict[int, set[Fact]] = defaultdict(set)

        def clashes(changes: dict[Fact, bool]) -> bool:
            for fact in self._analysis.budget.paced(sorted(changes, key=changes.__getitem__)):
                for group in self._groups.get(fact, ()):
                    if not changes[fact]:
                        held[group].discard(fact)
                    elif any(self._are_one_thing(fact, other) for other in held[group]):
                        return True
                    else:
                        held[group].add(fact)
            return False

        start = dict.fromkeys(changed.initial, True)
        return clashes(start) or any(clashes(world.take(step)) for step in plan)

    def _joins_any(self, link: Link, facts: Iterable[Fact]) -> bool:
        pairs = product(facts, self._analysis.starting_facts[link.other])
        return any(link.joins(*pair) for pair in self._analysis.budget.paced(pairs))

    def _are_one_thing(self, one: Fact, other: Fact) -> bool:
        """Whether a mutex is meant. Some are accidents, as when the start has only one coin."""
        if one[0] == other[0] and not set(one[1:]) & set(other[1:]):
            return len(self._analysis.starting_facts[one[0]]) == 1 and self._only_moves(one[0])
        return any(
            _fits_candidate(old, new, *pair)
            for old, new in self._analysis.budget.paced(self._candidates)
            for pair in ((one, other), (other, one))
        ) or (one[0] == other[0] and self._comes_back(one, other))

    def _only_moves(self, predicate: str) -> bool:
        uses = self._analysis.usage.predicates[predicate]
        adders = {use.owner for use in uses if use.role == "add"}
        return bool(adders) and adders <= {use.owner for use in uses if use.role == "delete"}

    def _comes_back(self, one: Fact, other: Fact) -> bool:
        """Whether steps turn one into the other through a third fact: load, and unload."""
        return any(
            link.one == one[0]
            and link.places
            and link.back in self._links
            and all(one[at + 1] == other[at + 1] for at, _ in link.places)
            for link in self._links
        )

    @cached_property
    def _candidates(self) -> list[tuple[Atom, Atom]]:
        return list(invariant_candidates(self._analysis.task, self._analysis.budget))

    @cached_property
    def _links(self) -> set[Link]:
        return {link_of(old, new) for old, new in self._candidates}

    @cached_property
    def _groups(self) -> dict[Fact, list[int]]:
        """Each fact's mutex groups. In the unchanged task, at most one fact of a group holds."""
        facts = self._analysis.ground.facts
        groups = [[facts[number] for number in group] for group in self._analysis.mutex_groups]
        if len(self._apart) == 2:
            groups.append(list(self._apart))
        numbers = defaultdict(list)
        for number, group in enumerate(groups):
            for fact in self._analysis.budget.paced(group):
                numbers[fact].append(number)
        return numbers


def _fits_candidate(old: Atom, new: Atom, one: Fact, other: Fact) -> bool:
    link = link_of(old, new)
    is_about_one = bool(link.places) or not (old.terms and new.terms)
    return is_about_one and link.joins(one, other) and old.can_be(one) and new.can_be(other)
