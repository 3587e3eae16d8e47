"""The part of the model that both languages can express: STRIPS with negation, costs and chance."""

from fractions import Fraction
from typing import NamedTuple

from planner.authoring.replaying.failed_conditions import position_of
from planner.errors import InputError
from planner.language.model import Atom, Condition, Effect, Fact, Operator, Quantified, Task
from planner.language.normal_form import Literal, as_literal, members, normal
from planner.source import Position

_MAX_NAMED = 20


class PlainOperator(NamedTuple):
    operator: Operator
    conditions: list[Literal]
    changes: list[Literal]
    cost: Fraction | Atom
    outcomes: list[tuple[Fraction, list[Literal]]]

    def atoms(self) -> list[Atom]:
        """All its atoms but the cost's."""
        lists = [self.conditions, self.changes, *(changes for _, changes in self.outcomes)]
        return [atom for each in lists for atom, _ in each]


class PlainTask:
    """Raises an `InputError` that names everything which does not fit."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self._unsupported: dict[str, Position] = {}
        for rule in task.rules:
            self._refuse(f"the derived predicate `{rule.head.predicate}`", rule.head.position)
        self.operators = [self._operator(operator) for operator in task.operators]
        self.goal = self._literals(task.goal, "the goal", Position(task.initial_source, 0))
        if self._unsupported:
            first, *others = self._unsupported
            if len(others) > _MAX_NAMED:
                others[_MAX_NAMED:] = [f"{len(others) - _MAX_NAMED} more"]
            raise InputError(
                f".strips cannot express {first}",
                self._unsupported[first],
                (f"Nor can it express {'; '.join(others)}. " if others else "")
                + "Keep the task in PDDL, which every command reads.",
            )

    def atoms(self) -> list[Atom]:
        """Those of the operators and the goal, without cost entries."""
        return [atom for atom, _ in self.goal] + [a for op in self.operators for a in op.atoms()]

    def entries(self) -> list[Atom]:
        return [each.cost for each in self.operators if isinstance(each.cost, Atom)]

    def predicates(self) -> dict[str, int]:
        return _arities(list(self.task.initial), self.atoms())

    def tables(self) -> dict[str, int]:
        return _arities(list(self.task.values), self.entries())

    def _refuse(self, what: str, position: Position) -> None:
        self._unsupported.setdefault(what, position)

    def _operator(self, operator: Operator) -> PlainOperator:
        name = f"`{operator.name}`"
        conditions = self._literals(operator.precondition, name, operator.position)
        changes = self._changes(operator.effects, name)
        outcomes = [(o.probability, self._changes(o.effects, name)) for o in operator.outcomes]
        constant = sum((each for each in operator.cost if isinstance(each, Fraction)), Fraction(0))
        entries = [each for each in operator.cost if isinstance(each, Atom)]
        if len(entries) + bool(constant) > 1:
            self._refuse(f"the sum of several costs in {name}", entries[0].position)
        cost = entries[0] if entries else constant
        return PlainOperator(operator, conditions, changes, cost, outcomes)

    def _changes(self, effects: tuple[Effect, ...], owner: str) -> list[Literal]:
        for effect in effects:
            if members(normal(effect.condition)):
                self._refuse(f"the conditional effect (`when`) in {owner}", effect.atom.position)
            if effect.variables:
                self._refuse(f"the universal effect (`forall`) in {owner}", effect.atom.position)
        return [(effect.atom, effect.adds) for effect in effects]

    def _literals(self, condition: Condition, owner: str, position: Position) -> list[Literal]:
        found = []
        for member in members(normal(condition)):
            if literal := as_literal(member):
                found.append(literal)
                continue
            what = "the disjunction (`or`, `imply`)"
            for part in members(member, needs_all=False):
                if isinstance(part, Quantified):
                    what = f"the quantifier (`{'forall' if part.needs_all else 'exists'}`)"
            self._refuse(f"{what} in {owner}", position_of(member, position))
        return found


def _arities(facts: list[Fact], atoms: list[Atom]) -> dict[str, int]:
    arities = {fact[0]: len(fact) - 1 for fact in facts}
    return arities | {atom.predicate: len(atom.terms) for atom in atoms}


def exact_text(value: Fraction) -> str:
    """The exact decimals, or a fraction such as `1/3` if they never end."""
    places = value.denominator.bit_length()
    scaled = value * 10**places
    if scaled.denominator != 1:
        return str(value)
    whole, rest = divmod(scaled.numerator, 10**places)
    return f"{whole}.{rest:0{places}}".rstrip("0").rstrip(".")
