"""Reinforcement learning on planning tasks: `learn(task)` and `compare(task)`."""

from importlib import import_module
from typing import TYPE_CHECKING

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
# Imported on first use, since Gymnasium and Matplotlib take long.
_LATER = {
    "PlanningEnv": "environment",
    "PlanningVectorEnv": "environment",
    "report": "reports.comparison_page",
    "sweep": "sweeps.sweeping",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'rl' has no attribute {name!r}")
        return getattr(import_module(f"rl.{_LATER[name]}"), name)
