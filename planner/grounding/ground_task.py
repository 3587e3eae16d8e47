"""A task without variables, as search and learning take it."""

from array import array
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from planner.errors import InvalidPlan, LimitReached
from planner.grounding.rules import Rules
from planner.grounding.steps import Steps
from planner.language.interpreter import replay
from planner.language.model import Fact, Step, Task, fact_text, plain_number
from planner.runtime.budget import Budget
from planner.runtime.stack import Stack

MAX_COST = 4 * 10**18  # in cost units; two such values still add up in 64 bits
ROUND_COSTS = "Round the costs to fewer digits."


def cost_overflow() -> LimitReached:
    return LimitReached(f"a path's cost has more than 18 digits, decimals included. {ROUND_COSTS}")


def numbering(kept: list[int], fact_count: int, budget: Budget) -> Stack:
    """Each fact's place among those that are kept, or -1."""
    numbers = [-1] * fact_count
    for number, fact in enumerate(kept):
        numbers[fact] = number
    return Stack(budget, members=numbers)


def renumbered(facts: Iterable[int], numbers: Stack) -> list[int]:
    return [number for number in map(numbers.get, facts) if number >= 0]


class GroundTask(NamedTuple):
    """Facts and rules are numbered from 0. The first rules are the ground operators.

    It has only the facts that can change and that some condition or goal reads. With chance, a
    step has one ground operator for each branch, in a row, which is its determinization.
    """

    lifted: Task
    facts: Sequence[Fact]
    basic_count: int  # the facts after these are derived
    steps: Steps
    initial: Sequence[int]
    goal: list[int]
    negative_goal: list[int]
    rules: Rules
    costs: array[int]  # whole multiples of `cost_unit`, so that sums are exact
    cost_unit: Fraction
    cheapest: int  # of `costs`
    max_cost: int
    probabilities: array[float]  # of each ground operator, given its step
    branch_counts: array[int]  # at a step's first ground operator; 0 at its others
    impossible_goals: Sequence[str]  # unreachable even in the delete relaxation

    def true_cost(self, units: int) -> int | float:
        return plain_number(units * self.cost_unit)

    def cost_of(self, operators: Sequence[int]) -> int:
        return sum(self.costs[operator] for operator in operators)

    def named(self, facts: Iterable[int]) -> tuple[str, ...]:
        """A state as people read it."""
        return tuple(sorted(fact_text(self.facts[fact], self.lifted.language) for fact in facts))

    def first_operators(self) -> list[int]:
        """One ground operator for each step."""
        return [operator for operator, count in enumerate(self.branch_counts) if count]

    def branch_of(self, operator: int) -> int:
        branch = 0
        while not self.branch_counts[operator - branch]:
            branch += 1
        return branch

    def checked_plan(
        self, operators: Sequence[int], budget: Budget
    ) -> tuple[tuple[Step, ...], int | float]:
        """The steps and their cost, replayed on the lifted model. All results pass here."""
        with budget.finishing(), budget.doing(lambda: "checking the plan"):
            plan = tuple(self.steps[operator] for operator in budget.paced(operators))
            cost = replay(self.lifted, plan, map(self.branch_of, operators), budget)
        if cost != self.cost_of(operators) * self.cost_unit:
            raise InvalidPlan("the plan does not cost what the search computed")
        return plan, plain_number(cost)

    @property
    def has_equal_costs(self) -> bool:
        return self.cheapest == self.max_cost
