"""The default number of steps in a comparison, scaled to what a trial run needs."""

from rl.agents import make_agent
from rl.agents.q_learning import QLearning
from rl.agents.reinforce import Reinforce
from rl.experiments.curves import COST_SLACK, Curve, CurveRecorder, Yardstick, checkpoints
from rl.experiments.learning import run_agent
from rl.experiments.policy_evaluator import PolicyEvaluator
from rl.settings import DEFAULT_STEPS, Settings

MIN_STEPS, MIN_HOPELESS_STEPS = 50_000, 100_000
MIN_CHANCE_STEPS, CHANCE_STEPS = 200_000, 2_000_000
AMPLE_STEPS = 1_000_000
HOPELESS_WORK = 1_000_000_000  # of one run, where the trial fails
_ROUND_STEPS: list[int] = [digit * 10**power for power in range(9) for digit in (1, 2, 5)]


def steps_to_prove(evaluator: PolicyEvaluator, estimate_work: int) -> int:
    """Without chance or hidden facts: well over what Q-learning needs to prove its plan."""
    trial = run_agent(make_agent(QLearning, evaluator.task, Settings()), evaluator)
    # Slower agents get a wide margin while that is cheap.
    ample = _round(200 * trial.steps, MIN_STEPS, AMPLE_STEPS)
    if not trial.optimal:  # nearly every step may meet a new state, which q-shaped estimates
        return _round(HOPELESS_WORK / estimate_work, MIN_HOPELESS_STEPS, ample)
    return _round(3 * trial.steps, ample, DEFAULT_STEPS)


def steps_to_converge(
    evaluator: PolicyEvaluator, yardstick: Yardstick, hide: tuple[str, ...]
) -> int:
    """With chance or hidden facts, where no run can prove anything."""
    if yardstick.cost is None:
        return CHANCE_STEPS
    settings = Settings(hide=hide, steps=CHANCE_STEPS, early_stop=False)
    recorder = CurveRecorder(evaluator, yardstick, checkpoints(CHANCE_STEPS, 1))
    agent = make_agent(Reinforce if hide else QLearning, evaluator.task, settings)
    trial = run_agent(agent, evaluator, recorder)
    if not trial.curve or trial.cost is None or trial.steps < CHANCE_STEPS:
        return CHANCE_STEPS
    converged = _plateau_start(trial.curve) if hide else trial.curve.steps_to_optimal
    if converged is None:
        return CHANCE_STEPS
    return _round(50 * converged, MIN_CHANCE_STEPS, CHANCE_STEPS)


def _plateau_start(curve: Curve) -> int:
    """The steps from which the policy's return stayed near its last."""
    *_, last = returns = curve.greedy_return
    far = [at for at, each in enumerate(returns) if abs(each - last) > COST_SLACK * abs(last)]
    return curve.steps[max(far, default=-1) + 1]


def _round(steps: float, fewest: int, most: int) -> int:
    return next(each for each in _ROUND_STEPS if each >= min(max(steps, fewest), most))
