"""Learning curves: a run's policy, evaluated at fixed numbers of steps."""

from bisect import bisect_right
from dataclasses import dataclass, field

from planner.mdp.policies.evaluation import Evaluation
from rl.agents.agent import Agent, Progress, Stochastic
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

    def is_met_by(self, chance: float | None, cost: float | None, is_approximate: bool) -> bool:
        """Where the task or the policy is random, near enough will do."""
        if self.cost is None or self.success_rate is None or cost is None or chance is None:
            return False
        if not is_approximate:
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


@dataclass
class CurveRecorder:
    _evaluator: PolicyEvaluator
    _yardstick: Yardstick
    _checkpoints: list[int]
    _regret: Regret | None = None
    _curve: Curve | None = None
    _totals: list[tuple[int, float]] = field(default_factory=list)  # episodes and their returns

    def record(self, agent: Agent, progress: Progress) -> int:
        """Adds a point to the curve. Returns the next checkpoint, or the last one again."""
        self._curve = curve = self._curve or Curve(regret=[] if self._regret else None)
        task, penalty = self._evaluator.task, self._yardstick.penalty
        policy = agent.policy(self._evaluator.model)
        assert policy is not None
        found = self._evaluator.evaluate(policy, is_final=False)
        if self._regret and curve.regret is not None:
            curve.regret.append(self._regret.total(progress.simulator))
        curve.steps.append(progress.steps)
        curve.greedy_return.append(found.expected_return(penalty))
        is_approximate = task.is_uncertain or isinstance(policy, Stochastic)
        if not self._yardstick.is_met_by(found.success_rate, found.cost, is_approximate):
            curve.steps_to_optimal = None
        elif curve.steps_to_optimal is None:
            curve.steps_to_optimal = progress.steps

        total = -progress.cost * float(task.packed.task.cost_unit) - progress.failed * penalty
        self._totals.append((progress.ended, total))
        halfway = bisect_right(curve.steps, progress.steps // 2) - 1
        ended_before, total_before = self._totals[halfway]
        recent = progress.ended - ended_before
        curve.mean_training_return = total / progress.ended if progress.ended else None
        curve.training_return.append(
            (total - total_before) / recent if recent else curve.mean_training_return
        )
        return self._checkpoints[min(len(curve.steps), len(self._checkpoints) - 1)]

    def curve(self, final: Evaluation | None) -> Curve | None:
        """An agent that never paused had its final policy from the start: its curve is flat."""
        if self._curve or final is None:
            return self._curve
        steps, is_uncertain = self._checkpoints, self._evaluator.task.is_uncertain
        is_met = self._yardstick.is_met_by(final.success_rate, final.cost, is_uncertain)
        returns = [final.expected_return(self._yardstick.penalty)] * len(steps)
        return Curve(steps, returns, [None] * len(steps), steps_to_optimal=0 if is_met else None)
