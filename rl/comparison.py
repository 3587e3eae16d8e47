"""The planner, the exact solution and learning agents, side by side on one ground task."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from planner.errors import SettingError
from planner.grounding.grounder import ground
from planner.grounding.relevance import relevant_part
from planner.language.model import Task
from planner.runtime.budget import STOPS, Budget, stop_reason
from planner.search.solving import Solution, solve_packed
from planner.search.strategy import DEFAULT_STAGES, OPTIMAL_WORK
from planner.states.packed_task import PackedTask
from rl.agents import agent_named
from rl.exact import ExactSolution, check_state_limit, solve_packed_exactly
from rl.learning import Run, learn_packed
from rl.settings import DEFAULT_SEEDS, DEFAULT_STATE_LIMIT, Settings

PLANNER_WORK = 40 * OPTIMAL_WORK
MOST_SEEDS = 10_000


@dataclass(frozen=True)
class AgentRuns:
    name: str
    given: str  # what the agent knows without learning it
    runs: tuple[Run, ...]


@dataclass(frozen=True)
class Comparison:
    planner: Solution
    exact: ExactSolution | None
    exact_limit: str | None  # the limit that stopped the exact solver
    agents: tuple[AgentRuns, ...]

    @property
    def optimum(self) -> int | float | None:
        """The least cost, if any method has proved it."""
        if self.exact:
            return self.exact.cost
        runs = (run for agent in self.agents for run in agent.runs)
        results: list[Solution | Run] = [self.planner, *runs]
        return next((result.cost for result in results if result.optimal), None)

    @property
    def is_unsolvable(self) -> bool:
        return self.planner.status == "unsolvable" or bool(self.exact and self.exact.plan is None)


def compare(
    task: Task,
    *,
    agents: Sequence[str] = ("q-learning",),
    seeds: int = DEFAULT_SEEDS,
    state_limit: int = DEFAULT_STATE_LIMIT,
    budget: Budget | None = None,
    **settings: Any,
) -> Comparison:
    """Runs each agent with `seeds` seeds, counting up from the `seed` among the `settings`.

    Under a time limit the planner may use a third of it, the exact solver half of the rest, and
    the runs share what is left. Raises `LimitReached` only if the task cannot be grounded.
    """
    first = Settings(**settings)
    if isinstance(agents, str) or "agent" in settings:
        raise SettingError("name the agents in a list, as in `agents=['q-learning']`")
    kinds = {name: agent_named(name) for name in agents}
    check_state_limit(state_limit)
    if not 1 <= seeds <= MOST_SEEDS:
        raise SettingError(f"there must be from 1 to {MOST_SEEDS:,} seeds, not {seeds}")
    budget = budget or Budget()
    started = time.perf_counter()
    packed = PackedTask(ground(task, budget), budget)
    relevant = relevant_part(packed.task, budget)
    pruned = packed if relevant is packed.task else PackedTask(relevant, budget)
    grounding_seconds = time.perf_counter() - started

    stages = DEFAULT_STAGES
    if budget.time_limit is None:  # like the agents, the planner must not keep the table waiting
        stages = [
            stage._replace(work_limit=min(stage.work_limit, PLANNER_WORK)) for stage in stages
        ]
    solution = solve_packed(pruned, stages, budget.part(time_share=1 / 3))
    solution.seconds["ground"] = grounding_seconds
    exact = exact_limit = None
    try:
        exact = solve_packed_exactly(packed, first, state_limit, budget.part(time_share=1 / 2))
    except STOPS as stop:
        exact_limit = stop_reason(stop)

    results = []
    runs_left = len(kinds) * seeds
    for name, kind in kinds.items():
        runs = []
        for seed in range(first.seed, first.seed + seeds):
            own = replace(first, agent=name, seed=seed)
            runs.append(learn_packed(packed, own, budget.part(time_share=1 / runs_left)))
            runs[-1].q_table = None  # or every run's table would stay in memory
            runs_left -= 1
        results.append(AgentRuns(name, kind.given, tuple(runs)))
    return Comparison(solution, exact, exact_limit, tuple(results))
