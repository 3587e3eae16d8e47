"""A STRIPS planner: `solve(load("monkey.strips"))`."""

from typing import TYPE_CHECKING

from planner.errors import (
    InputError,
    InvalidPlan,
    LimitReached,
    OutputError,
    PlanError,
    SettingError,
)
from planner.language.files import load
from planner.language.model import Step, Task
from planner.runtime.budget import Budget
from planner.runtime.build import COMPILED
from planner.runtime.lazy import lazy_names
from planner.search.solving import Solution, solve

if TYPE_CHECKING:
    from planner.authoring.conversion import convert
    from planner.authoring.plan_files import plan_text
    from planner.authoring.validation import Validation, validate
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "convert": "authoring.conversion",
            "plan_text": "authoring.plan_files",
            "validate": "authoring.validation",
            "Validation": "authoring.validation",
        },
    )

__version__ = "0.1.0"
__all__ = [
    "COMPILED",
    "Budget",
    "InputError",
    "InvalidPlan",
    "LimitReached",
    "OutputError",
    "PlanError",
    "SettingError",
    "Solution",
    "Step",
    "Task",
    "Validation",
    "convert",
    "load",
    "plan_text",
    "solve",
    "validate",
]
