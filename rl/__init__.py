"""Reinforcement learning on planning tasks: `learn(task)` and `compare(task)`."""

from rl.comparison import AgentRuns, Comparison, compare
from rl.exact import ExactSolution, solve_exactly
from rl.learning import Run, learn
from rl.records import QTable, Update
from rl.settings import Settings

__all__ = [
    "AgentRuns",
    "Comparison",
    "ExactSolution",
    "QTable",
    "Run",
    "Settings",
    "Update",
    "compare",
    "learn",
    "solve_exactly",
]
