"""Solves a task with a model: by greedy best-first search, or by its greedy policy."""

import math
from collections.abc import Sequence
from functools import cached_property, partial

from planner.errors import SettingError
from planner.language.model import Task
from planner.mdp.policies.rows import SHOWN_STATES
from planner.mdp.settings import DEFAULT_POLICY_LIMIT
from planner.mdp.solutions import PolicySolution
from planner.mdp.solvers.planning import (
    MAX_EVALUATED_STATES,
    PLANNER_WORK,
    adopt_policy,
    policy_solution,
)
from planner.runtime.budget import Budget, checked_budget
from planner.search.best_first import BestFirst
from planner.search.search import Search
from planner.search.solution import Solution
from planner.search.solving import solve_packed, timed
from planner.search.strategy import Strategy
from planner.solving import add_cause
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace
from rl.models.graph import Graph
from rl.models.greedy import ModelPolicy, ModelWalk
from rl.models.learned_heuristic import LearnedHeuristic
from rl.models.model import Model, ModelOrFile, load_model
from rl.settings import MODEL_METHODS

_POLICY, _SEARCH = "greedy policy of the model", "gbfs with the model"


def solve_with_model(
    task: Task,
    model: ModelOrFile,
    *,
    search: bool | None = None,
    policy_limit: int = DEFAULT_POLICY_LIMIT,
    budget: Budget | None = None,
) -> Solution:
    """Greedy best-first search on the model's estimates, or without `search` its greedy policy.

    A stochastic task gets only the policy, as a `PolicySolution`. The model is not admissible, so
    only a plan of cost 0 is called optimal.
    """
    model = load_model(model)
    model.check(task)
    if search and task.has_chance:
        raise SettingError("the answer to a stochastic task is a policy, so there is no search")
    budget = checked_budget(budget)
    solution = _ModelSolver(task, model, budget, policy_limit).run(searches=search is not False)
    add_cause(solution, task, budget)
    return solution


def model_results(
    task: Task, model: Model, names: Sequence[str], budget: Budget
) -> dict[str, Solution]:
    """The model's rows in a comparison. Each has the planner's default limit on work."""
    solver, results = _ModelSolver(task, model, budget, SHOWN_STATES), {}
    work = budget.unless_timed(PLANNER_WORK)
    for done, name in enumerate(names):
        with budget.stage(time_share=1 / (len(names) - done), work_limit=work):
            results[name] = solver.run(searches=name != MODEL_METHODS[0])
    return results


class _ModelSolver:
    def __init__(self, task: Task, model: Model, budget: Budget, policy_limit: int) -> None:
        self._task, self._model, self._budget = task, model, budget
        self._policy_limit = policy_limit

    @cached_property
    def _graph(self) -> Graph:
        return Graph(self._task, self._budget)

    def run(self, searches: bool) -> Solution:
        if self._task.has_chance:
            evaluated = partial(policy_solution, _POLICY, fill=self._evaluate_policy)
            return timed(PolicySolution, lambda: self._graph.packed, evaluated)
        name, builder = (_SEARCH, self._search) if searches else (_POLICY, self._walk)
        strategies = [Strategy(name, builder=builder)]
        solved = partial(solve_packed, strategies=strategies, budget=self._budget)
        return timed(Solution, lambda: self._graph.packed, solved)

    def _search(self, space: StateSpace) -> Search:
        """The model prunes nothing, so this can prove that there is no plan."""
        return BestFirst(LearnedHeuristic(self._model, self._graph, space), math.inf)

    def _walk(self, space: StateSpace) -> Search:
        return ModelWalk(self._model, self._graph, space)

    def _evaluate_policy(self, packed: PackedTask, solution: PolicySolution) -> None:
        policy = ModelPolicy(self._model, self._graph, self._budget)
        try:
            adopt_policy(solution, policy, MAX_EVALUATED_STATES, self._policy_limit)
        finally:
            solution.expanded = policy.expanded
