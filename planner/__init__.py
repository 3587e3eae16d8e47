"""A STRIPS planner: `solve(load("monkey.strips"))`."""

from planner.errors import InputError, InvalidPlan, LimitReached, PlanError, SettingError
from planner.language.files import load
from planner.language.model import Step, Task
from planner.runtime.budget import Budget
from planner.runtime.build import COMPILED
from planner.search.solving import Solution, solve

__version__ = "0.1.0"
__all__ = [
    "COMPILED",
    "Budget",
    "InputError",
    "InvalidPlan",
    "LimitReached",
    "PlanError",
    "SettingError",
    "Solution",
    "Step",
    "Task",
    "load",
    "solve",
]
