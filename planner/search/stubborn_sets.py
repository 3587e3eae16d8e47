"""Partial-order reduction by strong stubborn sets: prunes steps that can as well come later.

Roeger, Helmert, Seipp and Sievers 2020, "An atom-centric perspective on stubborn sets".
"""

from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.states.space import StateSpace

TRIAL_STATES = 1000  # after so many, pruning is switched off unless it has paid
MIN_PRUNED = 0.2  # the share of steps that it must have pruned by then


class StubbornSets:
    """Some cheapest plan starts with an operator of the stubborn set.

    The set has the achievers of an unmet goal, and of an unmet precondition of each member. With
    an applicable member it has all that this disables or whose effects it contradicts. A literal
    here is `2 * fact + negated`.
    """

    def __init__(self, space: StateSpace) -> None:
        self.space = space
        task, budget = space.task, space.budget
        rules, literal_count = task.rules, 2 * len(task.facts)
        self.is_on = rules.count == rules.operator_count  # no conditional effects and no axioms
        self.needs = _literals(rules.preconditions, rules.negative_preconditions)
        self.effects = _literals(rules.adds, rules.deletes)
        self.goal = _literals(Rows(budget, [task.goal]), Rows(budget, [task.negative_goal]))
        self.achievers = self.effects.inverted(literal_count)
        self.users = self.needs.inverted(literal_count)
        self.queue = Stack(budget)
        # Each holds the number of the call in which it was last taken.
        self.members = Stack(budget, rules.count)
        self.taken_achievers = Stack(budget, literal_count)
        self.taken_users = Stack(budget, literal_count)
        self.calls = self.offered = self.kept = self.work = 0

    def prune(self, state: int, count: int) -> int:
        """Narrows down the space's `operators` in a state that is no goal, and counts them."""
        if not self.is_on:
            return count
        self.calls += 1
        self.work = 20
        self.space.view.look_at(state)
        self._take(self.achievers, self._unmet(self.goal, 0), self.taken_achievers)
        applicable = 0
        while self.queue.count and applicable < count:
            applicable += self._follow(self.queue.pop())
        self.queue.count = 0
        kept = 0
        for at in range(count):
            if self.members.items[self.space.operators[at]] == self.calls:
                self.space.operators[kept] = self.space.operators[at]
                kept += 1
        self.offered += count
        self.kept += kept
        if self.calls == TRIAL_STATES:
            self.is_on = self.kept <= (1 - MIN_PRUNED) * self.offered
        self.space.meter.spend(self.work)
        return kept

    def _follow(self, operator: int) -> bool:
        """Adds the operators that this member requires in the set. Returns whether it applies."""
        unmet = self._unmet(self.needs, operator)
        if unmet >= 0:
            self._take(self.achievers, unmet, self.taken_achievers)
            return False
        for at in range(self.effects.starts[operator], self.effects.starts[operator + 1]):
            self._take(self.users, self.effects.items[at] ^ 1, self.taken_users)
            self._take(self.achievers, self.effects.items[at] ^ 1, self.taken_achievers)
        return True

    def _unmet(self, literals: Rows, row: int) -> int:
        """A false literal of the row, or -1. It prefers one whose achievers are in the set."""
        first = -1
        for at in range(literals.starts[row], literals.starts[row + 1]):
            literal = literals.items[at]
            if self.space.view.holds(literal >> 1) == literal & 1:
                if self.taken_achievers.items[literal] == self.calls:
                    return literal
                if first < 0:
                    first = literal
        return first

    def _take(self, operators: Rows, literal: int, taken: Stack) -> None:
        if taken.items[literal] != self.calls:
            taken.items[literal] = self.calls
            for at in range(operators.starts[literal], operators.starts[literal + 1]):
                if self.members.items[operators.items[at]] != self.calls:
                    self.members.items[operators.items[at]] = self.calls
                    self.queue.push(operators.items[at])
            self.work += 5 * operators.length(literal)


def _literals(true_facts: Rows, false_facts: Rows) -> Rows:
    rows = Rows(true_facts.budget)
    for row in range(true_facts.count):
        for at in range(true_facts.starts[row], true_facts.starts[row + 1]):
            rows.push(2 * true_facts.items[at])
        for at in range(false_facts.starts[row], false_facts.starts[row + 1]):
            rows.push(2 * false_facts.items[at] + 1)
        rows.end_row()
    true_facts.budget.check()
    return rows
