"""The exact reference: all states enumerated, and the best policy computed."""

import time

# NumPy and SciPy take long to import, and a task without chance may need neither.
lazy import numpy as np

from planner.errors import LimitReached
from planner.grounding.grounder import ground
from planner.language.model import Step, Task, check_task
from planner.mdp.bridge import MDP
from planner.mdp.dijkstra import WorstCaseDijkstra
from planner.mdp.objective import Objective, objective_named
from planner.mdp.policies.evaluation import evaluate
from planner.mdp.policies.policy import TablePolicy, plan_of_policy
from planner.mdp.policies.rows import SHOWN_STATES, policy_rows
from planner.mdp.rewards import penalty_of
from planner.mdp.settings import state_limit_for
from planner.mdp.solutions import ExactSolution
from planner.runtime.budget import Budget, checked_budget
from planner.states.packed_task import PackedTask
lazy from planner.mdp.policies.linear import Floats
lazy from planner.mdp.solvers.max_probability import MaxProbability
lazy from planner.mdp.transitions import transitions_of


def solve_exactly(
    task: Task,
    *,
    reward: str = "cost",
    gamma: float | None = None,
    state_limit: int | None = None,
    budget: Budget | None = None,
) -> ExactSolution:
    """Raises `LimitReached` past the state limit. `reward` and `gamma` only set `start_value`."""
    check_task(task)
    objective = objective_named(reward, gamma)
    state_limit = state_limit_for(task.has_chance, state_limit)
    budget = checked_budget(budget)
    packed = PackedTask(ground(task, budget), budget)
    return optimum(packed, state_limit, budget).solution(objective)


def optimum(packed: PackedTask, state_limit: int, budget: Budget) -> Optimum:
    started = time.perf_counter()
    mdp = MDP(packed, budget)
    with budget.doing(lambda: f"solving exactly: {mdp.state_count:,} states"):
        mdp.explore_all(state_limit)
        found = (_ChanceOptimum if packed.task.lifted.has_chance else _CertainOptimum)(mdp)
    found.seconds = time.perf_counter() - started
    return found


class Optimum:
    """The best policy on a fully explored MDP."""

    policy: TablePolicy
    success_rate: float
    cost: int | float | None = None
    plan: tuple[Step, ...] | None = None
    dead_ends: int
    backups: int
    seconds: float

    def solution(self, objective: Objective) -> ExactSolution:
        start_value = None
        if not objective.minimises_cost:
            start_value = self.start_value(objective)
        elif objective.return_is_cost and self.cost is not None and self.success_rate == 1:
            start_value = -self.cost
        mdp = self.policy.mdp
        rows = policy_rows(self.policy, SHOWN_STATES)[0] if mdp.task.lifted.has_chance else None
        return ExactSolution(
            states=mdp.state_count,
            dead_ends=self.dead_ends,
            success_rate=self.success_rate,
            cost=self.cost,
            plan=self.plan,
            policy=rows,
            start_value=start_value,
            backups=self.backups,
            seconds=self.seconds,
        )

    def start_value(self, objective: Objective) -> float:
        """V* of the start under an objective that earns discounted rewards."""
        raise NotImplementedError

    def fair_penalty(self, agents_penalty: float) -> float:
        """The penalty for failing when runs are scored. It exceeds the cost of arriving."""
        raise NotImplementedError

    def with_penalty(self, penalty: float) -> tuple[Floats, Floats]:
        """V* and Q* when steps pay minus their cost, and giving up pays minus the penalty."""
        raise NotImplementedError

    def gaps(self, penalty: float) -> tuple[float, Floats]:
        """V* of the start, and V*(s) - Q*(s, a) for each action."""
        values, q = self.with_penalty(penalty)
        action_counts = np.diff(np.asarray(self.policy.mdp.first_actions)[: len(values) + 1])
        best_there = np.repeat(values, action_counts)
        gaps = best_there - q
        is_hopeless = best_there <= -penalty  # nothing more can be lost
        gaps[is_hopeless | (gaps < 1e-9 * np.abs(q))] = 0  # the second is only rounding
        return float(values[0]), gaps


class _CertainOptimum(Optimum):
    """Without chance: by Dijkstra's algorithm, in whole numbers, so no rounding spoils a proof."""

    def __init__(self, mdp: MDP) -> None:
        self._mdp = mdp
        self._solved = solved = WorstCaseDijkstra(mdp, mdp.task.costs)
        self.policy = TablePolicy(mdp, solved.policy)
        if solved.values[0] >= 0:
            operators = plan_of_policy(mdp, solved.policy, mdp.state_count)
            assert operators is not None
            self.plan, self.cost = mdp.task.checked_plan(operators, mdp.budget)
        self.success_rate = float(self.plan is not None)
        self.dead_ends, self.backups = solved.dead_end_count(), solved.backups

    def start_value(self, objective: Objective) -> float:
        steps = WorstCaseDijkstra(self._mdp).values[0]
        return objective.goal_reward * objective.discount ** (steps - 1) if steps > 0 else 0.0

    def fair_penalty(self, agents_penalty: float) -> float:
        task, farthest = self._mdp.task, max(0, max(memoryview(self._solved.values)))
        return 2 * farthest * float(task.cost_unit) + penalty_of(task, 1)

    def with_penalty(self, penalty: float) -> tuple[Floats, Floats]:
        mdp, unit = self._mdp, float(self._mdp.task.cost_unit)
        distances = np.asarray(self._solved.values)[: mdp.state_count]
        values = np.where(distances < 0, -penalty, np.maximum(-unit * distances, -penalty))
        costs = np.asarray(mdp.task.costs)[np.asarray(mdp.operators)[: mdp.action_count]] * unit
        after = values[np.asarray(mdp.next_states)[: mdp.action_count]]
        return values, after - costs


class _ChanceOptimum(Optimum):
    """With chance: by policy iteration."""

    def __init__(self, mdp: MDP) -> None:
        self._mdp = mdp
        self._solved = solved = MaxProbability(transitions_of(mdp), mdp.budget)
        self.policy = TablePolicy(mdp, solved.policy.astype("i").data)
        best = evaluate(self.policy, mdp.state_count)
        if best.operators is not None:
            self.plan = mdp.task.checked_plan(best.operators, mdp.budget)[0]
        elif not solved.is_dead_end[0]:
            raise LimitReached("the chance of the goal is too small for floating-point numbers")
        self.success_rate, self.cost = best.success_rate, best.cost
        self.dead_ends, self.backups = int(solved.is_dead_end.sum()), solved.backups

    def start_value(self, objective: Objective) -> float:
        return self._solved.start_value(objective)

    def fair_penalty(self, agents_penalty: float) -> float:
        return max(agents_penalty, 4 * (self.cost or 0))

    def with_penalty(self, penalty: float) -> tuple[Floats, Floats]:
        return self._solved.with_penalty(penalty)
