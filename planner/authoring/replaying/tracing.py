"""What each step of a plan changes."""

import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from planner.authoring.replaying.headers import in_plan_form
from planner.authoring.replaying.step_names import StepNames, WrittenStep, words_of
from planner.authoring.replaying.trajectories import likeliest_branches
from planner.errors import InvalidPlan, SettingError
from planner.language.interpreter import LiftedState
from planner.language.model import Fact, Step, Task, check_task, fact_text
from planner.results import Record
from planner.runtime.budget import Budget, checked_budget
from planner.source import NOWHERE, printable


@dataclass(frozen=True)
class Change(Record):
    """The facts that a step has made true and false. Derived facts are not among them."""

    step: Step
    added: tuple[str, ...]
    deleted: tuple[str, ...]
    probability: float = 1.0  # of this outcome of the step


def change_of(step: Step, branch: int, changed: Mapping[Fact, bool], language: str) -> Change:
    added, deleted = (
        tuple(fact_text(fact, language) for fact in changed if changed[fact] == value)
        for value in (True, False)
    )
    return Change(step, added, deleted, float(step.operator.branches()[branch].probability))


def trace(task: Task, plan: Iterable[Step | str], *, budget: Budget | None = None) -> list[Change]:
    """With chance, the outcomes are the likeliest with which the plan reaches the goal."""
    check_task(task)
    budget = checked_budget(budget)
    steps = steps_of(task, plan, budget)
    world = LiftedState(task, budget)
    return [
        change_of(step, branch, world.take(step, branch), task.language)
        for step, branch in zip(steps, likeliest_branches(task, steps, budget), strict=True)
    ]


def steps_of(task: Task, plan: Iterable[Step | str], budget: Budget | None = None) -> list[Step]:
    """The task's own steps for those that are given, or for their headers or plan forms."""
    given, names, budget = checked_plan(plan), StepNames(task), checked_budget(budget)
    steps = []
    written = [_as_written(step, names) for step in budget.paced(given)]
    written = list(in_plan_form(task, written, budget))
    for step, (words, *_) in zip(given, budget.paced(written), strict=True):
        try:
            steps.append(names.step(words or [""]))
        except InvalidPlan as error:
            raise InvalidPlan(printable(f"`{step}` {error}")) from None
    return steps


def checked_plan(plan: object) -> list[Step | str]:
    """Raises `SettingError` unless the caller's argument is a list of steps or strings."""
    if isinstance(plan, Iterable) and not isinstance(plan, str):
        steps = list(plan)
        if all(isinstance(step, Step | str) for step in steps):
            return steps
    raise SettingError(
        f"a plan is a list of steps, such as a solution's `plan`, not {reprlib.repr(plan)}"
    )


def _as_written(step: Step | str, names: StepNames) -> WrittenStep:
    if not isinstance(step, str):
        return WrittenStep([step.operator.name, *step.arguments], NOWHERE)
    words = words_of(step)
    return WrittenStep(words, NOWHERE, not step.startswith("(") and names.is_header(words))
