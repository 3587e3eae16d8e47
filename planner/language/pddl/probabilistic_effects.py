"""PPDDL's `probabilistic`, flattened to one list of outcomes for each action."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from planner.errors import LimitReached
from planner.language.model import Outcome
from planner.runtime.budget import Budget
from planner.runtime.sizes import OUTCOME_LIMIT
from planner.source import Position


class ProbabilisticEffect(NamedTuple):
    """One independent draw. Its probabilities add up to 1."""

    outcomes: list[Outcome]


def joint(
    draws: Iterable[ProbabilisticEffect], position: Position, budget: Budget
) -> list[Outcome]:
    """The joint distribution of independent draws."""
    outcomes = [Outcome(Fraction(1), (), position)]
    for draw in draws:
        if len(outcomes) * len(draw.outcomes) > (limit := budget.outcome_limit):
            raise LimitReached(
                f"{position}: this has more outcomes than the limit of {limit:,}. "
                + OUTCOME_LIMIT.mend(limit)
            )
        outcomes = [
            Outcome(
                one.probability * other.probability, one.effects + other.effects, other.position
            )
            for one in outcomes
            for other in budget.paced(draw.outcomes)
        ]
    return outcomes
