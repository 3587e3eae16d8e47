"""One task, set up so that every method and every seed is measured in the same way."""

from __future__ import annotations

from dataclasses import replace
from importlib import import_module
from typing import cast

from planner.grounding.grounder import ground
from planner.grounding.relevance import relevant_part
from planner.language.model import Task
from planner.runtime.budget import STOPS, Budget, stop_reason
from planner.search.solving import Solution, solve_packed
from planner.search.strategy import DEFAULT_STAGES
from planner.states.packed_task import PackedTask
from rl.agents import AgentKind
from rl.agents.q_learning import QLearning
from rl.curves import Recorder, Yardstick, checkpoints
from rl.evaluation import SHOWN_STATES
from rl.exact import ExactSolution, optimum
from rl.judge import Judge
from rl.learning import Run, train
from rl.planning import PLANNER_WORK, PolicyPlanner, PolicySolution
from rl.regret import Regret
from rl.settings import DEFAULT_STEPS, Settings

FEWEST_STEPS = 50_000
CHANCE_STEPS = 2_000_000
AMPLE_STEPS = 1_000_000
_ROUND_STEPS: list[int] = [digit * 10**power for power in range(9) for digit in (1, 2, 5)]


class Lab:
    """Call `solve_exactly` and then `prepare_runs` before any `run`."""

    def __init__(self, task: Task, settings: Settings, state_limit: int, budget: Budget) -> None:
        self.packed = PackedTask(ground(task, budget), budget)
        self.has_chance = task.has_chance
        if self.has_chance:
            import_module("rl.policy_iteration")  # or the first method's time would include SciPy's
        self.settings = settings
        self.exact: ExactSolution | None = None
        self.exact_limit: str | None = None
        self._state_limit = state_limit
        self._budget = budget
        self._judge = Judge(self.packed, state_limit, budget)
        self._gaps: memoryview[float] | None = None
        self.yardstick = Yardstick(self._judge.modest_penalty, None, None, None)

    def plan(self) -> Solution:
        """With chance, the replanner's result."""
        if self.has_chance:
            return self._planned_policy("replan")
        stages = DEFAULT_STAGES
        if self._budget.time_limit is None:  # like the agents, it must not keep the table waiting
            stages = [s._replace(work_limit=min(s.work_limit, PLANNER_WORK)) for s in stages]
        try:
            relevant = relevant_part(self.packed.task, self._budget)
            is_whole = relevant is self.packed.task
            pruned = self.packed if is_whole else PackedTask(relevant, self._budget)
        except STOPS as stop:
            return Solution(explanation=stop_reason(stop))
        return solve_packed(pruned, stages, self._budget)

    def lrtdp(self) -> PolicySolution:
        return self._planned_policy("lrtdp")

    def solve_exactly(self) -> None:
        import numpy as np

        try:
            best = optimum(self.packed, self._state_limit, self._budget)
            exact, penalty = best.solution(self.settings), best.fair_penalty(self.yardstick.penalty)
            values, q = best.with_penalty(penalty)
        except STOPS as stop:
            self.exact_limit = stop_reason(stop)
            return
        self.exact, self._whole = exact, best.policy.mdp
        action_counts = np.diff(np.asarray(self._whole.first_actions)[: len(values) + 1])
        best_there = np.repeat(values, action_counts)
        gaps = best_there - q
        is_hopeless = best_there <= -penalty  # nothing more can be lost
        gaps[is_hopeless | (gaps < 1e-9 * np.abs(q))] = 0  # the second is only rounding
        self._gaps = cast("memoryview[float]", np.append(gaps, 0.0).data)  # never empty
        self.yardstick = Yardstick(penalty, exact.success_rate, exact.cost, float(values[0]))
        self._judge = Judge(self.packed, self._state_limit, self._budget, self._whole)

    def prepare_runs(self, planned: Solution) -> None:
        """Settles the common budget, and takes the optimum from the planner if need be."""
        if self.exact is None and planned.optimal and planned.cost is not None:
            penalty = max(self.yardstick.penalty, 4 * planned.cost)
            self.yardstick = Yardstick(penalty, 1.0, planned.cost, -planned.cost)
        steps = self._default_steps() if self.settings.steps is None else self.settings.steps
        self.settings = replace(self.settings, steps=steps, early_stop=False)
        is_sampled = self.has_chance and self.exact is None
        self.checkpoints = checkpoints(steps, 1 if is_sampled else 2 if self.has_chance else 6)

    def run(self, kind: AgentKind, seed: int) -> Run:
        regret = None if self._gaps is None else Regret(self._whole, self._gaps)
        recorder = Recorder(self._judge, self.yardstick, self.checkpoints, regret)
        run = train(self._judge, kind, replace(self.settings, seed=seed), recorder=recorder)
        run.q_table = None  # or every run's table would stay in memory
        return run

    def _planned_policy(self, method: str) -> PolicySolution:
        planner = PolicyPlanner(
            self.settings.heuristic, self._state_limit, SHOWN_STATES, self._budget
        )
        return planner.run(method, self.packed)

    def _default_steps(self) -> int:
        """A round number, some times what default Q-learning needs to finish."""
        if self.has_chance:
            return CHANCE_STEPS
        pilot = train(self._judge, QLearning, Settings())
        # Slower agents get a wide margin while that is cheap.
        wanted = min(max(200 * pilot.steps, FEWEST_STEPS), AMPLE_STEPS)
        if pilot.optimal:
            wanted = min(max(wanted, 3 * pilot.steps), DEFAULT_STEPS)
        return next(steps for steps in _ROUND_STEPS if steps >= wanted)
