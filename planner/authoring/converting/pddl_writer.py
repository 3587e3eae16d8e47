"""Writes a `.strips` task as PDDL that other planners read."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import PurePath

from planner.authoring.converting.plain_task import PlainOperator, PlainTask, exact_text
from planner.authoring.converting.renaming import Renaming
from planner.errors import InputError
from planner.language.model import EQUALS, Atom, Term, Variable
from planner.language.normal_form import Literal
from planner.runtime.budget import Budget
from planner.source import Position, printable

_KEYWORDS = (
    "and or not imply forall exists when either increase decrease assign scale-up scale-down "
    "define domain problem object number preference probabilistic oneof total-cost total-time"
)
_FOREIGN = re.compile(r"[^\w-]", re.ASCII)


def _in_ascii(character: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFD", character[0])[0]
    return f"u{ord(character[0]):x}" if _FOREIGN.match(plain) else plain


def ascii_name(name: str) -> str:
    """Accents are dropped, and other letters become their code points: `猿` is `u733f`."""
    spelling = _FOREIGN.sub(_in_ascii, name)
    return spelling if spelling[:1].isalpha() else f"n{spelling}"


class PddlWriter:
    def __init__(self, plain: PlainTask, budget: Budget) -> None:
        self._plain = plain
        self._task = task = plain.task
        self._budget = budget
        self._arities = {name: n for name, n in plain.predicates().items() if name != EQUALS}
        reserved = _KEYWORDS.split()
        self._predicates = Renaming(self._arities, ascii_name, budget, reserved)
        taken = [name.casefold() for name in self._predicates.values()]
        self._tables = Renaming(plain.tables(), ascii_name, budget, reserved + taken)
        self._objects = Renaming(task.objects, ascii_name, budget, reserved)
        self._actions = Renaming([op.name for op in task.operators], ascii_name, budget, reserved)
        stem = re.sub(r"\W+", "-", PurePath(task.initial_source.name).stem)
        self._name = Renaming([], ascii_name, budget, reserved).unused(stem)
        self._has_costs = any(each.cost != 1 for each in plain.operators)
        in_operators = [atom for each in plain.operators for atom in each.atoms()] + plain.entries()
        self._constants = {term for atom in in_operators for term in atom.terms}

    def files(self) -> dict[str, str]:
        return {
            name: "\n".join(self._budget.paced(lines)) + "\n"
            for name, lines in (("domain.pddl", self._domain()), ("problem.pddl", self._problem()))
        }

    def _domain(self) -> Iterator[str]:
        for names in (self._actions, self._predicates, self._tables, self._objects):
            for name, spelling in names.items():
                if name != spelling:
                    yield f"; {spelling} stands for {printable(name)}"
        yield f"(define (domain {self._name})"
        yield f"  (:requirements {' '.join(self._requirements())})"
        if constants := self._object_names(constants=True):
            yield f"  (:constants {constants})"
        yield "  (:predicates"
        for name, arity in self._arities.items():
            yield f"    {_signature(self._predicates[name], arity)}"
        yield "  )"
        if self._has_costs:
            yield "  (:functions\n    (total-cost) - number"
            for name, arity in self._plain.tables().items():
                yield f"    {_signature(self._tables[name], arity)} - number"
            yield "  )"
        yield from map(self._action, self._plain.operators)
        yield ")"

    def _requirements(self) -> Iterator[str]:
        conditions = [each for op in self._plain.operators for each in op.conditions]
        yield ":strips"
        if not all(holds for _, holds in conditions + self._plain.goal):
            yield ":negative-preconditions"
        if any(atom.predicate == EQUALS for atom, _ in conditions):
            yield ":equality"
        if self._has_costs:
            yield ":action-costs"
        if any(each.outcomes for each in self._plain.operators):
            yield ":probabilistic-effects"

    def _action(self, plain: PlainOperator) -> str:
        operator = plain.operator
        own = {each: each.name.removeprefix("?") for each in operator.parameters}
        spellings = Renaming(own.values(), ascii_name, self._budget)
        variables = {each: f"?{spellings[name]}" for each, name in own.items()}
        effects = self._literals(plain.changes, variables)
        if draws := [
            f"\n      {exact_text(chance)} {_conjunction(self._literals(changes, variables))}"
            for chance, changes in plain.outcomes
        ]:
            effects.append(f"(probabilistic{''.join(draws)})")
        if isinstance(plain.cost, Atom):
            entry = self._list(self._tables[plain.cost.predicate], plain.cost.terms, variables)
            effects.append(f"(increase (total-cost) {entry})")
        elif self._has_costs:
            effects.append(f"(increase (total-cost) {_number(plain.cost, operator.position)})")
        return (
            f"\n  (:action {self._actions[operator.name]}\n"
            f"    :parameters ({' '.join(variables.values())})\n"
            f"    :precondition {_conjunction(self._literals(plain.conditions, variables))}\n"
            f"    :effect {_conjunction(effects)})"
        )

    def _problem(self) -> Iterator[str]:
        yield f"(define (problem {self._name})\n  (:domain {self._name})"
        if objects := self._object_names(constants=False):
            yield f"  (:objects {objects})"
        yield "  (:init"
        for predicate, *names in self._task.initial:
            yield f"    {self._list(self._predicates[predicate], names, {})}"
        if self._has_costs:
            yield "    (= (total-cost) 0)"
            for (table, *names), value in self._task.values.items():
                number = _number(value, None)
                yield f"    (= {self._list(self._tables[table], names, {})} {number})"
        yield "  )"
        yield f"  (:goal {_conjunction(self._literals(self._plain.goal, {}))})"
        if self._has_costs:
            yield "  (:metric minimize (total-cost))"
        yield ")"

    def _object_names(self, constants: bool) -> str:
        names = (name for name in self._task.objects if (name in self._constants) == constants)
        return " ".join(self._objects[name] for name in self._budget.paced(names))

    def _literals(self, literals: list[Literal], variables: Mapping[Variable, str]) -> list[str]:
        texts = []
        for (predicate, terms, _), holds in literals:
            name = EQUALS if predicate == EQUALS else self._predicates[predicate]
            text = self._list(name, terms, variables)
            texts.append(text if holds else f"(not {text})")
        return texts

    def _list(self, head: str, terms: Iterable[Term], variables: Mapping[Variable, str]) -> str:
        words = [self._objects[t] if isinstance(t, str) else variables[t] for t in terms]
        return f"({' '.join([head, *words])})"


def _signature(name: str, arity: int) -> str:
    return f"({' '.join([name, *(f'?x{number + 1}' for number in range(arity))])})"


def _conjunction(parts: list[str]) -> str:
    return f"({' '.join(['and', *parts])})"


def _number(value: Fraction, position: Position | None) -> str:
    if "/" not in (text := exact_text(value)):
        return text
    raise InputError(
        f"PDDL cannot express the cost {value}, whose decimals never end",
        position,
        "Multiply all costs by the same number, or round this one.",
    )
