"""One agent's figures over all its seeds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rl.experiments.estimates import Estimate, estimate, or_infinite
from rl.experiments.results import Run


@dataclass(frozen=True)
class Summary:
    """One agent over all its seeds. A run that fails has an infinite cost."""

    solved_share: float  # of runs whose policy reaches the goal
    optimal_share: float | None  # None, like the others, where the optimum is unknown
    success_rate: Estimate  # only a lower bound, unless it `is_conclusive`
    cost: Estimate
    steps_to_optimal: Estimate | None
    regret: Estimate | None
    training_return: Estimate | None  # None if a run ended no episode
    greedy_return: Estimate | None
    seconds: Estimate
    is_conclusive: bool = True  # no run had too many rollouts cut off


def summary(runs: Sequence[Run], knows_optimum: bool) -> Summary:
    def of_all(values: list[float | None]) -> Estimate | None:
        known = [value for value in values if value is not None]
        return estimate(known) if len(known) == len(values) else None

    curves = [run.curve if run.curve and run.curve.steps else None for run in runs]
    until = [or_infinite(curve.steps_to_optimal if curve else None) for curve in curves]
    # A run that a limit cut short took fewer steps, so its regret is not comparable.
    whole = [run.curve if run.steps == run.settings.steps else None for run in runs]
    is_conclusive = all(run.success_rate is not None for run in runs)
    last_returns = [curve.greedy_return[-1] if curve else None for curve in curves]
    return Summary(
        solved_share=sum(run.status == "solved" for run in runs) / len(runs),
        optimal_share=sum(map(math.isfinite, until)) / len(runs) if knows_optimum else None,
        success_rate=estimate([run.least_success_rate for run in runs]),
        cost=estimate([or_infinite(run.cost) for run in runs]),
        steps_to_optimal=estimate(until) if knows_optimum else None,
        regret=of_all([curve.regret[-1] if curve and curve.regret else None for curve in whole]),
        training_return=of_all([curve.mean_training_return if curve else None for curve in curves]),
        greedy_return=of_all(last_returns) if is_conclusive else None,
        seconds=estimate([run.seconds for run in runs]),
        is_conclusive=is_conclusive,
    )
