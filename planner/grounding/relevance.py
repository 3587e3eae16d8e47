"""Relevance analysis: prunes what cannot help the goal. For search only, never for the MDP."""

from array import array

from planner.grounding.ground_task import GroundTask, numbering, renumbered
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack


def relevant_part(task: GroundTask, budget: Budget, is_usable: Stack | None = None) -> GroundTask:
    """Has the same cheapest cost, and every plan of it is a plan of the task.

    `is_usable` may say 0 for operators that no plan has.
    """
    if task.lifted.has_chance:
        return task  # a step's branches stay together
    relevance = Relevance(task, budget, is_usable)
    facts = [fact for fact in range(len(task.facts)) if relevance.matters(fact)]
    if len(facts) == len(task.facts) and relevance.kept_count == len(task.steps):
        return task
    operators = relevance.operators()
    budget.check()
    numbers = numbering(facts, len(task.facts), budget)
    rules = task.rules.selected(relevance.is_kept, numbers)
    costs = array("q", [task.costs[operator] for operator in operators])
    budget.check()
    distinct = set(costs)
    return task._replace(
        facts=[task.facts[fact] for fact in facts],
        basic_count=sum([fact < task.basic_count for fact in facts]),
        steps=task.steps.of(rules),
        initial=renumbered(task.initial, numbers),
        goal=renumbered(task.goal, numbers),
        negative_goal=renumbered(task.negative_goal, numbers),
        rules=rules,
        costs=costs,
        cheapest=min(distinct, default=0),
        max_cost=max(distinct, default=0),
        probabilities=task.probabilities[: len(operators)],
        branch_counts=task.branch_counts[: len(operators)],
    )


class Relevance:
    """Works back from the goal to the literals that are worth having: `2 * fact + negated`.

    Dropping the steps that achieve none of them makes none of them false, so a plan stays a plan.
    """

    def __init__(self, task: GroundTask, budget: Budget, is_usable: Stack | None) -> None:
        self.meter = budget
        self.is_usable = is_usable
        self.rules = task.rules
        self.added_by = self.rules.adds.inverted(len(task.facts))
        self.deleted_by = self.rules.deletes.inverted(len(task.facts))
        self.is_wanted = Stack(budget, 2 * len(task.facts))
        self.is_kept = Stack(budget, self.rules.count)
        self.kept_count = 0  # of the operators
        self.queue = Stack(budget)
        for rule in range(self.rules.operator_count, self.rules.count):
            self.is_kept.items[rule] = 1  # these go with their operator, or with their facts
        for fact in task.goal:
            self._want(2 * fact)
        for fact in task.negative_goal:
            self._want(2 * fact + 1)
        while self.queue.count:
            self._follow(self.queue.pop())

    def matters(self, fact: int) -> bool:
        return self.is_wanted.items[2 * fact] + self.is_wanted.items[2 * fact + 1] > 0

    def operators(self) -> list[int]:
        return [rule for rule in range(self.rules.operator_count) if self.is_kept.items[rule]]

    def _follow(self, literal: int) -> None:
        fact, negated = literal >> 1, literal & 1
        helpful = self.deleted_by if negated else self.added_by
        harmful = self.added_by if negated else self.deleted_by
        needs = self.rules.negative_preconditions if negated else self.rules.preconditions
        for at in range(helpful.starts[fact], helpful.starts[fact + 1]):
            rule = helpful.items[at]
            if rule >= self.rules.operator_count:
                self._want_conditions(rule, 0)
                if self.rules.is_effect(rule):
                    self._keep(self.rules.owners.items[rule])
            elif not self.is_kept.items[rule] and not needs.contains(rule, fact):
                self._keep(rule)
        for at in range(harmful.starts[fact], harmful.starts[fact + 1]):
            if harmful.items[at] >= self.rules.operator_count:
                self._want_conditions(harmful.items[at], 1)  # to keep it from firing
        self.meter.spend(10 * (1 + helpful.length(fact) + harmful.length(fact)))

    def _keep(self, operator: int) -> None:
        is_usable = self.is_usable is None or self.is_usable.items[operator] != 0
        if is_usable and not self.is_kept.items[operator]:
            self.is_kept.items[operator] = 1
            self.kept_count += 1
            self._want_conditions(operator, 0)

    def _want_conditions(self, rule: int, negated: int) -> None:
        self._want_all(self.rules.preconditions, rule, negated)
        self._want_all(self.rules.negative_preconditions, rule, 1 - negated)

    def _want_all(self, facts: Rows, row: int, negated: int) -> None:
        for at in range(facts.starts[row], facts.starts[row + 1]):
            self._want(2 * facts.items[at] + negated)

    def _want(self, literal: int) -> None:
        if not self.is_wanted.items[literal]:
            self.is_wanted.items[literal] = 1
            self.queue.push(literal)
