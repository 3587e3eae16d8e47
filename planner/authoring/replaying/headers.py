"""Plans as `plan` prints them. A header may leave out values, which the state then supplies."""

from collections.abc import Iterator, Sequence

from planner.authoring.replaying.failed_conditions import closest
from planner.authoring.replaying.step_names import StepNames, WrittenStep
from planner.authoring.replaying.trajectories import Trajectory, continued
from planner.errors import InputError, InvalidPlan
from planner.language.interpreter import LiftedState
from planner.language.model import Step, Task
from planner.language.normal_form import members, normal
from planner.runtime.budget import Budget
from planner.wording import listed


def in_plan_form(task: Task, plan: Sequence[WrittenStep], budget: Budget) -> Iterator[WrittenStep]:
    """Turns headers into steps. If none that applies fits, it takes the closest that does not."""
    if not any(written.is_header for written in plan):
        yield from plan
        return
    names, start = StepNames(task), LiftedState(task, budget)
    trajectories = [Trajectory(start.copy())]
    for written in budget.paced(plan):
        try:
            worlds = [trajectory.world for trajectory in trajectories] or [start]
            step = _meant(written, names, worlds)
        except InvalidPlan:
            trajectories = []
            yield written
            continue
        yield written._replace(words=[step.operator.name, *step.arguments], is_header=False)
        trajectories = continued(trajectories, step, budget)


def _meant(written: WrittenStep, names: StepNames, worlds: list[LiftedState]) -> Step:
    if not written.is_header:
        return names.step(written.words)
    headers = names.headers(written.words)
    for world in worlds:
        fitting = {step.code: step for header in headers for step in world.steps(*header)}
        if len(fitting) > 1:
            raise InputError(
                f"`{' '.join(written.words)}` could be {listed(list(fitting), joiner='or')}",
                written.position if written.position.file else None,
                "Write the one that is meant.",
            )
        if fitting:
            return next(iter(fitting.values()))
    operator, binding = headers[0]
    binding, _ = closest(worlds[0], members(normal(operator.precondition)), binding)
    objects = worlds[0].task.objects_of
    arguments = (binding.get(each) or "".join(objects(each)[:1]) for each in operator.parameters)
    return Step(operator, tuple(arguments))
