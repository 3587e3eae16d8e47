"""Invariant candidates: if an operator replaces one fact by another, the two may be mutex."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from planner.language.model import Atom, Fact, Operator, Task
from planner.language.normal_form import members, normal
from planner.runtime.budget import Budget


class StripsParts(NamedTuple):
    """An operator's positive preconditions, add list and delete list."""

    needs: list[Atom]
    adds: list[Atom]  # without those that it needs, and those under a condition
    deletes: list[Atom]


def strips_parts(operator: Operator) -> StripsParts:
    needs = [part for part in members(normal(operator.precondition)) if isinstance(part, Atom)]
    needed, effects = {atom[:2] for atom in needs}, operator.all_effects
    plain = [each for each in effects if not each.variables and not members(each.condition)]
    adds = [each.atom for each in plain if each.adds and each.atom[:2] not in needed]
    return StripsParts(needs, adds, [each.atom for each in effects if not each.adds])


class Link(NamedTuple):
    """Two predicates, and the pairs of argument positions in which they have the same term."""

    one: str
    other: str
    places: frozenset[tuple[int, int]]

    @property
    def back(self) -> Link:
        return Link(self.other, self.one, frozenset((j, i) for i, j in self.places))

    def joins(self, one: Fact, other: Fact) -> bool:
        is_about = (one[0], other[0]) == (self.one, self.other) and one != other
        return is_about and all(one[i + 1] == other[j + 1] for i, j in self.places)


def link_of(one: Atom, other: Atom) -> Link:
    pairs = product(enumerate(one.terms), enumerate(other.terms))
    same = frozenset((i, j) for (i, term), (j, twin) in pairs if term == twin)
    return Link(one.predicate, other.predicate, same)


def invariant_candidates(task: Task, budget: Budget) -> Iterator[tuple[Atom, Atom]]:
    """Pairs of an atom that an operator needs and deletes, and one that it adds."""
    for each in map(strips_parts, task.operators):
        for old, new in budget.paced(product(each.deletes, each.adds)):
            if any(old[:2] == atom[:2] for atom in each.needs):
                yield old, new
