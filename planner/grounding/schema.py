"""An operator in the form that grounding works on: lists of literals over a row of names."""

from collections.abc import Callable, Iterator
from operator import itemgetter

from planner.errors import InputError
from planner.language.model import ALWAYS, Atom, Condition, Fact, Junction, Not, Operator, Term
from planner.source import Position

Row = tuple[str, ...]
Picker = Callable[[Row], Row]


def picker(columns: list[int]) -> Picker:
    """A function that takes those columns out of a row."""
    if len(columns) > 1:
        return itemgetter(*columns)
    return itemgetter(slice(columns[0], columns[0] + 1) if columns else slice(0))


def literals(condition: Condition, where: Position | None) -> Iterator[tuple[Atom, bool]]:
    """The atoms of a conjunction, each with whether it must be true."""
    if isinstance(condition, Atom):
        yield condition, True
    elif isinstance(condition, Not) and isinstance(condition.part, Atom):
        yield condition.part, False
    elif isinstance(condition, Junction) and condition.needs_all:
        for part in condition.parts:
            yield from literals(part, where)
    else:
        raise InputError("disjunctions and quantifiers are not supported", where)


class Schema:
    """An instance of a schema is a row: the parameters' values, then the operator's own names.

    Predicates are among those names, so each fact of an instance is a choice of its columns.
    """

    def __init__(self, operator: Operator) -> None:
        _refuse_unsupported(operator)
        self.operator = operator
        self.conditions = list(literals(operator.precondition, operator.position))
        self._columns: dict[Term, int] = {
            parameter: column for column, parameter in enumerate(operator.parameters)
        }
        self.needs = [self._picker(atom) for atom, holds in self.conditions if holds]
        self.forbids = [self._picker(atom) for atom, holds in self.conditions if not holds]
        self.adds = [self._picker(effect.atom) for effect in operator.effects if effect.adds]
        self._deletes = [
            self._picker(effect.atom) for effect in operator.effects if not effect.adds
        ]
        self.cost_entry = self._picker(operator.cost) if isinstance(operator.cost, Atom) else None
        self.constants = tuple(term for term in self._columns if isinstance(term, str))
        self.instances: list[Row] = []  # the reachable ones

    def deleted(self, instance: Row) -> list[Fact]:
        """The facts that are false after the step: adding wins over deleting."""
        added = {pick(instance) for pick in self.adds}
        return [fact for pick in self._deletes if (fact := pick(instance)) not in added]

    def _picker(self, atom: Atom) -> Picker:
        terms = (atom.predicate, *atom.terms)
        return picker([self._columns.setdefault(term, len(self._columns)) for term in terms])


def _refuse_unsupported(operator: Operator) -> None:
    if operator.outcomes:
        raise InputError(
            "tasks with chance outcomes can be read, but not solved or learnt",
            operator.outcomes[0].position,
            "Remove the OUTCOME lines, keeping the effects of the outcome to plan for.",
        )
    for effect in operator.effects:
        if effect.variables or effect.condition != ALWAYS:
            raise InputError(
                "conditional and universal effects are not supported", effect.atom.position
            )
