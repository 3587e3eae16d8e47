"""Relaxed reachability on ground rules: what can occur if no literal is ever lost.

A fact can be true once any rule adds it, and false once any deletes it.
"""

from planner.grounding.rules import Rules
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack


class Reachability:
    """`is_possible` is by literal, `2 * fact + negated`, and `can_apply` is by rule."""

    def __init__(self, rules: Rules, fact_count: int, initial: list[int], budget: Budget) -> None:
        self.meter = budget
        self.rules = rules
        self.fact_count = fact_count
        self.needed_by = rules.preconditions.inverted(fact_count)
        self.forbidden_by = rules.negative_preconditions.inverted(fact_count)
        self.effects = rules.effects_by_operator()
        self.unsatisfied = Stack(budget, rules.count)
        self.queue = Stack(budget)
        self.is_possible = Stack(budget, 2 * fact_count)
        self.is_derived = Stack(budget, fact_count)
        self.can_apply = Stack(budget, rules.count)
        self.reached = self.is_possible
        self.only_axioms = False
        for fact in initial:
            self._reach(2 * fact)
        self._explore()
        self.reached = Stack(budget, 2 * fact_count)
        self.only_axioms = True
        if self.rules.axiom_count:
            self._settle_derived()

    def is_constant(self, fact: int) -> bool:
        return not (self.is_possible.items[2 * fact] and self.is_possible.items[2 * fact + 1])

    def can_hold(self, literal: int) -> bool:
        return self.is_possible.items[literal] != 0

    def matters(self, fact: int) -> bool:
        """Whether the fact changes, and some rule that can apply reads it."""
        return not self.is_constant(fact) and (
            self._any_applies(self.needed_by, fact) or self._any_applies(self.forbidden_by, fact)
        )

    def _explore(self) -> None:
        for fact in range(self.fact_count):
            if not self.reached.items[2 * fact]:
                self._reach(2 * fact + 1)
        self._propagate()
        for rule in range(self.rules.count):
            self.can_apply.items[rule] = self.unsatisfied.items[rule] == 0
            if self.rules.is_axiom(rule):
                self.is_derived.items[self.rules.adds.items[self.rules.adds.starts[rule]]] = 1

    def _settle_derived(self) -> None:
        """Derived facts that follow from constants are never false, and need no work in a state."""
        for literal in range(2 * self.fact_count):
            if not self.is_possible.items[literal ^ 1]:
                self._reach(literal)
        self._propagate()
        for fact in range(self.fact_count):
            if self.reached.items[2 * fact]:
                self.is_possible.items[2 * fact + 1] = 0
                for at in range(self.forbidden_by.starts[fact], self.forbidden_by.starts[fact + 1]):
                    self.can_apply.items[self.forbidden_by.items[at]] = 0

    def _propagate(self) -> None:
        for rule in range(self.rules.count):
            self.unsatisfied.items[rule] = (
                1
                + self.rules.preconditions.length(rule)
                + self.rules.negative_preconditions.length(rule)
                + self.rules.is_effect(rule)
            )
        for rule in range(self.rules.count):
            self._satisfy(rule)
        while self.queue.count:
            literal = self.queue.pop()
            self._satisfy_all(self.forbidden_by if literal & 1 else self.needed_by, literal >> 1)

    def _satisfy_all(self, rules: Rows, row: int) -> None:
        for at in range(rules.starts[row], rules.starts[row + 1]):
            self._satisfy(rules.items[at])
        self.meter.spend(4 * (1 + rules.length(row)))

    def _satisfy(self, rule: int) -> None:
        """Counts one of the rule's conditions as met, and fires the rule after the last."""
        rules = self.rules
        self.unsatisfied.items[rule] -= 1
        if self.unsatisfied.items[rule] == 0 and (not self.only_axioms or rules.is_axiom(rule)):
            for at in range(rules.adds.starts[rule], rules.adds.starts[rule + 1]):
                self._reach(2 * rules.adds.items[at])
            for at in range(rules.deletes.starts[rule], rules.deletes.starts[rule + 1]):
                self._reach(2 * rules.deletes.items[at] + 1)
            self._satisfy_all(self.effects, rule)

    def _reach(self, literal: int) -> None:
        if not self.reached.items[literal]:
            self.reached.items[literal] = 1
            self.queue.push(literal)

    def _any_applies(self, rules: Rows, row: int) -> bool:
        at = rules.starts[row]
        while at < rules.starts[row + 1] and not self.can_apply.items[rules.items[at]]:
            at += 1
        return at < rules.starts[row + 1]
