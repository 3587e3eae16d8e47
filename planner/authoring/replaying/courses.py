"""The states that some steps can lead to. Without chance there is only one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from planner.errors import InvalidPlan
from planner.language.interpreter import World
from planner.language.model import Fact, Step, Task
from planner.runtime.budget import INTERPRETED_WORK, Budget

Branches = tuple["Branches", int] | None  # the way before the last step, and that step's branch


@dataclass
class Course:
    world: World
    chance: Fraction = Fraction(1)  # of all ways there
    likeliest: Fraction = Fraction(1)  # the chance of `way`
    way: Branches = None

    def branches(self) -> list[int]:
        """How each step ended on the likeliest way there."""
        branches, way = [], self.way
        while way:
            way, branch = way
            branches.append(branch)
        return branches[::-1]


def courses_after(courses: list[Course], step: Step, budget: Budget) -> Iterator[Course]:
    """The step must apply in each, and uses them up. The new ones are whole only at the end."""
    outcomes = step.operator.branches()
    if len(outcomes) == 1:
        for course in courses:
            course.world.take(step)
            course.way = course.way, 0
            yield course
        return
    merged: dict[frozenset[Fact], Course] = {}
    for course in courses:
        for branch, (probability, _, _) in enumerate(outcomes):
            world = course.world.copy()
            world.take(step, branch)
            state = world.changing_facts()
            budget.spend(INTERPRETED_WORK * (20 + len(state)))
            if state not in merged:
                merged[state] = Course(world, Fraction(0), Fraction(0))
                yield merged[state]
            after = merged[state]
            after.chance += course.chance * probability
            if (chance := course.likeliest * probability) > after.likeliest:
                after.likeliest, after.way = chance, (course.way, branch)


def continued(courses: list[Course], step: Step, budget: Budget) -> list[Course]:
    """`courses_after`, of those in which the step applies."""
    needs = step.operator.precondition
    applying = [course for course in courses if course.world.holds(needs, step.binding)]
    return list(courses_after(applying, step, budget))


def likeliest_branches(task: Task, plan: Sequence[Step], budget: Budget) -> list[int]:
    """How each step ends in the likeliest run, among those that arrive if any does (Viterbi)."""
    if not task.has_chance:
        return [0] * len(plan)
    courses = [Course(World(task, budget))]
    for step in plan:
        courses = continued(courses, step, budget)
        if not courses:
            raise InvalidPlan(f"{step.code} does not apply")
    best = max(courses, key=lambda course: (course.world.holds(task.goal, {}), course.likeliest))
    return best.branches()
