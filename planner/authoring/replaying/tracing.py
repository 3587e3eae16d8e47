"""What each step of a plan changes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from planner.authoring.replaying.courses import likeliest_branches
from planner.authoring.replaying.step_names import StepNames, words_of
from planner.errors import InvalidPlan
from planner.language.interpreter import World
from planner.language.model import Fact, Step, Task, check_task, fact_text
from planner.runtime.budget import Budget
from planner.source import printable
from planner.wording import approximately

NO_CHANGE = "nothing changes"


@dataclass(frozen=True)
class Change:
    """The facts that a step has made true and false. Derived facts are not among them."""

    step: Step
    added: tuple[str, ...]
    deleted: tuple[str, ...]
    probability: float = 1.0  # of the outcome that this was

    def lines(self) -> Iterator[str]:
        if self.probability < 1:
            yield f"with chance {approximately(self.probability)}:"
        for sign, facts in (("+", self.added), ("-", self.deleted)):
            if facts:
                yield f"{sign} {' '.join(facts)}"
        if not self.added and not self.deleted:
            yield NO_CHANGE

    def as_json(self) -> dict[str, object]:
        return {**vars(self), "step": self.step.code}


def change_of(step: Step, branch: int, changed: Mapping[Fact, bool], language: str) -> Change:
    added, deleted = (
        tuple(fact_text(fact, language) for fact in changed if changed[fact] == value)
        for value in (True, False)
    )
    return Change(step, added, deleted, float(step.operator.branches()[branch].probability))


def trace(task: Task, plan: Iterable[Step | str], *, budget: Budget | None = None) -> list[Change]:
    """With chance, the outcomes are the likeliest with which the plan arrives."""
    check_task(task)
    budget = budget or Budget()
    steps = steps_of(task, budget.paced(plan))
    world = World(task, budget)
    return [
        change_of(step, branch, world.take(step, branch), task.language)
        for step, branch in zip(steps, likeliest_branches(task, steps, budget), strict=True)
    ]


def steps_of(task: Task, plan: Iterable[Step | str]) -> list[Step]:
    """The task's own steps for those that are given, or for their forms such as `(go a c)`."""
    names, steps = StepNames(task), []
    for step in plan:
        words = words_of(step) if isinstance(step, str) else [step.operator.name, *step.arguments]
        try:
            steps.append(names.step(words or [""]))
        except InvalidPlan as error:
            raise InvalidPlan(printable(f"`{step}` {error}")) from None
    return steps
