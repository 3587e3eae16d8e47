"""The delete relaxation of a ground task."""

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.states.literals import Literals


class RelaxedTask:
    """Rules with only positive conditions, at least one each, and no deletes.

    Its first facts are the task's literals, and its first rules the task's. A conditional effect
    has its operator's preconditions too. The other rules are free: they derive the opposites of
    derived facts, and the fact `goal`. So whatever the task can do, the relaxation can do at no
    higher cost.
    """

    def __init__(self, task: GroundTask, budget: Budget) -> None:
        self.meter = budget
        self.rules = task.rules
        self.literals = Literals(task, budget)
        self.fact_count = self.literals.count
        self.preconditions = Rows(budget)
        self.adds = Rows(budget)
        self.operators = Stack(budget)  # of each rule, or -1
        self.draft = Rows(budget)
        self.last_users = Stack(budget, self.fact_count)
        for rule in range(self.rules.count):
            self._relax(rule)
        for fact in self.literals.negated.to_list():
            if fact >= task.basic_count:
                self._derive_opposite(fact)
        self.goal = self._new_fact()
        self._add_free_rule(self.literals.goal, self.goal)
        self.needed_by = self.preconditions.inverted(self.fact_count)

    def _relax(self, rule: int) -> None:
        operator = self.rules.owners.items[rule] if self.rules.is_effect(rule) else rule
        self.literals.push_conditions(rule, self.draft)
        if operator != rule:
            self.literals.push_conditions(operator, self.draft)
        self.literals.push_gains(rule, self.adds)
        self._end_rule(-1 if self.rules.is_axiom(rule) else operator)

    def _derive_opposite(self, fact: int) -> None:
        failures = []
        for axiom in self.literals.added_by.row(fact):
            may_always_fail = self.literals.push_failures(axiom, self.draft) > 0
            reasons = [self.draft.items[at] for at in range(self.draft.size)]
            self.draft.size = 0
            if not may_always_fail:
                failures.append(self._new_fact())
                for reason in reasons:
                    self._add_free_rule([reason], failures[len(failures) - 1])
        self._add_free_rule(failures, self.literals.opposites[fact])

    def _new_fact(self) -> int:
        self.last_users.push(0)
        self.fact_count += 1
        return self.fact_count - 1

    def _add_free_rule(self, preconditions: list[int], added: int) -> None:
        for fact in preconditions:
            self.draft.push(fact)
        self.adds.push(added)
        self._end_rule(-1)

    def _end_rule(self, operator: int) -> None:
        """Takes the preconditions from the draft, each once."""
        if self.draft.size == 0:
            self.draft.push(self.literals.always)
        for at in range(self.draft.size):
            fact = self.draft.items[at]
            if self.last_users.items[fact] <= self.preconditions.count:
                self.last_users.items[fact] = self.preconditions.count + 1
                self.preconditions.push(fact)
        self.meter.spend(20 + 8 * self.draft.size)
        self.draft.size = 0
        self.preconditions.end_row()
        self.adds.end_row()
        self.operators.push(operator)
