"""Reinforcement learning on planning tasks: `learn(task)` and `compare(task)`."""

from typing import TYPE_CHECKING

from planner.runtime.lazy import lazy_names
from rl.agents.tabular import TabularAgent
from rl.comparison import AgentRuns, Comparison, compare
from rl.exact import ExactSolution, solve_exactly
from rl.learning import Run, learn
from rl.planning import PolicySolution, solve
from rl.records import QTable, Update
from rl.settings import Settings

if TYPE_CHECKING:
    from rl.environment import PlanningEnv, PlanningVectorEnv
    from rl.reports.comparison_page import report
    from rl.sweeps.sweeping import sweep
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "PlanningEnv": "environment",
            "PlanningVectorEnv": "environment",
            "report": "reports.comparison_page",
            "sweep": "sweeps.sweeping",
        },
    )

__all__ = [
    "AgentRuns",
    "Comparison",
    "ExactSolution",
    "PlanningEnv",
    "PlanningVectorEnv",
    "PolicySolution",
    "QTable",
    "Run",
    "Settings",
    "TabularAgent",
    "Update",
    "compare",
    "learn",
    "report",
    "solve",
    "solve_exactly",
    "sweep",
]
