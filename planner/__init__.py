"""A STRIPS planner: `solve(load("monkey.strips"))`."""

from typing import TYPE_CHECKING

from planner.runtime.build import warn_if_stale
from planner.runtime.lazy import export_lazily

__version__ = "0.2.0"

warn_if_stale()

# Lazily, so that the command can catch Ctrl-C before the slow imports, and skip those it needn't.
if TYPE_CHECKING:
    from planner.authoring.checking.check import check as check
    from planner.authoring.checking.findings import Finding as Finding, Report as Report
    from planner.authoring.converting.conversion import convert as convert
    from planner.authoring.drawing.links import (
        causal_links as causal_links,
        draw_links as draw_links,
    )
    from planner.authoring.drawing.picture import Picture as Picture
    from planner.authoring.drawing.states import draw_states as draw_states
    from planner.authoring.explaining.explanation import (
        Explanation as Explanation,
        explain as explain,
    )
    from planner.authoring.listing.plans import Plans as Plans, cheapest_plans as cheapest_plans
    from planner.authoring.replaying.plan_files import plan_text as plan_text
    from planner.authoring.replaying.tracing import Change as Change, trace as trace
    from planner.authoring.replaying.validation import (
        Validation as Validation,
        validate as validate,
    )
    from planner.authoring.solving import solve as solve
    from planner.authoring.stepping import Stepper as Stepper
    from planner.errors import (
        InputError as InputError,
        InvalidPlan as InvalidPlan,
        LimitReached as LimitReached,
        OutputError as OutputError,
        PlanError as PlanError,
        SettingError as SettingError,
    )
    from planner.heuristics.heuristic import Heuristic as Heuristic
    from planner.language.loading import load as load, parse as parse
    from planner.language.model import Step as Step, Task as Task
    from planner.runtime.budget import Budget as Budget
    from planner.runtime.build import COMPILED as COMPILED
    from planner.search.search import Search as Search
    from planner.search.solving import Solution as Solution
else:
    export_lazily(
        globals(),
        "authoring.checking.findings.Report",
        "authoring.checking.check.check",
        "authoring.checking.findings.Finding",
        "authoring.converting.conversion.convert",
        "authoring.drawing.links.causal_links",
        "authoring.drawing.links.draw_links",
        "authoring.drawing.picture.Picture",
        "authoring.drawing.states.draw_states",
        "authoring.explaining.explanation.Explanation",
        "authoring.explaining.explanation.explain",
        "authoring.replaying.plan_files.plan_text",
        "authoring.replaying.tracing.Change",
        "authoring.replaying.tracing.trace",
        "authoring.replaying.validation.Validation",
        "authoring.replaying.validation.validate",
        "authoring.listing.plans.Plans",
        "authoring.listing.plans.cheapest_plans",
        "authoring.solving.solve",
        "authoring.stepping.Stepper",
        "errors.InputError",
        "errors.InvalidPlan",
        "errors.LimitReached",
        "errors.OutputError",
        "errors.PlanError",
        "errors.SettingError",
        "heuristics.heuristic.Heuristic",
        "language.loading.load",
        "language.loading.parse",
        "language.model.Step",
        "language.model.Task",
        "runtime.budget.Budget",
        "runtime.build.COMPILED",
        "search.search.Search",
        "search.solving.Solution",
    )
