"""Checks a plan from any planner on the lifted model, and says where a bad one fails."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from planner.authoring.plan_files import WrittenStep, read_plan
from planner.errors import InvalidPlan
from planner.language.files import read_source
from planner.language.interpreter import World
from planner.language.model import (
    Atom,
    Binding,
    Condition,
    Junction,
    Not,
    Quantified,
    Step,
    Task,
    check_certain,
    plain_number,
)
from planner.language.normal_form import literals
from planner.language.notation import condition_text
from planner.language.spelling import did_you_mean
from planner.runtime.budget import Budget
from planner.source import Source, printable


@dataclass(frozen=True)
class Validation:
    """Steps count from 1."""

    valid: bool
    cost: int | float | None  # of a valid plan
    message: str
    steps: int
    failed_step: int | None = None  # None if every step applies
    condition: str | None = None  # what is false at that step, or of the goal
    changed_by: int | None = None  # the step that last made it false


def validate(
    task: Task,
    plan: str | os.PathLike[str] | Iterable[Step | str],
    *,
    budget: Budget | None = None,
) -> Validation:
    """`plan` is the path of a plan file, or steps such as `["(go a c)", "(climb c)"]`."""
    check_certain(task)
    budget = budget or Budget()
    if isinstance(plan, str | os.PathLike):
        source = read_source(plan)
    else:
        source = Source("plan", "\n".join(s if isinstance(s, str) else s.code for s in plan))
    with budget.doing(lambda: "validating"):
        return _Replay(task, list(read_plan(source, task, budget)), budget).verdict()


class _Replay:
    def __init__(self, task: Task, written: Sequence[WrittenStep], budget: Budget) -> None:
        self._task = task
        self._written = written
        self._budget = budget
        self._operators = {operator.name.casefold(): operator for operator in task.operators}
        self._objects = {name.casefold(): name for name in task.objects}
        self._world = World(task, budget)
        self._taken: list[Step] = []

    def verdict(self) -> Validation:
        cost = Fraction(0)
        for number, (words, position) in enumerate(self._budget.paced(self._written), 1):
            try:
                step = self._step(words)
            except InvalidPlan as error:
                message = f"{position}: step {number}, ({' '.join(words)}), {error}"
                return Validation(False, None, printable(message), len(self._written), number)
            if not self._world.holds(step.operator.precondition, step.binding):
                failure = f"{position}: step {number}, {step.code}, does not apply."
                return self._failed(failure, step.operator.precondition, step.binding, number)
            self._world.take(step)
            self._taken.append(step)
            cost += self._task.cost_of(step)
        if not self._world.holds(self._task.goal, {}):
            return self._failed("The plan ends before the goal holds.", self._task.goal, {}, None)
        return Validation(True, plain_number(cost), "The plan is valid.", len(self._written))

    def _step(self, words: list[str]) -> Step:
        name, *arguments = words
        operator = self._operators.get(name.casefold())
        if operator is None:
            guess = did_you_mean(name, (known.name for known in self._task.operators))
            raise InvalidPlan(f"names no operator of the task. {guess}".strip())
        if len(arguments) != len(operator.parameters):
            form = " ".join([operator.name.lower(), *(each.name for each in operator.parameters)])
            raise InvalidPlan(f"has the wrong number of objects for ({form}).")
        for parameter, argument in zip(operator.parameters, arguments, strict=True):
            if argument.casefold() not in self._objects:
                guess = did_you_mean(argument, self._task.objects)
                raise InvalidPlan(f"has `{argument}`, which is no object. {guess}".strip())
            if not self._task.can_take(parameter, self._objects[argument.casefold()]):
                types = " or ".join(parameter.types)
                raise InvalidPlan(f"has `{argument}`, which is not of the type {types}.")
        return Step(operator, tuple(self._objects[each.casefold()] for each in arguments))

    def _failed(
        self, failure: str, condition: Condition, binding: Binding, number: int | None
    ) -> Validation:
        culprit, binding = self._false_part(condition, True, binding)
        text = condition_text(culprit, binding, self._task.language)
        places = [f" ({atom.position})" for atom, _ in literals(culprit)]
        changer = self._last_change(culprit, binding)
        history = (
            f"Step {changer}, {self._taken[changer - 1].code}, made it false."
            if changer
            else "It is false from the start, and no step before makes it true."
        )
        message = (
            f"{failure}\nThe condition `{text}`{''.join(places[:1])} is false there.\n{history}"
        )
        return Validation(False, None, message, len(self._written), number, text, changer)

    def _false_part(
        self, condition: Condition, wanted: bool, binding: Binding
    ) -> tuple[Condition, Binding]:
        """The smallest part that is enough to make the condition miss the wanted value."""
        if isinstance(condition, Not):
            return self._false_part(condition.part, not wanted, binding)
        if isinstance(condition, Atom) or condition.needs_all != wanted:
            return condition if wanted else Not(condition), binding
        if isinstance(condition, Junction):
            parts = (part for part in condition.parts if self._world.holds(part, binding) != wanted)
            return self._false_part(next(parts), wanted, binding)
        assert isinstance(condition, Quantified)
        bindings = self._world.witnesses(condition.variables, condition.part, not wanted, binding)
        return self._false_part(condition.part, wanted, next(bindings))

    def _last_change(self, condition: Condition, binding: Binding) -> int | None:
        """The last step that was taken while the condition, which is now false, was true."""
        world, last = World(self._task, self._budget), None
        for number, step in enumerate(self._taken, 1):
            if world.holds(condition, binding):
                last = number
            world.take(step)
        return last
