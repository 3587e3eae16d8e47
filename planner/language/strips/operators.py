"""Translates parsed `.strips` operators into the lifted model."""

from collections import Counter
from fractions import Fraction

from planner.language.model import (
    EQUALS,
    Atom,
    Condition,
    Effect,
    Junction,
    Not,
    Operator,
    Outcome,
    plain_number,
)
from planner.language.strips.names import Names, Symbols, number
from planner.language.strips.scope import Scope
from planner.language.strips.words import Clause, Item, WrittenOperator
from planner.runtime.budget import INTERPRETED_WORK, Budget


class OperatorReader:
    def __init__(self, written: WrittenOperator, names: Names, budget: Budget) -> None:
        self._budget = budget
        self._written = written
        self._names = names
        self._scope = Scope(written, names)

    @property
    def long_name(self) -> str:
        """All the header's words but its variables."""
        return "-".join(word for word in self._scope.words if isinstance(word, str))

    def read(self) -> Operator:
        _refuse_repeats(self._written.clauses)
        condition, *clauses = self._written.clauses
        conditions = []
        for item in condition.items:
            with self._names.mistakes:
                conditions.append(self._condition(item))
        cost: Fraction | Atom = Fraction(1)
        effects: list[list[Effect]] = [[]]  # the certain ones, then those of each outcome
        chances: list[Clause] = []
        for clause in clauses:
            if clause.kind == "COST":
                cost = self._cost(clause.items[0])
            elif clause.kind == "OUTCOME":
                chances.append(clause)
                effects.append([])
            else:
                for item in clause.items:
                    with self._names.mistakes:
                        effects[-1].append(self._effect(item, clause))
        return Operator(
            name=str(self._scope.words[0]),
            parameters=self._scope.parameters,
            header=self._scope.header,
            precondition=Junction(tuple(conditions)),
            effects=tuple(effects[0]),
            cost=(cost,),
            position=self._written.header[0].position,
            outcomes=_outcomes(chances, effects[1:]),
        )

    def _atom(self, item: Item, symbols: Symbols) -> Atom:
        self._budget.spend(INTERPRETED_WORK * 10)
        terms = tuple(self._scope.term(name, item) for name in item.arguments)
        return Atom(symbols.spelling(item), terms, item.word.position)

    def _condition(self, item: Item) -> Condition:
        if item.compared is None:
            atom = self._atom(item, self._names.predicates)
        elif item.word.type == "FACT" or item.compared.word.type == "FACT":
            raise item.word.error(
                "only variables and objects can be compared",
                "Write `x = y` or `x != y`. A cost table's values can be used in COST alone.",
            )
        else:
            sides = tuple(self._scope.term(side.name, side) for side in (item, item.compared))
            atom = Atom(EQUALS, sides, item.word.position)
        return Not(atom) if item.negated else atom

    def _effect(self, item: Item, clause: Clause) -> Effect:
        if item.compared:
            raise item.word.error(
                f"`{clause.keyword}` lists facts, and cannot compare or assign",
                "A comparison belongs in IF, and a cost table in the Initial Situation.",
            )
        if item.negated and clause.kind != "EFFECT":
            raise item.first.error(
                f"a fact of `{clause.keyword}` cannot be negated",
                "List it in DELETE without the negation, or use EFFECT, where a negation deletes.",
            )
        adds = clause.kind != "DELETE" and not item.negated
        return Effect(self._atom(item, self._names.predicates), adds)

    def _cost(self, item: Item) -> Fraction | Atom:
        if item.word.type == "NUMBER":
            return number(item, "a cost")
        return self._atom(item, self._names.tables)


def _refuse_repeats(clauses: list[Clause]) -> None:
    seen: set[str] = set()
    for clause in clauses:
        if clause.kind == "OUTCOME":
            seen &= {"COST"}
        elif clause.kind in seen:
            raise clause.keyword.error(
                f"this operator already has `{clause.keyword}`",
                "An operator has each of ADD, DELETE, EFFECT and COST once. If a new operator was "
                "meant, write IF after its header.",
            )
        seen.add(clause.kind)


def _outcomes(chances: list[Clause], effects: list[list[Effect]]) -> tuple[Outcome, ...]:
    outcomes = tuple(
        Outcome(number(clause.items[0], "a probability"), tuple(own), clause.keyword.position)
        for clause, own in zip(chances, effects, strict=True)
    )
    total = sum(outcome.probability for outcome in outcomes)
    if total > 1:
        raise chances[-1].keyword.error(
            f"the probabilities of this operator add up to {plain_number(total)}",
            "They may add up to at most 1. Whatever is left means that nothing more happens.",
        )
    return outcomes


def with_unique_names(operators: list[Operator], long_names: list[str]) -> tuple[Operator, ...]:
    """Operators that share a first word get their long names, numbered if those clash too."""
    first_words = Counter(operator.name.casefold() for operator in operators)
    names = [
        long_name if first_words[operator.name.casefold()] > 1 else operator.name
        for operator, long_name in zip(operators, long_names, strict=True)
    ]
    uses = Counter(name.casefold() for name in names)
    last_numbers: Counter[str] = Counter()
    for at, name in enumerate(names):
        key = name.casefold()
        while uses[key] > 1 and names[at].casefold() in uses:
            last_numbers[key] += 1
            names[at] = f"{name}-{last_numbers[key]}"
    return tuple(op._replace(name=name) for op, name in zip(operators, names, strict=True))
