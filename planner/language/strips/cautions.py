"""Likely mistakes in `.strips` operators that show only once all of them are read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from planner.language.model import Atom, Caution, Effect, Operator, plain_number
from planner.language.normal_form import literals
from planner.language.spelling import nearest
from planner.language.strips.names import Names
from planner.wording import cost_text, listed


def unknown_numbered_objects(operators: list[Operator], names: Names) -> Iterator[Caution]:
    """An object like `room33`, which only conditions have, where the situations have `room3`."""
    known = {name for operator in operators for name in _objects(_added(operator))}
    for atom in (atom for operator in operators for atom in _required(operator)):
        for name in _objects([atom]):
            key = name.casefold()
            is_new = name not in known and key not in names.situation_objects
            known.add(name)
            if is_new and (series := names.series_of(key)):
                text = (
                    f"no situation has `{name}`, and no operator adds it: "
                    f"did you mean `{nearest(name, series, 0)}`?"
                )
                yield Caution("near-duplicate", text, atom.position)


def capitalised_parameters(operators: list[Operator], names: Names) -> Iterator[Caution]:
    """`Action(Go(From, To), ...)` names two objects, though variables were probably meant.

    An object that no situation has is plausible only if one operator adds it and another reads it.
    """
    readers: dict[str, set[int]] = defaultdict(set)
    for number, operator in enumerate(operators):
        for name in _objects(_required(operator)):
            readers[name].add(number)
    plausible = {
        name
        for number, operator in enumerate(operators)
        for name in _objects(_added(operator))
        if readers[name] and number not in readers[name]
    }
    for operator in operators:
        used = _objects([*_required(operator), *(each.atom for each in operator.all_effects)])
        suspects = [
            name
            for name in used
            if name in operator.header[1:] and operator.header[1] == "("
            if name not in plausible and name.casefold() not in names.situation_objects
        ]
        if suspects:
            text = (
                f"no situation has {listed([f'`{name}`' for name in suspects])}, but a capitalised "
                f"name is an object. For a variable, write `{suspects[0].lower()}`"
            )
            yield Caution("reading", text, operator.position)


def missing_probability(operators: Iterable[Operator]) -> Iterator[Caution]:
    """Probabilities that sum to less than 1, where every outcome replaces a deleted fact.

    A single outcome is exempt: that is the usual way to write a risk.
    """
    for operator in operators:
        if len(operator.outcomes) < 2:
            continue
        total = sum(outcome.probability for outcome in operator.outcomes)
        lost = _predicates(operator.effects, adds=False) - _predicates(operator.effects, adds=True)
        for outcome in operator.outcomes:
            lost &= _predicates(outcome.effects, adds=True)
        if lost and total < 1:
            rest = cost_text(plain_number(1 - total))
            text = (
                f"these probabilities add up to {cost_text(plain_number(total))}. "
                f"Every outcome adds `{min(lost)}`, but with the other {rest} it is only deleted. "
                "If that is meant, give that chance an OUTCOME too"
            )
            yield Caution("reading", text, operator.outcomes[0].position)


def _required(operator: Operator) -> Iterator[Atom]:
    return (atom for atom, _ in literals(operator.precondition))


def _added(operator: Operator) -> Iterator[Atom]:
    return (effect.atom for effect in operator.all_effects if effect.adds)


def _objects(atoms: Iterable[Atom]) -> dict[str, None]:
    return {term: None for atom in atoms for term in atom.terms if isinstance(term, str)}


def _predicates(effects: Iterable[Effect], adds: bool) -> set[str]:
    return {effect.atom.predicate for effect in effects if effect.adds == adds}
