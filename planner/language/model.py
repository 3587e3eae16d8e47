"""The lifted model: a task as its author wrote it, whatever the language.

Each predicate and object has one spelling throughout a task, so names compare as plain strings.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from planner.source import Position

Fact = tuple[str, ...]  # the predicate, then the objects


def fact_text(fact: Fact) -> str:
    return f"{fact[0]}({','.join(fact[1:])})" if len(fact) > 1 else fact[0]


def plain_number(value: Fraction) -> int | float:
    """An exact value as results report it: whole, or else the nearest float."""
    return int(value) if value.denominator == 1 else float(value)


class Variable(NamedTuple):
    """Ranges over the objects that have any of its types; without types, over all."""

    name: str
    types: tuple[str, ...] = ()


Term = str | Variable  # a string is an object
Binding = Mapping[Variable, str]


def bound(term: Term, binding: Binding) -> str:
    return term if isinstance(term, str) else binding[term]


EQUALS = "="  # the predicate that holds of each object and itself


class Atom(NamedTuple):
    """A fact, or a cost table's entry, that may have variables."""

    predicate: str
    terms: tuple[Term, ...]
    position: Position

    def fact(self, binding: Binding) -> Fact:
        return (self.predicate, *[bound(term, binding) for term in self.terms])


class Not(NamedTuple):
    part: Condition


class Junction(NamedTuple):
    """Holds if all parts do (and), or if any does (or)."""

    parts: tuple[Condition, ...]
    needs_all: bool = True


class Quantified(NamedTuple):
    """Holds if its part does for all values of the variables (forall), or for any (exists)."""

    variables: tuple[Variable, ...]
    part: Condition
    needs_all: bool


Condition = Atom | Not | Junction | Quantified
ALWAYS = Junction(())


class Effect(NamedTuple):
    """Adds or deletes the atom, for all values of `variables` under which `condition` held."""

    atom: Atom
    adds: bool
    variables: tuple[Variable, ...] = ()
    condition: Condition = ALWAYS


class Outcome(NamedTuple):
    """Effects that happen by chance, on top of the operator's own."""

    probability: Fraction
    effects: tuple[Effect, ...]
    position: Position


class Operator(NamedTuple):
    name: str
    parameters: tuple[Variable, ...]
    header: tuple[str | Variable, ...]  # pieces of text, with a variable where its value goes
    precondition: Condition
    effects: tuple[Effect, ...]
    cost: Fraction | Atom
    position: Position
    outcomes: tuple[Outcome, ...] = ()


class DerivedRule(NamedTuple):
    """`head` holds wherever `body` does. A body negates only heads of earlier strata."""

    head: Atom
    body: Condition


@dataclass(frozen=True, eq=False, repr=False)
class Task:
    """A world, a start and a goal."""

    objects: Mapping[str, frozenset[str]]  # each with all its types, inherited ones too
    initial: tuple[Atom, ...]
    goal: Condition
    operators: tuple[Operator, ...]
    values: Mapping[Fact, Fraction] = field(default_factory=dict)  # the cost tables
    strata: tuple[tuple[DerivedRule, ...], ...] = ()

    def objects_of(self, variable: Variable) -> list[str]:
        return [
            name
            for name, types in self.objects.items()
            if not variable.types or not types.isdisjoint(variable.types)
        ]

    def __repr__(self) -> str:
        return f"<Task with {len(self.objects)} objects and {len(self.operators)} operators>"


class Step(NamedTuple):
    """An operator with a value for each parameter. As a string, its header filled in."""

    operator: Operator
    arguments: tuple[str, ...]

    @property
    def binding(self) -> Binding:
        return dict(zip(self.operator.parameters, self.arguments, strict=True))

    @property
    def code(self) -> str:
        """The form for programs: `(go a c)`."""
        return f"({' '.join([self.operator.name, *self.arguments]).lower()})"

    def __str__(self) -> str:
        binding = self.binding
        return "".join(bound(piece, binding) for piece in self.operator.header)

    def __repr__(self) -> str:
        return self.code
