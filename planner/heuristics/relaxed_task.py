"""The delete relaxation of a ground task."""

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows


class RelaxedTask:
    """Has only positive conditions, and no deletes.

    A fact that some condition negates gets an opposite, which its deleters add. One more fact,
    `always`, is the precondition of the operators that have none.
    """

    def __init__(self, task: GroundTask, budget: Budget) -> None:
        negated = sorted({*task.negative_preconditions.items, *task.negative_goal})
        self.opposites = {fact: number for number, fact in enumerate(negated, len(task.facts))}
        self.always = len(task.facts) + len(negated)
        self.fact_count = self.always + 1
        self.goal = task.goal + self._opposites(task.negative_goal)
        operators = range(len(task.steps))
        self.preconditions = Rows(
            task.preconditions.row(operator)
            + self._opposites(task.negative_preconditions.row(operator))
            or [self.always]
            for operator in budget.paced(operators)
        )
        self.adds = Rows(
            task.adds.row(operator) + self._opposites(task.deletes.row(operator))
            for operator in budget.paced(operators)
        )

    def _opposites(self, facts: list[int]) -> list[int]:
        return [self.opposites[fact] for fact in facts if fact in self.opposites]
