"""Finds the values of an operator's parameters by joining its conditions with known facts."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from planner.grounding.schema import Picker, Row, Schema, picker
from planner.language.model import Atom, Fact, Term, Variable
from planner.runtime.budget import INTERPRETED_WORK, Budget

Index = dict[Row, list[Fact]]


class Relation:
    """The facts of one predicate, with an index for each set of columns that joins look up."""

    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self._indexes: dict[tuple[int, ...], tuple[Picker, Index]] = {}

    def add(self, fact: Fact) -> None:
        self.facts.append(fact)
        for key_of, index in self._indexes.values():
            index[key_of(fact)].append(fact)

    def index(self, columns: list[int], budget: Budget) -> Index:
        if tuple(columns) not in self._indexes:
            key_of, index = self._indexes[tuple(columns)] = picker(columns), defaultdict(list)
            for fact in budget.paced(self.facts):
                index[key_of(fact)].append(fact)
        return self._indexes[tuple(columns)][1]


class _Stage(NamedTuple):
    """Extends a row by each fact that matches it; for a negated atom, passes it if none does."""

    facts_by_key: Index
    key_of: Picker
    holds: bool
    repeats: list[tuple[int, int]]  # columns of the fact that must be equal, as in `road(x,x)`


class Join:
    """The instances of a schema that satisfy `atoms`; with a trigger, those using a given fact."""

    def __init__(
        self,
        schema: Schema,
        atoms: list[tuple[Atom, bool]],
        relations: dict[str, Relation],
        budget: Budget,
        trigger: Atom | None = None,
    ) -> None:
        self._budget = budget
        self._relations = relations
        self._start = schema.constants
        self._columns: dict[Term, int] = {name: at for at, name in enumerate(self._start)}
        self._width = len(self._start)
        self._trigger: Index = {}
        self._trigger_key = picker(self._known_columns(trigger) if trigger else [])
        self._stages = [self._stage(trigger, True, self._trigger)] if trigger else []
        waiting = [(atom, holds) for atom, holds in atoms if atom is not trigger]
        while waiting:
            budget.spend(INTERPRETED_WORK * len(waiting))
            atom, holds = min(waiting, key=self._breadth)
            waiting.remove((atom, holds))
            index = relations[atom.predicate].index(self._known_columns(atom), budget)
            self._stages.append(self._stage(atom, holds, index))
        terms: list[Term] = [*schema.operator.parameters, *schema.constants]
        self._instance_of = picker([self._columns[term] for term in terms])

    def instances(self, fact: Fact = ()) -> Iterator[Row]:
        if fact:
            self._trigger.clear()
            self._trigger[self._trigger_key(fact)] = [fact]
        stages, spend = self._stages, self._budget.spend
        stack = [(self._start, 0)]  # depth first, so that partial rows never pile up
        while stack:
            row, depth = stack.pop()
            spend(INTERPRETED_WORK)
            if depth == len(stages):
                yield self._instance_of(row)
                continue
            index, key_of, holds, repeats = stages[depth]
            matches = index.get(key_of(row), ())
            if not holds:
                if not matches:
                    stack.append((row, depth + 1))
                continue
            if repeats:
                spend(INTERPRETED_WORK * len(matches))
                matches = [
                    match for match in matches if all(match[a] == match[b] for a, b in repeats)
                ]
            for match in reversed(matches):
                stack.append((row + match, depth + 1))

    def _known_columns(self, atom: Atom) -> list[int]:
        return [at for at, term in enumerate(atom.terms, 1) if term in self._columns]

    def _breadth(self, literal: tuple[Atom, bool]) -> tuple[int, int, int]:
        """Orders atoms: tests first, then those tied to bound variables, products last."""
        atom, holds = literal
        variables = {term for term in atom.terms if isinstance(term, Variable)}
        free = len(variables - self._columns.keys())
        if not free:
            return 0, 0, 0
        if not holds:
            return 3, 0, 0
        size = len(self._relations[atom.predicate].facts)
        return (1, free, size) if free < len(variables) else (2, size, free)

    def _stage(self, atom: Atom, holds: bool, index: Index) -> _Stage:
        known = [self._columns[term] for term in atom.terms if term in self._columns]
        repeats = []
        if holds:
            for at, term in enumerate(atom.terms, 1):
                first = self._columns.setdefault(term, self._width + at) - self._width
                if 0 < first < at:
                    repeats.append((first, at))
            self._width += 1 + len(atom.terms)
        return _Stage(index, picker(known), holds, repeats)
