"""Planning for a stochastic task, where the answer is a policy: the solvers, tried in turn."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from planner.errors import LimitReached, SettingError
from planner.grounding.ground_task import GroundTask
from planner.grounding.grounder import ground
from planner.heuristics import HEURISTICS
from planner.language.model import Task
from planner.mdp.bridge import MDP
from planner.mdp.policies.evaluation import Evaluation, evaluate
from planner.mdp.policies.policy import Policy
from planner.mdp.policies.rollouts import arrivals_text, chance_text
from planner.mdp.policies.rows import policy_rows
from planner.mdp.settings import DEFAULT_POLICY_LIMIT, METHODS, SolverName, state_limit_for
from planner.mdp.solutions import PolicyResult, PolicySolution
from planner.mdp.solvers.exact import optimum
from planner.mdp.solvers.lrtdp import LRTDP
from planner.mdp.solvers.replanner import Replanner
from planner.runtime.arguments import whole_number
from planner.runtime.budget import STOPS, Budget, stop_reason
from planner.search.solving import obstacle, timed
from planner.search.strategy import OPTIMAL_WORK, HeuristicChoice
from planner.states.packed_task import PackedTask
lazy from planner.mdp.solvers.envelope import EnvelopeSearch  # SciPy takes long to import

PLANNER_WORK = 20 * OPTIMAL_WORK  # about 20 seconds, so that a run without a time limit ends
# A policy that searches or predicts in each state is evaluated by rollouts beyond this many.
MAX_EVALUATED_STATES = 5000
_NO_CHANCE = "no outcomes lead to the goal"


def find_policy(
    task: Task,
    method: SolverName | None,
    heuristic: HeuristicChoice | None,
    state_limit: int | None,
    policy_limit: int | None,
    budget: Budget,
) -> PolicySolution:
    """Checks a user's options, and solves: by default with the first of `METHODS` that can."""
    if method not in (None, *METHODS):
        raise SettingError(f"there is no method {method!r}: choose from {', '.join(METHODS)}")
    if heuristic and method not in (None, "lrtdp"):
        raise SettingError(f"the method {method} takes no heuristic: use lrtdp")
    if heuristic not in (None, *HEURISTICS):
        raise SettingError(f"the heuristic must be {' or '.join(HEURISTICS)}, not {heuristic!r}")
    if policy_limit is None:
        policy_limit = DEFAULT_POLICY_LIMIT
    methods = [method] if method else ["lrtdp"] if heuristic else METHODS
    planner = PolicyPlanner(
        str(heuristic or "ff"),
        state_limit_for(True, state_limit),
        whole_number("the policy limit", policy_limit),
        budget,
    )
    return timed(
        PolicySolution,
        lambda: PackedTask(ground(task, budget), budget),
        lambda packed: planner.first_success(methods, packed),
    )


@dataclass(frozen=True)
class PolicyPlanner:
    heuristic: str
    state_limit: int
    policy_limit: int
    budget: Budget
    work: int = PLANNER_WORK  # for solving, and again for evaluating, unless there is a time limit

    def first_success(self, methods: Sequence[str], packed: PackedTask) -> PolicySolution:
        """Goes on to the next method if one fails or does not converge, and keeps the best."""
        started, tried = time.perf_counter(), {}
        for method in methods:
            is_last = method == methods[-1]
            planner = self if is_last else replace(self, work=self.work // 5)
            with self.budget.stage(time_share=1 if is_last else 1 / 2):
                tried[method] = found = planner.run(method, packed)
            if found.status == "unsolvable" or not found.explanation:
                break
        best = max(reversed(tried.values()), key=_merit)
        best.given_up = {
            method: each.explanation
            for method, each in tried.items()
            if each is not best and each.explanation
        }
        best.seconds["search"] = time.perf_counter() - started
        return best

    def run(self, method: str, packed: PackedTask) -> PolicySolution:
        fill = {"exact": self._exact, "lrtdp": self._lrtdp, "replan": self._replan}[method]
        return policy_solution(method, packed, fill)

    def _exact(self, packed: PackedTask, solution: PolicySolution) -> None:
        best = optimum(packed, self.state_limit, self.budget)
        solution.expanded = best.policy.mdp.state_count
        if best.plan is None:
            solution.status, solution.explanation = "unsolvable", _NO_CHANCE
            return
        solution.status, solution.optimal, solution.evaluation = "solved", True, "exact"
        solution.plan, solution.cost = best.plan, best.cost
        solution.success_rate = best.success_rate
        solution.policy, solution.policy_is_whole = policy_rows(best.policy, self.policy_limit)

    def _lrtdp(self, packed: PackedTask, solution: PolicySolution) -> None:
        work = self.budget.unless_timed(self.work)
        solution.search = f"lrtdp with {self.heuristic}"
        solution.used_heuristic = self.heuristic != "blind"
        mdp = MDP(packed, self.budget)
        search = EnvelopeSearch(LRTDP(mdp, self.heuristic))
        with self.budget.doing(lambda: f"{solution.search}: {mdp.state_count:,} states"):
            try:
                with self.budget.stage(time_share=2 / 3, work_limit=work):
                    search.run()
            except LimitReached as stop:  # its values so far still make a policy
                solution.explanation = f"it did not converge: {stop_reason(stop)}"
            solution.expanded = mdp.state_count
            with self.budget.stage(work_limit=work):
                adopt_policy(solution, search.policy, self.state_limit, self.policy_limit)

    def _replan(self, packed: PackedTask, solution: PolicySolution) -> None:
        mdp = MDP(packed, self.budget)
        policy = Replanner(mdp)
        try:
            with (
                self.budget.stage(work_limit=self.budget.unless_timed(self.work)),
                self.budget.doing(lambda: f"replanning: {policy.expanded:,} states expanded"),
            ):
                if not mdp.is_goal[0] and (mdp.is_terminal(0) or policy.action(0) < 0):
                    solution.status, solution.explanation = "unsolvable", _NO_CHANCE
                else:
                    limit = min(self.state_limit, MAX_EVALUATED_STATES + policy.planned_states)
                    adopt_policy(solution, policy, limit, self.policy_limit)
        finally:
            solution.expanded = policy.expanded
        solution.search = f"replan with {'ff' if policy.is_hurried else 'blind'}"
        solution.used_heuristic = policy.is_hurried


def _merit(solution: PolicySolution) -> tuple[float, float]:
    """Orders solutions by their measured chance, and then by low cost."""
    chance = solution.rollouts.chance if solution.rollouts else solution.success_rate
    return chance or 0, -(solution.cost or 0)


def policy_solution(
    method: str, packed: PackedTask, fill: Callable[[PackedTask, PolicySolution], None]
) -> PolicySolution:
    """Lets a solver `fill` in an empty solution. It records the time and work, even at a limit."""
    started = time.perf_counter()
    solution = PolicySolution(search=method)
    try:
        if cause := obstacle(packed):
            solution.status, solution.explanation = "unsolvable", cause
        else:
            fill(packed, solution)
    except STOPS as stop:
        solution = PolicySolution(
            search=solution.search,
            expanded=solution.expanded,
            used_heuristic=solution.used_heuristic,
            explanation=stop_reason(stop),
        )
    if solution.status == "unsolvable":
        solution.success_rate = 0.0
    solution.expanded_by[solution.search or method] = solution.expanded
    solution.seconds["search"] = time.perf_counter() - started
    return solution


def adopt_policy(
    solution: PolicySolution, policy: Policy, state_limit: int, policy_limit: int
) -> None:
    """Evaluates a policy of any origin, and puts it in the solution."""
    found = evaluate(policy, state_limit)
    record_evaluation(solution, found, policy.mdp.task, policy.mdp.budget)
    if solution.status == "solved":
        solution.policy, solution.policy_is_whole = policy_rows(policy, policy_limit)
    elif not solution.explanation:
        solution.explanation = "its policy does not reach the goal"
        if rollouts := found.rollouts:
            chance = chance_text(rollouts)
            solution.explanation = f"its policy's chance is {chance}: {arrivals_text(rollouts)}"


def record_evaluation(
    result: PolicyResult, found: Evaluation, task: GroundTask, budget: Budget
) -> None:
    """Puts a policy's figures in a solver's or an agent's result, and checks its plan."""
    if found.operators is not None:
        result.plan = task.checked_plan(found.operators, budget)[0]
    result.status = "limit" if found.cost is None else "solved"
    result.success_rate = found.success_rate if found.is_conclusive else None
    result.cost, result.evaluation, result.rollouts = found.cost, found.method, found.rollouts
