"""Colour refinement on a ground task's facts and rules."""

from array import array

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.runtime.machine import ALL_BITS, GOLDEN
from planner.runtime.rows import Rows
from planner.runtime.tuple_table import TupleTable

ROLES = 8  # that a fact can have in a rule


class Colouring:
    """A colour is a hash that no renaming of the facts changes, unless it changes the task.

    A rule is a row of `ROLES * fact + role`. A conditional effect's has its operator's too.
    """

    def __init__(self, task: GroundTask, budget: Budget) -> None:
        self.meter = budget
        self.rules = task.rules
        self.count = len(task.facts)
        self.rows = Rows(budget)
        self.tags = array("Q", [0]) * self.rules.count  # an operator's cost, or an axiom's stratum
        self.costs = task.costs
        for rule in range(self.rules.count):
            self._describe(rule)
        true, false = set(task.goal), set(task.negative_goal)
        self.plain = array(
            "Q", [(each in true) + 2 * (each in false) for each in range(self.count)]
        )
        for fact in range(task.basic_count, self.count):
            self.plain[fact] += 4
        self.sums = array("Q", [0]) * self.count
        self.distinct = TupleTable(budget)

    def refined(self, colours: array[int], chosen: int) -> array[int]:
        """Gives the chosen fact, unless it is -1, its own colour, and refines to a fixpoint."""
        refined = array("Q", colours)
        self.colours = refined
        if chosen >= 0:
            self.colours[chosen] = _mixed(self.colours[chosen], 1)
        cell_count = -1
        while cell_count < self._count_cells():
            cell_count = self.distinct.rows.count
            self._spread()
        return refined

    def _describe(self, rule: int) -> None:
        rules = self.rules
        self._push_rule(rule, 0)
        owner = rules.owners.items[rule]
        if rules.is_effect(rule):
            self._push_rule(owner, 4)
            self.tags[rule] = _mixed(self.costs[owner], 1)
        else:
            self.tags[rule] = _mixed(owner, 2) if rules.is_axiom(rule) else self.costs[rule]
        self.rows.end_row()

    def _push_rule(self, rule: int, first_role: int) -> None:
        self._push_facts(self.rules.preconditions, rule, first_role)
        self._push_facts(self.rules.negative_preconditions, rule, first_role + 1)
        self._push_facts(self.rules.adds, rule, first_role + 2)
        self._push_facts(self.rules.deletes, rule, first_role + 3)

    def _push_facts(self, facts: Rows, rule: int, role: int) -> None:
        for at in range(facts.starts[rule], facts.starts[rule + 1]):
            self.rows.push(ROLES * facts.items[at] + role)

    def _spread(self) -> None:
        for rule in range(self.rows.count):
            colour = self.tags[rule]
            for at in range(self.rows.starts[rule], self.rows.starts[rule + 1]):
                entry = self.rows.items[at]
                colour = (colour + _mixed(self.colours[entry >> 3], entry & 7)) & ALL_BITS
            for at in range(self.rows.starts[rule], self.rows.starts[rule + 1]):
                entry = self.rows.items[at]
                self.sums[entry >> 3] = (
                    self.sums[entry >> 3] + _mixed(colour, entry & 7)
                ) & ALL_BITS
        for fact in range(self.count):
            self.colours[fact] = _mixed(self.colours[fact], self.sums[fact])
            self.sums[fact] = 0
        self.meter.spend(2 * self.rows.size + 12 * self.count + 500)

    def _count_cells(self) -> int:
        self.distinct.clear()
        for fact in range(self.count):
            self.distinct.push(self.colours[fact] >> 34)
            self.distinct.push(self.colours[fact] & 0x3FFFFFFF)
            self.distinct.add()
        return self.distinct.rows.count


def _mixed(colour: int, salt: int) -> int:
    mixed = ((colour + 1) * GOLDEN + salt) & ALL_BITS
    mixed = ((mixed ^ mixed >> 29) * GOLDEN) & ALL_BITS
    return mixed ^ mixed >> 32
