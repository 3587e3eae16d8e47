"""Negation normal form, with each quantifier moved as far inwards as it goes (miniscoping).

This never multiplies out, so it keeps a condition's size. With narrow quantifiers, a condition
costs the number of objects to the power of the variables that are needed at once, not of all.
"""

from collections.abc import Iterable, Iterator

from planner.language.model import Atom, Condition, Junction, Not, Quantified, Variable

type Literal = tuple[Atom, bool]  # with whether it must be true


def normal(condition: Condition, holds: bool = True) -> Condition:
    if isinstance(condition, Atom):
        return condition if holds else Not(condition)
    if isinstance(condition, Not):
        return normal(condition.part, not holds)
    needs_all = condition.needs_all == holds
    if isinstance(condition, Junction):
        return _joined([normal(part, holds) for part in condition.parts], needs_all)
    return _narrowed(condition.variables, normal(condition.part, holds), needs_all)


def members(condition: Condition, needs_all: bool = True) -> tuple[Condition, ...]:
    """The parts of a conjunction, or of a disjunction. Anything else is its own only part."""
    if isinstance(condition, Junction) and condition.needs_all == needs_all:
        return condition.parts
    return (condition,)


def as_literal(condition: Condition) -> Literal | None:
    if isinstance(condition, Atom):
        return condition, True
    if isinstance(condition, Not) and isinstance(condition.part, Atom):
        return condition.part, False
    return None


def literals(condition: Condition, holds: bool = True) -> Iterator[Literal]:
    """Every atom in the condition, with its polarity: False under an odd number of negations."""
    if isinstance(condition, Atom):
        yield condition, holds
    elif isinstance(condition, Junction):
        for part in condition.parts:
            yield from literals(part, holds)
    else:
        yield from literals(condition.part, holds != isinstance(condition, Not))


def free_variables(condition: Condition) -> dict[Variable, None]:
    """A set, in order of first appearance."""
    if isinstance(condition, Atom):
        return {term: None for term in condition.terms if isinstance(term, Variable)}
    if isinstance(condition, Junction):
        return {variable: None for part in condition.parts for variable in free_variables(part)}
    bound = condition.variables if isinstance(condition, Quantified) else ()
    return {variable: None for variable in free_variables(condition.part) if variable not in bound}


def _joined(parts: Iterable[Condition], needs_all: bool) -> Condition:
    flat = tuple([member for part in parts for member in members(part, needs_all)])
    return flat[0] if len(flat) == 1 else Junction(flat, needs_all)


def _narrowed(variables: tuple[Variable, ...], part: Condition, needs_all: bool) -> Condition:
    """Bucket elimination (Dechter 1999): binds the variable with the fewest neighbours first."""
    if isinstance(part, Junction) and part.needs_all == needs_all:
        return _joined([_narrowed(variables, each, needs_all) for each in part.parts], needs_all)
    pending = [(member, set(free_variables(member))) for member in members(part, not needs_all)]

    def neighbours(variable: Variable) -> set[Variable]:
        return {variable}.union(*(free for _, free in pending if variable in free))

    while variables:
        chosen = min(variables, key=lambda variable: len(neighbours(variable)))
        met = neighbours(chosen)
        inside = _joined([member for member, free in pending if chosen in free], not needs_all)
        pending = [(member, free) for member, free in pending if chosen not in free]
        private = met.difference(*(free for _, free in pending))
        bound = tuple(variable for variable in variables if variable in private)
        variables = tuple(variable for variable in variables if variable not in private)
        pending.append((Quantified(bound, inside, needs_all), met.difference(bound)))
    return _joined([member for member, _ in pending], not needs_all)
