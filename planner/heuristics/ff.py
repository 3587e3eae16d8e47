"""The FF heuristic (Hoffmann and Nebel 2001), with h-add's best supporters."""

from array import array

from planner.grounding.ground_task import MAX_COST
from planner.heuristics.relaxation import Relaxation
from planner.runtime.stack import Stack
from planner.states.space import StateSpace


class FF(Relaxation):
    """The cost of a relaxed plan: a plan for the task with its deletes ignored.

    `explore` computes h-add, which gives each fact a best supporter: the rule that adds it most
    cheaply (Keyder and Geffner 2008). The relaxed plan has the goal's supporter, the supporters
    of that rule's preconditions, and so on back to the facts that are true.
    """

    admissible = False  # the relaxed plan need not be the cheapest
    is_additive = True

    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        super().__init__(space, costs)
        self.plan = Stack(space.budget)  # the rules of the last relaxed plan
        self.subgoals = Stack(space.budget)  # the fact that each of them supports
        # A rule or operator is in the plan if it has the current mark, so nothing needs clearing.
        self.rule_marks = array("q", [0]) * self.adds.count
        self.operator_marks = array("q", [0]) * len(costs)
        self.mark = 0

    def estimate(self, state: int) -> int:
        self.plan.count = self.subgoals.count = 0
        self.mark += 1
        if self.explore(state, MAX_COST + 1) < 0:
            return -1
        self._support(self.goal)
        cost = 0
        done = 0
        while done < self.plan.count:
            rule = self.plan.items[done]
            for at in range(self.preconditions.starts[rule], self.preconditions.starts[rule + 1]):
                self._support(self.preconditions.items[at])
            operator = self.operators.items[rule]
            # An operator is paid once, however many of its effects are used.
            if operator >= 0 and not self.uses(operator):
                self.operator_marks[operator] = self.mark
                cost = min(cost + self.costs[operator], MAX_COST)
            done += 1
        self.space.meter.spend(10 * done)
        return cost

    def uses(self, operator: int) -> bool:
        """Whether the last relaxed plan has the operator, which makes it a preferred operator."""
        return self.operator_marks[operator] == self.mark

    def _support(self, fact: int) -> None:
        """Adds the fact's best supporter to the plan. A fact that is true has none."""
        rule = self.supporters[fact]
        if rule >= 0 and self.rule_marks[rule] != self.mark:
            self.rule_marks[rule] = self.mark
            self.plan.push(rule)
            self.subgoals.push(fact)
