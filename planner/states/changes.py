"""The literals that hold before and after each operator, and those that it may change."""

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.states.literals import Literals


class Changes:
    """Has a row for each operator in each table. Derived facts are left out.

    `before` and `after` surely hold then, and are never empty. `gained` may become true,
    `touched` may change either way, and `lost` is false afterwards unless it is gained. A
    conditional effect counts as one that may or may not happen.
    """

    def __init__(self, task: GroundTask, budget: Budget) -> None:
        self.meter = budget
        self.literals = Literals(task, budget)
        self.effects = task.rules.effects_by_operator()
        self.before = Rows(budget)
        self.after = Rows(budget)
        self.gained = Rows(budget)
        self.touched = Rows(budget)
        self.lost = Rows(budget)
        self.draft = Rows(budget)
        self.may_fail = Stack(budget, self.literals.count)  # the last operator that may end each
        for operator in range(task.rules.operator_count):
            self._describe(operator)

    def is_basic(self, literal: int) -> bool:
        literals = self.literals
        return literal == literals.always or literals.fact_of(literal) < literals.basic_count

    def _describe(self, operator: int) -> None:
        literals = self.literals
        literals.push_losses(operator, self.lost)
        self.lost.end_row()
        self._touch(operator, operator)
        for at in range(self.effects.starts[operator], self.effects.starts[operator + 1]):
            self._touch(self.effects.items[at], operator)
        self.gained.end_row()
        self.touched.end_row()

        self.draft.size = 0
        literals.push_conditions(operator, self.draft)
        for at in range(self.draft.size):
            if self.is_basic(self.draft.items[at]):
                self.before.push(self.draft.items[at])
        self._end(self.before)
        literals.push_gains(operator, self.draft)
        for at in range(self.draft.size):
            literal = self.draft.items[at]
            if self.is_basic(literal) and self.may_fail.items[literal] != operator + 1:
                self.after.push(literal)
        self._end(self.after)
        self.meter.spend(50 + 10 * self.draft.size)

    def _touch(self, rule: int, operator: int) -> None:
        self.literals.push_gains(rule, self.gained)
        self.literals.push_gains(rule, self.touched)
        first_loss = self.touched.size
        self.literals.push_losses(rule, self.touched)
        for at in range(first_loss, self.touched.size):
            self.may_fail.items[self.touched.items[at]] = operator + 1

    def _end(self, rows: Rows) -> None:
        if rows.size == rows.starts[rows.count]:
            rows.push(self.literals.always)
        rows.end_row()
