"""Positive normal form: a negated fact becomes a literal of its own."""

from array import array

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.states.space import StateSpace


class Literals:
    """Numbers the facts, then an opposite of each fact that is needed false, and then `always`.

    A derived fact is false when each of its axioms fails, which needs further opposites. One
    that may be recursive gets none: its negation is left out of conditions.
    """

    def __init__(self, task: GroundTask, budget: Budget) -> None:
        self.rules = task.rules
        self.fact_count = len(task.facts)
        self.basic_count = task.basic_count
        self.added_by = self.rules.adds.inverted(self.fact_count)
        self.opposites = array("i", [-1]) * (2 * self.fact_count + 1)  # both ways
        self.negated = Stack(budget)
        self.is_recursive = Stack(budget, self.fact_count)
        self._mark_recursion()
        for fact in task.negative_goal:
            self._negate(fact)
        for at in range(self.rules.negative_preconditions.size):
            self._negate(self.rules.negative_preconditions.items[at])
        self._negate_bodies()
        self.always = self.fact_count + self.negated.count
        self.count = self.always + 1
        opposite_goal = [self.opposites[fact] for fact in task.negative_goal]
        self.goal = task.goal + [literal for literal in opposite_goal if literal >= 0]
        self.true = array("i", [0]) * self.count

    def find_true(self, space: StateSpace, state: int) -> int:
        """Leaves the state's literals in `true`, without the derived ones, and counts them."""
        count = space.find_facts(state)
        for at in range(count):
            self.true[at] = space.facts[at]
        if self.negated.count:
            space.view.look_at(state)
        for at in range(self.negated.count):
            fact = self.negated.items[at]
            if fact < self.basic_count and not space.view.holds(fact):
                self.true[count] = self.fact_count + at
                count += 1
        self.true[count] = self.always
        return count + 1

    def opposite(self, literal: int) -> int:
        return self.opposites[literal]

    def fact_of(self, literal: int) -> int:
        """Of any literal but `always`."""
        return literal if literal < self.fact_count else self.opposites[literal]

    def push_conditions(self, rule: int, rows: Rows) -> int:
        return self._push(self.rules.preconditions, self.rules.negative_preconditions, rule, rows)

    def push_failures(self, rule: int, rows: Rows) -> int:
        """The literals that contradict a condition."""
        return self._push(self.rules.negative_preconditions, self.rules.preconditions, rule, rows)

    def push_gains(self, rule: int, rows: Rows) -> int:
        return self._push(self.rules.adds, self.rules.deletes, rule, rows)

    def push_losses(self, rule: int, rows: Rows) -> int:
        return self._push(self.rules.deletes, self.rules.adds, rule, rows)

    def _push(self, true_facts: Rows, false_facts: Rows, rule: int, rows: Rows) -> int:
        """Adds to the open row, and returns how many false facts have no opposite."""
        for at in range(true_facts.starts[rule], true_facts.starts[rule + 1]):
            rows.push(true_facts.items[at])
        missing = 0
        for at in range(false_facts.starts[rule], false_facts.starts[rule + 1]):
            if self.opposites[false_facts.items[at]] >= 0:
                rows.push(self.opposites[false_facts.items[at]])
            else:
                missing += 1
        return missing

    def _mark_recursion(self) -> None:
        """Marks each fact that is needed no later than its own last axiom. Every cycle has one."""
        needs = self.rules.preconditions
        for axiom in range(self.rules.count - self.rules.axiom_count, self.rules.count):
            for at in range(needs.starts[axiom], needs.starts[axiom + 1]):
                fact = needs.items[at]
                last = self.added_by.starts[fact + 1] - 1
                if self.added_by.length(fact) and self.added_by.items[last] >= axiom:
                    self.is_recursive.items[fact] = 1

    def _negate(self, fact: int) -> None:
        if self.opposites[fact] < 0 and not self.is_recursive.items[fact]:
            self.opposites[fact] = self.fact_count + self.negated.count
            self.opposites[self.fact_count + self.negated.count] = fact
            self.negated.push(fact)

    def _negate_bodies(self) -> None:
        done = 0
        while done < self.negated.count:
            if self.negated.items[done] >= self.basic_count:
                for axiom in self.added_by.row(self.negated.items[done]):
                    for fact in self.rules.preconditions.row(axiom):
                        self._negate(fact)
            done += 1
