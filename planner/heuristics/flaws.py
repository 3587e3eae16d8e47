"""The flaws for CEGAR: why a projection's abstract plan fails in the real task.

Rovner, Sievers and Helmert 2019, "Counterexample-guided abstraction refinement for pattern
selection in optimal classical planning".
"""

from planner.heuristics.factors import Factors
from planner.heuristics.projection import Projection
from planner.runtime.budget import Budget
from planner.runtime.stack import Stack


class Flaws:
    """Plans start from the values that the variables last read."""

    def __init__(self, factors: Factors, goal: list[int], budget: Budget) -> None:
        self.meter = budget
        self.factors = factors
        self.goal = goal
        self.values = Stack(budget, self.factors.variables.count)
        self.is_ignored = Stack(budget, self.values.count)
        self.found = Stack(budget)

    def find(self, projection: Projection, costs: Stack, ignored: set[int]) -> list[int]:
        """The unmet precondition variables of the first step that fails, or the unmet goals.

        The projection must have its distances under those costs.
        """
        for variable in range(self.values.count):
            self.values.items[variable] = self.factors.variables.values.items[variable]
            self.is_ignored.items[variable] = variable in ignored or variable in projection.pattern
        for label in projection.plan_from(projection.rank(self.values)):
            operator = self._best_operator(projection, label, costs)
            if self._count_unmet(operator):
                return self.found.to_list()
            self._apply(operator)
        goals = self.factors.goals
        return [
            variable
            for variable in self.goal
            if not self.is_ignored.get(variable)
            and not goals.row(variable)[self.values.get(variable)]
        ]

    def _best_operator(self, projection: Projection, label: int, costs: Stack) -> int:
        """Of the label's cheapest, the one with the fewest unmet preconditions."""
        best, fewest = -1, 0
        for at in range(len(projection.operators)):
            operator = projection.operators[at]
            if (
                projection.operator_labels[at] == label
                and costs.items[operator] == projection.label_costs[label]
            ):
                unmet = self._count_unmet(operator)
                if best < 0 or unmet < fewest:
                    best, fewest = operator, unmet
        self.meter.spend(len(projection.operators))
        return best

    def _count_unmet(self, operator: int) -> int:
        needed = self.factors.needed
        self.found.count = 0
        for at in range(needed.starts[operator], needed.starts[operator + 1]):
            variable = needed.items[at]
            if not self.is_ignored.items[variable] and (
                self.factors.value_after(variable, operator, self.values.items[variable]) < 0
            ):
                self.found.push(variable)
        return self.found.count

    def _apply(self, operator: int) -> None:
        changed = self.factors.changed
        for at in range(changed.starts[operator], changed.starts[operator + 1]):
            variable = changed.items[at]
            value = self.factors.value_after(variable, operator, self.values.items[variable])
            if value >= 0:
                self.values.items[variable] = value
