"""The parts of a condition that decide it in a state."""

from collections.abc import Iterator, Sequence

from planner.language.interpreter import LiftedState
from planner.language.model import Atom, Binding, Condition, Fact, Junction, Not, Quantified
from planner.language.normal_form import literals
from planner.source import NOWHERE, Position


def position_of(condition: Condition, otherwise: Position = NOWHERE) -> Position:
    return next((atom.position for atom, _ in literals(condition)), otherwise)


def partly_bound(atom: Atom, binding: Binding) -> Atom:
    """The atom with the binding's values. Its other variables stay."""
    terms = tuple(t if isinstance(t, str) else binding.get(t, t) for t in atom.terms)
    return atom._replace(terms=terms)


def false_part(
    world: LiftedState, condition: Condition, wanted: bool, binding: Binding
) -> tuple[Condition, Binding]:
    """The smallest part that is enough to make the condition miss the wanted value."""
    if isinstance(condition, Not):
        return false_part(world, condition.part, not wanted, binding)
    if isinstance(condition, Atom) or condition.needs_all != wanted:
        return condition if wanted else Not(condition), binding
    if isinstance(condition, Junction):
        parts = (part for part in condition.parts if world.holds(part, binding) != wanted)
        return false_part(world, next(parts), wanted, binding)
    assert isinstance(condition, Quantified)
    bindings = world.witnesses(condition.variables, condition.part, not wanted, binding)
    return false_part(world, condition.part, wanted, next(bindings))


def supports(
    world: LiftedState, condition: Condition, wanted: bool, binding: Binding
) -> Iterator[tuple[Fact, bool]]:
    """Facts, with their truth values, that suffice to make the condition `wanted`."""
    if isinstance(condition, Atom):
        yield condition.fact(binding), wanted
    elif isinstance(condition, Not):
        yield from supports(world, condition.part, not wanted, binding)
    else:
        if isinstance(condition, Junction):
            cases = ((p, binding) for p in condition.parts if world.holds(p, binding) == wanted)
        else:
            inner = world.witnesses(condition.variables, condition.part, wanted, binding)
            cases = ((condition.part, each) for each in inner)
        for part, values in cases:
            yield from supports(world, part, wanted, values)
            if condition.needs_all != wanted:
                return


def closest(
    world: LiftedState, parts: Sequence[Condition], binding: Binding
) -> tuple[Binding, list[Condition]]:
    """Values under which as many parts hold as can, earlier ones first, and the other parts."""
    kept: list[Condition] = []
    unmet, best = [], binding
    for part in parts:
        found = next(world.solutions([*kept, part], binding), None)
        if found is None:
            unmet.append(part)
        else:
            kept.append(part)
            best = found
    return best, unmet
