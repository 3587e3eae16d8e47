"""The lifted model: a task as its author wrote it, whatever the language.

Each predicate and object has one spelling throughout a task, so names compare as plain strings.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from planner.errors import InputError, SettingError
from planner.language.spelling import nearest
from planner.results import Displayable
from planner.source import Position, Source, printable

type Fact = tuple[str, ...]  # the predicate, then the objects
MAX_WARNINGS = 10  # more are only counted: a generated task may have thousands

_HAS_VALUE = "(has a value) "  # cannot clash with a name, which has no brackets


def value_marker(table: str) -> str:
    """The predicate that holds where a cost table has an entry."""
    return _HAS_VALUE + table


def marked_table(predicate: str) -> str | None:
    return predicate.removeprefix(_HAS_VALUE) if predicate.startswith(_HAS_VALUE) else None


def fact_text(fact: Fact, language: str = "strips") -> str:
    if table := marked_table(fact[0]):
        return f"{fact_text((table, *fact[1:]), language)} has a value"
    if language == "pddl":
        return f"({' '.join(fact)})"
    return f"{fact[0]}({','.join(fact[1:])})" if len(fact) > 1 else fact[0]


def plain_number(value: Fraction | int) -> int | float:
    """An exact value as results report it: whole, or else the nearest float."""
    return int(value) if value.denominator == 1 else float(value)


class Variable(NamedTuple):
    """Ranges over the objects that have any of its types; without types, over all.

    A quantifier never binds a variable that is already in scope.
    """

    name: str
    types: tuple[str, ...] = ()

    def fits(self, object_types: frozenset[str]) -> bool:
        return not self.types or not object_types.isdisjoint(self.types)


type Term = str | Variable  # a string is an object
type Binding = Mapping[Variable, str]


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

    def can_be(self, fact: Fact) -> bool:
        """Whether the fact has its predicate and its objects. Variables match anything."""
        pairs = zip((self.predicate, *self.terms), fact, strict=False)
        return all(term == name or isinstance(term, Variable) for term, name in pairs)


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


type Condition = Atom | Not | Junction | Quantified
ALWAYS = Junction(())


class Effect(NamedTuple):
    """Adds or deletes the atom, for all values of `variables` under which `condition` held."""

    atom: Atom
    adds: bool
    variables: tuple[Variable, ...] = ()
    condition: Condition = ALWAYS


class Outcome(NamedTuple):
    """Stochastic effects, on top of the operator's own."""

    probability: Fraction
    effects: tuple[Effect, ...]
    position: Position


class Operator(NamedTuple):
    name: str
    parameters: tuple[Variable, ...]
    header: tuple[str | Variable, ...]  # pieces of text, with a variable where its value goes
    precondition: Condition
    effects: tuple[Effect, ...]
    cost: tuple[Fraction | Atom, ...]  # the sum of these
    position: Position
    outcomes: tuple[Outcome, ...] = ()

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        """Its own, and those of every outcome."""
        return self.effects + tuple(each for outcome in self.outcomes for each in outcome.effects)

    def branches(self) -> list[Outcome]:
        """Each possible outcome with all its effects. A deterministic operator has one."""
        rest = Fraction(1) - sum(outcome.probability for outcome in self.outcomes)
        return [
            outcome._replace(effects=self.effects + outcome.effects)
            for outcome in (*self.outcomes, Outcome(rest, (), self.position))
            if outcome.probability
        ]


class DerivedRule(NamedTuple):
    """`head` holds wherever `body` does. A body negates only heads of earlier strata.

    The head's terms are all variables, and all different.
    """

    head: Atom
    body: Condition


class Remark(NamedTuple):
    """A message about a position in the task."""

    text: str
    position: Position

    def __str__(self) -> str:
        return f"{self.position}: {self.text}" if self.position.file else self.text


class Caution(NamedTuple):
    """A likely mistake that shows without grounding or search. Every command warns of it."""

    kind: str  # as `plan check` reports it
    text: str
    position: Position


@dataclass(frozen=True, eq=False, repr=False)
class Task(Displayable):
    """A lifted planning task: objects, operators, an initial state and a goal."""

    objects: Mapping[str, frozenset[str]]  # each with all its types, inherited ones too
    initial: Mapping[Fact, int]  # each with its offset in `initial_source`
    initial_source: Source
    goal: Condition
    operators: tuple[Operator, ...]
    values: Mapping[Fact, Fraction] = field(default_factory=dict)  # the cost tables
    strata: tuple[tuple[DerivedRule, ...], ...] = ()
    language: str = "strips"  # or "pddl": what it was written in
    cautions: tuple[Caution, ...] = ()
    declarations: tuple[Atom, ...] = ()  # PDDL's predicates and functions, with typed variables
    has_problem: bool = True  # `check` also reads a domain alone, with an empty start and goal
    _ranges: dict[tuple[str, ...], list[str]] = field(default_factory=dict, init=False)

    @property
    def warnings(self) -> tuple[str, ...]:
        lines = [f"{at}: warning: {printable(text)}" for _, text, at in self.cautions]
        if lines[MAX_WARNINGS + 1 :]:
            at, count = self.cautions[MAX_WARNINGS].position, len(lines) - MAX_WARNINGS
            lines[MAX_WARNINGS:] = [f"{at}: warning: {count:,} more warnings, the first one here"]
        return tuple(lines)

    @property
    def has_chance(self) -> bool:
        return any(operator.outcomes and operator.branches()[1:] for operator in self.operators)

    @property
    def rules(self) -> list[DerivedRule]:
        return [rule for stratum in self.strata for rule in stratum]

    @property
    def fluents(self) -> set[str]:
        """The predicates that some effect or derived rule is about."""
        changed = {each.atom.predicate for op in self.operators for each in op.all_effects}
        return changed.union(rule.head.predicate for rule in self.rules)

    def determinization(self) -> Task:
        """The all-outcomes determinization. It has a plan if the goal has any chance at all."""
        if not any(operator.outcomes for operator in self.operators):
            return self
        operators = [
            operator._replace(effects=branch.effects, outcomes=())
            for operator in self.operators
            for branch in operator.branches()
        ]
        return replace(self, operators=tuple(operators))

    def can_take(self, variable: Variable, name: str) -> bool:
        return variable.fits(self.objects[name])

    def objects_of(self, variable: Variable) -> list[str]:
        if variable.types not in self._ranges:
            self._ranges[variable.types] = [n for n in self.objects if self.can_take(variable, n)]
        return self._ranges[variable.types]

    def cost_of(self, step: Step) -> Fraction:
        total = Fraction(0)
        for amount in step.operator.cost:
            if not isinstance(amount, Atom):
                total += amount
            elif (entry := amount.fact(step.binding)) in self.values:
                total += self.values[entry]
            else:
                raise InputError(
                    f"the step `{step}` costs `{fact_text(entry)}`, which has no value",
                    amount.position,
                    f"{self._misspelt_entry(entry)}Add `{fact_text(entry)} = ...` to the Initial "
                    "Situation, or rule the step out in IF.",
                )
        return total

    def _misspelt_entry(self, missing: Fact) -> str:
        """Suggests a similar table entry with an otherwise unused name, as a misspelling."""
        known = {name for fact in self.initial for name in fact[1:]}
        amounts = (amount for operator in self.operators for amount in operator.cost)
        known.update(amount.predicate for amount in amounts if isinstance(amount, Atom))
        strays = [fact_text(entry) for entry in self.values if not known.issuperset(entry)]
        twin = nearest(fact_text(missing), strays, cutoff=0.8)
        return f"Is `{twin}` a misspelling of it? " if twin else ""


def check_task(task: Task) -> None:
    if not isinstance(task, Task):
        raise SettingError(f"{task!r} is not a task: read its files with `planner.load` first")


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


def codes(plan: Iterable[Step] | None) -> list[str] | None:
    return None if plan is None else [step.code for step in plan]
