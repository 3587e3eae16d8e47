"""PPDDL's `probabilistic`, flattened to one list of outcomes for each action."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from planner.errors import LimitReached
from planner.language.model import Outcome
from planner.source import Position

MOST_OUTCOMES = 4096


class Lottery(NamedTuple):
    """One independent draw. Its probabilities add up to 1."""

    outcomes: list[Outcome]


def joint(lotteries: Iterable[Lottery], position: Position) -> list[Outcome]:
    """Every way in which all the draws can end."""
    outcomes = [Outcome(Fraction(1), (), position)]
    for lottery in lotteries:
        if len(outcomes) * len(lottery.outcomes) > MOST_OUTCOMES:
            raise LimitReached(
                f"{position}: this has more outcomes than the limit of {MOST_OUTCOMES:,}"
            )
        outcomes = [
            Outcome(
                one.probability * other.probability, one.effects + other.effects, other.position
            )
            for one in outcomes
            for other in lottery.outcomes
        ]
    return outcomes
