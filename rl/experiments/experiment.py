"""One task, set up so that every method and every seed is measured in the same way."""

import time
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from importlib import import_module
from typing import cast

from planner.authoring.solving import why_no_plan
from planner.heuristics.ff import FF
from planner.language.model import Task
from planner.mdp.policies.rows import SHOWN_STATES
from planner.mdp.settings import state_limit_for
from planner.mdp.solutions import ExactSolution, PolicySolution
from planner.mdp.solvers.exact import optimum
from planner.mdp.solvers.planning import PLANNER_WORK, PolicyPlanner
from planner.runtime.budget import STOPS, Budget, stop_reason
from planner.search.solution import Solution
from planner.search.solving import plan_on
from planner.search.strategy import DEFAULT_STAGES
from planner.states.space import StateSpace
from rl.agents import AgentKind
from rl.agents.informed import InformedAgent
from rl.agents.shared_estimates import SharedEstimates
from rl.experiments.curves import Recorder, Yardstick, checkpoints
from rl.experiments.learning import run_agent
from rl.experiments.policy_evaluator import PolicyEvaluator
from rl.experiments.regret import Regret
from rl.experiments.results import Run
from rl.experiments.step_budget import steps_to_prove, steps_to_settle
from rl.pomdp.aliasing import Aliasing, find_aliasing
from rl.settings import Settings
from rl.simulation.hiding import screened

EXPENSIVE_ESTIMATE = 30_000  # of work; from here on, looking one up is much quicker


def given_to_planner(found: Solution) -> str:
    """What the method knew."""
    names = found.expanded_by
    is_guided = any(name not in ("bfs", "ucs") and "blind" not in name for name in names)
    return "model, heuristic" if is_guided else "model"


class Experiment:
    """Making it plans, solves exactly and settles the agents' common budget.

    Each of those has a share of the time limit, or if `restarts_clock` the whole of it.
    """

    def __init__(
        self,
        task: Task,
        settings: Settings,
        state_limit: int | None,
        budget: Budget,
        *,
        restarts_clock: bool = False,
    ) -> None:
        def stage(share: float) -> AbstractContextManager[None]:
            if restarts_clock:
                budget.restart_clock()
            return budget.stage(time_share=1 if restarts_clock else share)

        started = time.perf_counter()
        self.packed, observation_model = screened(task, settings.hide, budget)
        grounding_seconds = time.perf_counter() - started
        self._judge = PolicyEvaluator(
            self.packed, observation_model, state_limit_for(task.has_chance, state_limit), budget
        )
        self.has_chance, self.is_uncertain = task.has_chance, self._judge.is_uncertain
        if self.is_uncertain:  # or the first method's time would include SciPy's import
            import_module("planner.mdp.solvers.policy_iteration")
        self.settings = settings
        self.exact: ExactSolution | None = None
        self.exact_limit: str | None = None
        self.aliasing: Aliasing | None = None
        self._budget = budget
        self._planned_runs: dict[AgentKind, Run] = {}
        self._estimate_work = 1  # of one state
        self._estimates: SharedEstimates | None = None
        self._gaps: memoryview[float] | None = None
        with stage(1 / 4):
            self.planned = self._plan()  # with chance, by the replanner
        self.planned.seconds["ground"] = grounding_seconds
        with stage(1 / 3):
            self.yardstick = Yardstick(self._judge.penalty.amount, None, None, None)
        with stage(1 / 3):
            self._solve_exactly()
        with stage(1 / 4):
            self.cause = self._cause()  # of there being no plan
        self.explain(self.planned)
        with stage(1 / 4):
            self._weigh_estimates()
            self.checkpoints = self._settle_steps()

    def lrtdp(self) -> PolicySolution:
        found = self._planned_policy("lrtdp")
        self.explain(found)
        return found

    def explain(self, found: Solution) -> None:
        """If it says that there is no plan, gives it the cause."""
        if found.status == "unsolvable" and self.cause:
            found.explanation = self.cause

    def run(self, kind: AgentKind, seed: int) -> Run:
        if same := self._planned_runs.get(kind):
            return replace(same, settings=replace(same.settings, seed=seed))
        regret = None if self._gaps is None else Regret(self._judge.mdp, self._gaps)
        recorder = Recorder(self._judge, self.yardstick, self.checkpoints, regret)
        settings = replace(self.settings, seed=seed)
        run = run_agent(self._judge, kind, settings, recorder=recorder, estimates=self._estimates)
        run.q_table = None  # or every run's table would stay in memory
        if issubclass(kind, InformedAgent) and run.evaluation and not run.used_particles:
            self._planned_runs[kind] = run  # no seed changes it
        return run

    def _plan(self) -> Solution:
        if self.has_chance:
            return self._planned_policy("replan")
        budget = self._budget
        work = budget.unless_timed(PLANNER_WORK)  # it must not keep the table waiting
        stages = [each._replace(work_limit=min(each.work_limit, work)) for each in DEFAULT_STAGES]
        return plan_on(self.packed, stages, budget)

    def _solve_exactly(self) -> None:
        import numpy as np

        observation_model = self._judge.observation_model
        try:
            best = optimum(self.packed, self._judge.state_limit, self._budget)
            exact, agents_penalty = best.solution(self.settings.objective), self.yardstick.penalty
            penalty = best.fair_penalty(agents_penalty)
            if self.has_chance and exact.dead_ends:  # it was worked out for just this
                penalty = agents_penalty
            elif observation_model:  # groping may well cost more than twice the way from anywhere
                penalty = max(penalty, agents_penalty)
            best_return, gaps = best.gaps(penalty)
            if observation_model:
                self.aliasing = find_aliasing(best.policy.mdp, observation_model, gaps)
        except STOPS as stop:
            self.exact_limit = stop_reason(stop)
            return
        self.exact, self._judge.mdp = exact, best.policy.mdp
        if not observation_model:  # regret is counted by state, and such an agent has none
            self._gaps = cast("memoryview[float]", np.append(gaps, 0.0).data)  # never empty
        self.yardstick = Yardstick(penalty, exact.success_rate, exact.cost, best_return)

    def _cause(self) -> str | None:
        if self.planned.status == "unsolvable" or (self.exact and self.exact.plan is None):
            return why_no_plan(self.packed.task.lifted, self._budget)
        return None

    def _settle_steps(self) -> list[int]:
        """Returns the checkpoints. It takes the optimum from the planner if need be."""
        planned = self.planned
        if self.exact is None and planned.optimal and planned.cost is not None:
            penalty = max(self.yardstick.penalty, 4 * planned.cost)
            self.yardstick = Yardstick(penalty, 1.0, planned.cost, -planned.cost)
        steps = self.settings.steps
        if steps is None and self.is_uncertain:
            steps = steps_to_settle(self._judge, self.yardstick, self.settings.hide)
        elif steps is None:
            steps = steps_to_prove(self._judge, self._estimate_work)
        self.settings = replace(self.settings, steps=steps, early_stop=False)
        is_sampled = self.is_uncertain and self.exact is None
        return checkpoints(steps, 1 if is_sampled else 2 if self.is_uncertain else 6)

    def _planned_policy(self, method: str) -> PolicySolution:
        planner = PolicyPlanner(
            self.settings.heuristic, self._judge.state_limit, SHOWN_STATES, self._budget
        )
        return planner.run(method, self.packed)

    def _weigh_estimates(self) -> None:
        with suppress(*STOPS):
            space = StateSpace(self.packed, self._budget)
            ff, before = FF(space, space.task.costs), self._budget.work
            ff.estimate(0)
            self._estimate_work = self._budget.work - before
            if self._estimate_work >= EXPENSIVE_ESTIMATE:
                self._estimates = SharedEstimates(space)
