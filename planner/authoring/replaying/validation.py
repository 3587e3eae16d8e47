"""Checks a plan from any planner on the lifted model, and says where a bad one fails."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from planner.authoring.replaying.failed_conditions import false_part
from planner.authoring.replaying.interference import first_interference
from planner.authoring.replaying.plan_files import read_plan
from planner.authoring.replaying.step_names import StepNames, WrittenStep
from planner.authoring.replaying.tracing import checked_plan
from planner.authoring.replaying.trajectories import Trajectory, trajectories_after
from planner.errors import InvalidPlan, LimitReached
from planner.language.files import read_source
from planner.language.interpreter import LiftedState
from planner.language.model import Binding, Condition, Step, Task, check_task, plain_number
from planner.language.normal_form import literals
from planner.language.notation import condition_text
from planner.results import Displayable, Record
from planner.runtime.budget import Budget, checked_budget
from planner.source import Source, printable
from planner.wording import approximately, listed

MAX_TRAJECTORIES = 10_000
_MAX_OUTCOMES = 4  # that a message names


@dataclass(frozen=True, repr=False)
class Validation(Displayable, Record):
    """Steps count from 1, in the order of their times if they have any."""

    valid: bool
    cost: int | float | None  # of a valid plan
    message: str
    steps: int
    failed_step: int | None = None  # None if every step applies
    condition: str | None = None  # what is false at that step, or of the goal
    changed_by: int | None = None  # the step that last made it false
    success_rate: float = 0.0  # with chance, a plan is valid only if this is 1


def validate(
    task: Task, plan: str | os.PathLike[str] | Iterable[Step | str], *, budget: Budget | None = None
) -> Validation:
    """`plan` is the path of a plan file, or steps such as `["(go a c)", "(climb c)"]`."""
    check_task(task)
    budget = checked_budget(budget)
    if isinstance(plan, str | os.PathLike):
        source = read_source(plan, budget)
    else:
        lines = (step if isinstance(step, str) else step.code for step in checked_plan(plan))
        source = Source("plan", "\n".join(lines))
    with budget.doing(lambda: "validating"):
        written = read_plan(source, task, budget)
        verdict = _Replay(task, written, budget).verdict()
        if found := first_interference(task, written, budget):
            return Validation(False, None, found.message, len(written), found.step)
        return verdict


class _Replay:
    def __init__(self, task: Task, written: Sequence[WrittenStep], budget: Budget) -> None:
        self._task = task
        self._written = written
        self._budget = budget
        self._names = StepNames(task)
        self._taken: list[Step] = []
        self._trajectories = [Trajectory(LiftedState(task, budget))]
        self._first_failure: Validation | None = None

    def verdict(self) -> Validation:
        for number, (words, position, *_) in enumerate(self._budget.paced(self._written), 1):
            try:
                step = self._names.step(words)
            except InvalidPlan as error:
                message = f"{position}: step {number}, ({' '.join(words)}), {error}"
                return Validation(False, None, printable(message), len(self._written), number)
            self._require(step.operator.precondition, step.binding, step)
            if not self._trajectories:
                break
            self._take(step)
        self._require(self._task.goal, {})
        chance = float(sum(trajectory.chance for trajectory in self._trajectories))
        if failure := self._first_failure:
            if not self._task.has_chance:
                return failure
            lead = f"Its chance of success is {approximately(chance, 6)}. One way to fail:\n"
            return replace(failure, message=lead + failure.message, success_rate=chance)
        cost = plain_number(sum(map(self._task.cost_of, self._taken)))
        return Validation(True, cost, "The plan is valid.", len(self._written), success_rate=1.0)

    def _require(self, condition: Condition, binding: Binding, step: Step | None = None) -> None:
        """Drops the trajectories in which the next step's condition, or else the goal, is false."""
        kept = []
        for trajectory in self._trajectories:
            if trajectory.world.holds(condition, binding):
                kept.append(trajectory)
            elif not self._first_failure:
                self._first_failure = self._failed(trajectory, condition, binding, step)
        self._trajectories = kept

    def _take(self, step: Step) -> None:
        self._taken.append(step)
        after = trajectories_after(self._trajectories, step, self._budget)
        self._trajectories = list(islice(after, MAX_TRAJECTORIES + 1))
        if len(self._trajectories) > MAX_TRAJECTORIES:
            raise LimitReached(
                f"after step {len(self._taken)}, more states are possible than the limit of "
                f"{MAX_TRAJECTORIES:,}"
            )

    def _failed(
        self, trajectory: Trajectory, condition: Condition, binding: Binding, step: Step | None
    ) -> Validation:
        number, failure = None, "The plan ends before the goal holds."
        if step:
            number = len(self._taken) + 1
            place = self._written[number - 1].position
            failure = f"{place}: step {number}, {step.code}, does not apply."
        failed, binding = false_part(trajectory.world, condition, True, binding)
        text = condition_text(failed, binding, self._task.language)
        where = next((f" ({atom.position})" for atom, _ in literals(failed)), "")
        changer = self._last_change(trajectory, failed, binding)
        no_step = "no step before"
        if outcomes := self._outcomes_text(trajectory):
            failure += f"\nOn the way, {outcomes}."
            no_step = "with those outcomes no step"
        history = (
            f"Step {changer}, {self._taken[changer - 1].code}, made it false."
            if changer
            else f"It is false from the start, and {no_step} makes it true."
        )
        message = f"{failure}\nThe condition `{text}`{where} is false there.\n{history}"
        return Validation(False, None, message, len(self._written), number, text, changer)

    def _outcomes_text(self, trajectory: Trajectory) -> str:
        """The last outcomes of chance on the trajectory."""
        endings = enumerate(zip(self._taken, trajectory.branches(), strict=True), 1)
        texts = [
            f"step {number} ends in its outcome {branch + 1} "
            f"(chance {approximately(float(outcomes[branch].probability))})"
            for number, (step, branch) in endings
            if len(outcomes := step.operator.branches()) > 1
        ]
        return listed(texts[-_MAX_OUTCOMES:])

    def _last_change(
        self, trajectory: Trajectory, condition: Condition, binding: Binding
    ) -> int | None:
        """The last step that was taken while the condition, which is now false, was true."""
        world, last = LiftedState(self._task, self._budget), None
        endings = zip(self._taken, trajectory.branches(), strict=True)
        for number, (step, branch) in enumerate(endings, 1):
            if world.holds(condition, binding):
                last = number
            world.take(step, branch)
        return last
