"""Warns of outcomes whose probabilities were probably meant to add up to 1."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from planner.language.model import Caution, Effect, Operator, plain_number
from planner.wording import cost_text


def shortfalls(operators: Iterable[Operator]) -> Iterator[Caution]:
    """Where every outcome replaces a deleted fact, but the chance that is left over does not.

    A single outcome is exempt: that is the usual way to write a risk.
    """
    for operator in operators:
        if len(operator.outcomes) < 2:
            continue
        total = sum((outcome.probability for outcome in operator.outcomes), Fraction(0))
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


def _predicates(effects: Iterable[Effect], adds: bool) -> set[str]:
    return {effect.atom.predicate for effect in effects if effect.adds == adds}
