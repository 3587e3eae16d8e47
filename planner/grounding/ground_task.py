"""A task without variables, as search and learning take it."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from planner.errors import InvalidPlan, LimitReached
from planner.language.interpreter import replay
from planner.language.model import Fact, Step, Task, plain_number
from planner.runtime.rows import Rows

MOST_COST = 4 * 10**18  # in cost units; two such values still add up in 64 bits
ROUND_COSTS = "Round the costs to fewer digits."


def cost_overflow() -> LimitReached:
    return LimitReached(f"a path's cost has more than 18 digits, decimals included. {ROUND_COSTS}")


class GroundTask(NamedTuple):
    """Facts and ground operators are numbered from 0; each `Rows` has a row for each operator.

    It has only the facts that can change and that some condition or goal reads, and those of
    goals that can never hold. No operator deletes a fact that it adds.
    """

    lifted: Task
    facts: Sequence[Fact]
    steps: Sequence[Step]  # what each ground operator is in the lifted model
    initial: Sequence[int]
    goal: list[int]
    negative_goal: list[int]
    preconditions: Rows
    negative_preconditions: Rows
    adds: Rows
    deletes: Rows
    costs: array[int]  # whole multiples of `cost_unit`, so that sums are exact
    cost_unit: Fraction
    impossible_goals: Sequence[str]  # those that fail even if facts, once true, stayed true

    def true_cost(self, units: int) -> int | float:
        return plain_number(units * self.cost_unit)

    def cost_of(self, operators: Sequence[int]) -> int:
        return sum(self.costs[operator] for operator in operators)

    def checked_plan(self, operators: Sequence[int]) -> tuple[tuple[Step, ...], int | float]:
        """The steps and their cost, replayed on the lifted model. All results pass here."""
        plan = tuple(self.steps[operator] for operator in operators)
        cost = replay(self.lifted, plan)
        if cost != self.cost_of(operators) * self.cost_unit:
            raise InvalidPlan("the plan does not cost what the search took it to")
        return plan, plain_number(cost)

    @property
    def has_equal_costs(self) -> bool:
        return min(self.costs, default=0) == max(self.costs, default=0)
