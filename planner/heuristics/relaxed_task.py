"""The delete relaxation of a ground task."""

from __future__ import annotations

from array import array

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows


class RelaxedTask:
    """Has a rule for each of the task's, with only positive conditions and no deletes.

    A fact that some condition negates gets an opposite, which its deleters add. One more fact,
    `always`, is the precondition of the rules that have none. A conditional effect has its
    operator's cost and preconditions too. Axioms are free, and a derived fact's negation is taken
    to hold. So whatever the task can do, the relaxation can do at no higher cost.
    """

    def __init__(self, task: GroundTask, costs: array[int], budget: Budget) -> None:
        self.rules = task.rules
        self.negated: list[int] = []
        self.basic_count = task.basic_count
        self.opposites = array("i", [-1]) * len(task.facts)
        for fact in task.negative_goal:
            self._negate(fact)
        for at in range(self.rules.negative_preconditions.size):
            self._negate(self.rules.negative_preconditions.items[at])
        self.always = len(task.facts) + len(self.negated)
        self.fact_count = self.always + 1
        opposite_goal = [self.opposites[fact] for fact in task.negative_goal]
        self.goal = task.goal + [fact for fact in opposite_goal if fact >= 0]
        self.preconditions = Rows(budget)
        self.adds = Rows(budget)
        self.operators = array("i", [0]) * self.rules.count  # of each effect; else the rule itself
        self.costs = costs + array("q", [0]) * (self.rules.count - len(costs))
        self.last_users = array("i", [-1]) * self.fact_count
        self.meter = budget
        for rule in range(self.rules.count):
            self._add_rule(rule)

    def _negate(self, fact: int) -> int:
        if self.opposites[fact] < 0 and fact < self.basic_count:
            self.opposites[fact] = len(self.opposites) + len(self.negated)
            self.negated.append(fact)
        return 0

    def _add_rule(self, rule: int) -> int:
        operator = self.rules.owners.items[rule] if self.rules.is_effect(rule) else rule
        self.operators[rule] = operator
        self.costs[rule] = self.costs[operator]
        self._need_conditions(rule)
        if operator != rule:
            self._need_conditions(operator)
        if self.preconditions.size == self.preconditions.starts[rule]:
            self._need(self.always)
        for at in range(self.rules.adds.starts[rule], self.rules.adds.starts[rule + 1]):
            self.adds.push(self.rules.adds.items[at])
        for at in range(self.rules.deletes.starts[rule], self.rules.deletes.starts[rule + 1]):
            if self.opposites[self.rules.deletes.items[at]] >= 0:
                self.adds.push(self.opposites[self.rules.deletes.items[at]])
        self.preconditions.end_row()
        self.adds.end_row()
        return self.meter.spend(10 + 4 * self.preconditions.length(rule))

    def _need_conditions(self, rule: int) -> int:
        positive, negative = self.rules.preconditions, self.rules.negative_preconditions
        for at in range(positive.starts[rule], positive.starts[rule + 1]):
            self._need(positive.items[at])
        for at in range(negative.starts[rule], negative.starts[rule + 1]):
            self._need(self.opposites[negative.items[at]])
        return 0

    def _need(self, fact: int) -> int:
        if fact >= 0 and self.last_users[fact] != self.preconditions.count:
            self.last_users[fact] = self.preconditions.count
            self.preconditions.push(fact)
        return 0
