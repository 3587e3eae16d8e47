"""What agents are compared with: the planner's answer, and the exact solution."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from importlib import import_module
from typing import cast

lazy import numpy as np

from planner.mdp.bridge import MDP
from planner.mdp.policies.rows import SHOWN_STATES
from planner.mdp.solutions import ExactSolution, PolicySolution
from planner.mdp.solvers.exact import optimum
from planner.mdp.solvers.planning import PLANNER_WORK, PolicyPlanner
from planner.runtime.budget import STOPS, stop_reason
from planner.search.solution import Solution
from planner.search.solving import plan_on
from planner.search.strategy import DEFAULT_STAGES
from rl.agents.prepared_task import PreparedTask
from rl.experiments.curves import Yardstick
from rl.pomdp.aliasing import Aliasing, find_aliasing
from rl.settings import Settings
lazy from planner.authoring.explaining.explanation import cause_of_no_plan

# Limits one stage of the work, given its share of the time that is left.
type Stage = Callable[[float], AbstractContextManager[None]]


@dataclass
class Baselines:
    planned: Solution  # with chance, by the replanner
    yardstick: Yardstick
    exact: ExactSolution | None = None
    exact_limit: str | None = None  # the limit that stopped the exact solver
    mdp: MDP | None = None  # fully explored
    gaps: memoryview[float] | None = None  # V*(s) - Q*(s, a), unless facts are hidden
    aliasing: Aliasing | None = None
    cause: str | None = None  # of there being no plan

    def explain(self, found: Solution) -> None:
        """If it says that there is no plan, gives it the cause."""
        if found.status == "unsolvable" and self.cause:
            found.explanation = self.cause


def solve_baselines(task: PreparedTask, settings: Settings, stage: Stage) -> Baselines:
    if task.is_uncertain:  # or the first method's time would include SciPy's import
        import_module("planner.mdp.solvers.max_probability")
    with stage(1 / 4):
        planned = plan_policy(task, "replan", settings) if task.has_chance else _plan(task)
    planned.seconds["ground"] = task.grounding_seconds
    with stage(1 / 3):
        found = Baselines(planned, Yardstick(task.penalty.amount, None, None, None))
    with stage(1 / 3):
        try:
            _add_exact_solution(found, task, settings)
        except STOPS as stop:
            found.exact_limit = stop_reason(stop)
    if found.exact is None and planned.optimal and planned.cost is not None:
        penalty = max(found.yardstick.penalty, 4 * planned.cost)
        found.yardstick = Yardstick(penalty, 1.0, planned.cost, -planned.cost)
    if planned.status == "unsolvable" or (found.exact and found.exact.plan is None):
        with stage(1 / 4):
            found.cause = str(cause_of_no_plan(task.packed.task.lifted, task.budget))
    found.explain(planned)
    return found


def plan_policy(task: PreparedTask, method: str, settings: Settings) -> PolicySolution:
    planner = PolicyPlanner(settings.heuristic, task.state_limit, SHOWN_STATES, task.budget)
    return planner.run(method, task.packed)


def given_to_planner(found: Solution) -> str:
    """What the method knew."""
    return "model, heuristic" if found.used_heuristic else "model"


def _plan(task: PreparedTask) -> Solution:
    work = task.budget.unless_timed(PLANNER_WORK)  # it must not keep the agents waiting
    stages = [each._replace(work_limit=min(each.work_limit, work)) for each in DEFAULT_STAGES]
    return plan_on(task.packed, stages, task.budget)


def _add_exact_solution(found: Baselines, task: PreparedTask, settings: Settings) -> None:
    best = optimum(task.packed, task.state_limit, task.budget)
    exact, agents_penalty = best.solution(settings.objective), found.yardstick.penalty
    penalty = best.fair_penalty(agents_penalty)
    if task.has_chance and exact.dead_ends:  # the agents' penalty was chosen for these risks
        penalty = agents_penalty
    elif task.observation_model:  # acting blindly may cost far more than the best policy does
        penalty = max(penalty, agents_penalty)
    best_return, gaps = best.gaps(penalty)
    if task.observation_model:
        found.aliasing = find_aliasing(best.policy.mdp, task.observation_model, gaps)
    else:
        found.gaps = cast("memoryview[float]", np.append(gaps, 0.0).data)  # never empty
    found.exact, found.mdp = exact, best.policy.mdp
    found.yardstick = Yardstick(penalty, exact.success_rate, exact.cost, best_return)
