"""Runs agents on one task, so that every agent and every seed is measured in the same way."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from planner.heuristics.ff import FF
from planner.runtime.budget import STOPS
from planner.states.space import StateSpace
from rl.agents import AgentKind, make_agent
from rl.agents.prepared_task import PreparedTask
from rl.agents.shared_estimates import SharedEstimates
from rl.experiments.baselines import Baselines
from rl.experiments.curves import CurveRecorder, checkpoints
from rl.experiments.learning import run_agent
from rl.experiments.policy_evaluator import PolicyEvaluator
from rl.experiments.regret import Regret
from rl.experiments.results import Run
from rl.experiments.step_budget import steps_to_converge, steps_to_prove
from rl.settings import Settings

EXPENSIVE_ESTIMATE = 30_000  # of work; from here on, looking one up is much quicker


@dataclass(frozen=True)
class Experiment:
    task: PreparedTask
    baselines: Baselines
    evaluator: PolicyEvaluator
    settings: Settings
    checkpoints: list[int]  # the last is every run's budget of steps
    estimates: SharedEstimates | None
    _seedless_runs: dict[AgentKind, Run] = field(default_factory=dict)

    def run(self, kind: AgentKind, seed: int) -> Run:
        if same := self._seedless_runs.get(kind):
            return replace(same, settings=replace(same.settings, seed=seed))
        mdp, gaps = self.baselines.mdp, self.baselines.gaps
        regret = Regret(mdp, gaps) if mdp and gaps else None
        recorder = CurveRecorder(self.evaluator, self.baselines.yardstick, self.checkpoints, regret)
        settings = replace(self.settings, seed=seed)
        agent = make_agent(kind, self.task, settings, estimates=self.estimates)
        run = run_agent(agent, self.evaluator, recorder)
        run.q_table = None  # or every run's table would stay in memory
        if run.evaluation and not agent.depends_on_seed():
            self._seedless_runs[kind] = run
        return run


def design_experiment(task: PreparedTask, baselines: Baselines, settings: Settings) -> Experiment:
    """Unless `settings` give the budget of steps, a trial run decides it."""
    evaluator = PolicyEvaluator(task, baselines.mdp)
    estimate_work, estimates = _measure_heuristic(task)
    steps = settings.steps
    if steps is None and task.is_uncertain:
        steps = steps_to_converge(evaluator, baselines.yardstick, settings.hide)
    elif steps is None:
        steps = steps_to_prove(evaluator, estimate_work)
    # The more an evaluation costs, the fewer points a curve has. Rollouts cost the most.
    per_doubling = 6 if not task.is_uncertain else 2 if baselines.exact else 1
    settings = replace(settings, steps=steps, early_stop=False)
    points = checkpoints(steps, per_doubling)
    return Experiment(task, baselines, evaluator, settings, points, estimates)


def _measure_heuristic(task: PreparedTask) -> tuple[int, SharedEstimates | None]:
    """The work of one estimate, and a cache for all runs if that is much."""
    with suppress(*STOPS):
        space = StateSpace(task.packed, task.budget)
        ff, before = FF(space, space.task.costs), task.budget.work
        ff.estimate(0)
        work = task.budget.work - before
        return work, SharedEstimates(space, {}) if work >= EXPENSIVE_ESTIMATE else None
    return 1, None
