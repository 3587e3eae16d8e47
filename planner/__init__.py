"""A STRIPS planner: `solve(load("monkey.strips"))`."""

from importlib import import_module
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
from planner.search.solving import Solution, solve

if TYPE_CHECKING:
    from planner.authoring.conversion import convert
    from planner.authoring.plan_files import plan_text
    from planner.authoring.validation import Validation, validate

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
# Imported on first use, which keeps them out of every small run's start-up.
_AUTHORING = {
    "convert": "conversion",
    "plan_text": "plan_files",
    "validate": "validation",
    "Validation": "validation",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _AUTHORING:
            raise AttributeError(f"module 'planner' has no attribute {name!r}")
        return getattr(import_module(f"planner.authoring.{_AUTHORING[name]}"), name)
