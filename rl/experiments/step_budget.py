"""The default number of steps in a comparison, scaled to what a pilot run needs."""

from rl.agents.q_learning import QLearning
from rl.agents.reinforce import Reinforce
from rl.experiments.curves import COST_SLACK, Curve, Recorder, Yardstick, checkpoints
from rl.experiments.learning import run_agent
from rl.experiments.policy_evaluator import PolicyEvaluator
from rl.settings import DEFAULT_STEPS, Settings

MIN_STEPS, MIN_HOPELESS_STEPS = 50_000, 100_000
MIN_CHANCE_STEPS, CHANCE_STEPS = 200_000, 2_000_000
AMPLE_STEPS = 1_000_000
HOPELESS_WORK = 1_000_000_000  # of one run, where the pilot fails
_ROUND_STEPS: list[int] = [digit * 10**power for power in range(9) for digit in (1, 2, 5)]


def steps_to_prove(judge: PolicyEvaluator, estimate_work: int) -> int:
    """Without chance or hidden facts."""
    pilot = run_agent(judge, QLearning, Settings())
    # Slower agents get a wide margin while that is cheap.
    ample = _round(200 * pilot.steps, MIN_STEPS, AMPLE_STEPS)
    if not pilot.optimal:  # nearly every step may meet a new state, which q-shaped estimates
        return _round(HOPELESS_WORK / estimate_work, MIN_HOPELESS_STEPS, ample)
    return _round(3 * pilot.steps, ample, DEFAULT_STEPS)


def steps_to_settle(judge: PolicyEvaluator, yardstick: Yardstick, hide: tuple[str, ...]) -> int:
    """With chance or hidden facts, where no run can prove anything."""
    if yardstick.cost is None:
        return CHANCE_STEPS
    settings = Settings(hide=hide, steps=CHANCE_STEPS, early_stop=False)
    recorder = Recorder(judge, yardstick, checkpoints(CHANCE_STEPS, 1), None)
    pilot = run_agent(judge, Reinforce if hide else QLearning, settings, recorder=recorder)
    if not pilot.curve or pilot.cost is None or pilot.steps < CHANCE_STEPS:
        return CHANCE_STEPS
    settled = _level_from(pilot.curve) if hide else pilot.curve.steps_to_optimal
    if settled is None:
        return CHANCE_STEPS
    return _round(50 * settled, MIN_CHANCE_STEPS, CHANCE_STEPS)


def _level_from(curve: Curve) -> int:
    """The steps from which the policy's return stayed near its last."""
    *_, last = returns = curve.greedy_return
    far = [at for at, each in enumerate(returns) if abs(each - last) > COST_SLACK * abs(last)]
    return curve.steps[max(far, default=-1) + 1]


def _round(steps: float, fewest: int, most: int) -> int:
    return next(each for each in _ROUND_STEPS if each >= min(max(steps, fewest), most))
