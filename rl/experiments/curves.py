"""Scores a run at fixed numbers of steps."""

import time
from bisect import bisect_right
from dataclasses import dataclass, field

from planner.mdp.policies.evaluation import Evaluation
from rl.agents.episodes import Episodes
from rl.experiments.policy_evaluator import PolicyEvaluator
from rl.experiments.regret import Regret

CHANCE_SLACK = 0.01
COST_SLACK = 0.05  # both are shares of the best


@dataclass(frozen=True)
class Yardstick:
    """What every run on a task is scored against."""

    penalty: float  # of an episode that fails or is cut off
    success_rate: float | None  # the best, if it is known
    cost: int | float | None
    best_return: float | None

    def is_met_by(self, chance: float | None, cost: float | None, is_rough: bool) -> bool:
        """Where the task or the policy is random, near enough will do."""
        if self.cost is None or self.success_rate is None or cost is None or chance is None:
            return False
        if not is_rough:
            return (chance, cost) == (1, self.cost)
        is_likely = chance >= self.success_rate * (1 - CHANCE_SLACK)
        return is_likely and cost <= self.cost * (1 + COST_SLACK)


@dataclass
class Curve:
    """The lists have one value for each of `steps`. They end early if a limit ended the run."""

    steps: list[int] = field(default_factory=list)
    greedy_return: list[float] = field(default_factory=list)
    training_return: list[float | None] = field(default_factory=list)  # over the last half
    regret: list[float] | None = None  # needs the exact solution
    mean_training_return: float | None = None  # of all episodes
    steps_to_optimal: int | None = None  # from when on the greedy policy stayed optimal


def checkpoints(steps: int, per_doubling: int) -> list[int]:
    """From 0, and evenly spaced on a logarithmic axis."""
    powers = range(per_doubling * steps.bit_length())
    return sorted({0, steps, *(min(round(2 ** (n / per_doubling)), steps) for n in powers)})


class Recorder:
    def __init__(
        self, judge: PolicyEvaluator, yardstick: Yardstick, steps: list[int], regret: Regret | None
    ) -> None:
        self.seconds = 0.0
        self._judge = judge
        self._yardstick = yardstick
        self._steps = steps
        self._regret = regret
        self._unit = float(judge.packed.task.cost_unit)
        self._curve = Curve(regret=[] if regret else None)
        self._totals: list[tuple[int, float]] = []  # ended episodes, and the sum of their returns

    def next_checkpoint(self) -> int:
        return self._steps[len(self._curve.steps)]

    def record(self, episodes: Episodes) -> None:
        started = time.perf_counter()
        curve, penalty = self._curve, self._yardstick.penalty
        found = self._judge.evaluate(episodes.agent)
        if self._regret and curve.regret is not None:
            curve.regret.append(self._regret.total(episodes.agent))
        curve.steps.append(episodes.steps)
        curve.greedy_return.append(found.expected_return(penalty))
        is_rough = self._judge.is_uncertain or episodes.agent.has_mixed_policy
        if not self._yardstick.is_met_by(found.success_rate, found.cost, is_rough):
            curve.steps_to_optimal = None
        elif curve.steps_to_optimal is None:
            curve.steps_to_optimal = episodes.steps
        total = -episodes.total_cost * self._unit - episodes.failed * penalty
        self._totals.append((episodes.ended, total))
        ended_before, total_before = self._totals[
            bisect_right(curve.steps, episodes.steps // 2) - 1
        ]
        recent = episodes.ended - ended_before
        curve.mean_training_return = total / episodes.ended if episodes.ended else None
        curve.training_return.append(
            (total - total_before) / recent if recent else curve.mean_training_return
        )
        self.seconds += time.perf_counter() - started

    def level_curve(self, found: Evaluation) -> Curve:
        """Of an agent that has its policy from the start."""
        count = len(self._steps)
        is_met = self._yardstick.is_met_by(found.success_rate, found.cost, self._judge.is_uncertain)
        returns = [found.expected_return(self._yardstick.penalty)] * count
        return Curve(self._steps, returns, [None] * count, steps_to_optimal=0 if is_met else None)

    def curve(self) -> Curve:
        return self._curve
