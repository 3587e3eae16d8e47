"""A STRIPS planner: `solve(load("monkey.strips"))`."""

import types

from planner.runtime import build

# Lazily, so that the command can catch Ctrl-C before the slow imports, and skip those it needn't.
lazy from planner.authoring.checking.check import check as check
lazy from planner.authoring.checking.findings import Finding as Finding, Report as Report
lazy from planner.authoring.converting.conversion import convert as convert
lazy from planner.authoring.drawing.links import (
    causal_links as causal_links,
    draw_links as draw_links,
)
lazy from planner.authoring.drawing.picture import Picture as Picture
lazy from planner.authoring.drawing.states import draw_states as draw_states
lazy from planner.authoring.explaining.explanation import (
    Explanation as Explanation,
    explain as explain,
)
lazy from planner.authoring.listing.plans import Plans as Plans, cheapest_plans as cheapest_plans
lazy from planner.authoring.replaying.plan_files import plan_text as plan_text
lazy from planner.authoring.replaying.tracing import Change as Change, trace as trace
lazy from planner.authoring.replaying.validation import (
    Validation as Validation,
    validate as validate,
)
lazy from planner.authoring.stepping import Stepper as Stepper
lazy from planner.errors import (
    InputError as InputError,
    InvalidPlan as InvalidPlan,
    LimitReached as LimitReached,
    OutputError as OutputError,
    PlanError as PlanError,
    SettingError as SettingError,
)
lazy from planner.heuristics.heuristic import Heuristic as Heuristic
lazy from planner.language.loading import load as load, parse as parse
lazy from planner.language.model import Step as Step, Task as Task
lazy from planner.runtime.budget import Budget as Budget
lazy from planner.runtime.build import COMPILED as COMPILED
lazy from planner.search.search import Search as Search
lazy from planner.search.solution import Solution as Solution
lazy from planner.solving import solve as solve

__version__ = "0.2.0"

build.warn_if_stale()

# For `help` and `import *`. Type checkers would misread a computed `__all__`, and take the `as`.
globals()["__all__"] = [
    name
    for name, each in globals().items()
    if name[0] != "_" and type(each) is not types.ModuleType
]
