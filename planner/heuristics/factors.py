"""Atomic projections: what each operator does to each variable on its own."""

from planner.runtime.bit_rows import BitRows
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.runtime.tuple_table import TupleTable
from planner.states.variables import Variables

BEFORE, AFTER = range(2)  # rows of scratch


class Factors:
    """A behaviour is a row of `behaviours`: pairs of a value before and a value after.

    It has every pair that the operator can have between alive states. Row `v` of `changers` has
    the operators that can change variable `v`, and of `goals` a 1 for each value a goal can have.
    """

    def __init__(self, variables: Variables, budget: Budget) -> None:
        self.meter = budget
        self.variables = variables
        self.changes = self.variables.changes
        self.operator_count = self.changes.before.count
        self.behaviours = TupleTable(budget)
        self.table = Stack(budget, self.variables.count * self.operator_count)
        self.possible = BitRows(2, self.changes.literals.count, budget)
        self.marks = Stack(budget, self.variables.count)  # the last operator that mentioned each
        self.idle = Stack(budget)
        self.changed = Rows(budget)  # for each operator
        self.needed = Rows(budget)
        self.goals = Rows(budget)
        self._describe_variables()
        for operator in range(self.operator_count):
            self._describe(operator)
        self.changers = self.changed.inverted(self.variables.count)
        self.needers = self.needed.inverted(self.variables.count)

    def behaviour(self, variable: int, operator: int) -> int:
        return self.table.items[variable * self.operator_count + operator]

    def value_after(self, variable: int, operator: int, value: int) -> int:
        """One that the operator can turn the value into, or -1 if it cannot start from it."""
        pairs, behaviour = self.behaviours.rows, self.behaviour(variable, operator)
        at = pairs.starts[behaviour]
        while at < pairs.starts[behaviour + 1] and pairs.items[at] != value:
            at += 2
        return pairs.items[at + 1] if at < pairs.starts[behaviour + 1] else -1

    def neighbours(self, variable: int, goal: list[int]) -> list[int]:
        """Its causal graph neighbours: all that affect it, and the goals that it affects."""
        causes, effects = Stack(self.meter, self.marks.count), Stack(self.meter, self.marks.count)
        _mark_all(self.changers, variable, self.needed, causes)
        _mark_all(self.changers, variable, self.changed, causes)
        _mark_all(self.needers, variable, self.changed, effects)
        self.meter.spend(
            5000 + 4 * (self.changers.length(variable) + self.needers.length(variable))
        )
        for each in goal:
            if effects.get(each):
                causes.items[each] = 1
        return [each for each in range(causes.count) if causes.items[each]]

    def _describe_variables(self) -> None:
        variables, mutexes = self.variables, self.variables.mutexes
        mutexes.find_compatible(mutexes.ends, 1, self.possible, AFTER)
        for variable in range(variables.count):
            for value in range(variables.size(variable)):
                self.goals.push(self._can_be(variable, value, AFTER, mutexes.ends, 1))
                self.behaviours.push(value)
                self.behaviours.push(value)
            self.goals.end_row()
            self.idle.push(self.behaviours.add())

    def _describe(self, operator: int) -> None:
        variables, changes = self.variables, self.changes
        variables.mutexes.find_compatible(changes.before, operator, self.possible, BEFORE)
        variables.mutexes.find_compatible(changes.after, operator, self.possible, AFTER)
        self._list_variables(changes.before, operator, 2 * operator + 1, self.needed)
        self._list_variables(changes.touched, operator, 2 * operator + 2, self.changed)
        for variable in range(variables.count):
            behaviour = self.idle.items[variable]
            if self.marks.items[variable] > 2 * operator or not self._is_indifferent(variable):
                behaviour = self._behaviour(variable, operator)
            self.table.items[variable * self.operator_count + operator] = behaviour
        self.meter.spend(2 * variables.literals.size + 4 * variables.count)

    def _list_variables(self, literals: Rows, operator: int, mark: int, target: Rows) -> None:
        for at in range(literals.starts[operator], literals.starts[operator + 1]):
            if literals.items[at] != self.changes.literals.always:
                fact = self.changes.literals.fact_of(literals.items[at])
                variable = self.variables.of_fact.items[fact]
                if self.marks.items[variable] != mark:
                    self.marks.items[variable] = mark
                    target.push(variable)
        target.end_row()

    def _is_indifferent(self, variable: int) -> bool:
        literals = self.variables.literals
        for at in range(literals.starts[variable], literals.starts[variable + 1]):
            literal = literals.items[at]
            if not (self.possible.has(BEFORE, literal) and self.possible.has(AFTER, literal)):
                return False
        return True

    def _behaviour(self, variable: int, operator: int) -> int:
        variables, changes = self.variables, self.changes
        self.meter.spend(4 * variables.size(variable))
        first = variables.literals.starts[variable]
        has_none = variables.has_none.items[variable]
        for value in range(variables.size(variable)):
            if not self._can_be(variable, value, BEFORE, changes.before, operator):
                continue
            self.meter.spend(8 + changes.touched.length(operator))
            literal = variables.literals.items[first + value]
            is_fact = value > 0 or not has_none
            if not (is_fact and changes.lost.contains(operator, literal)):
                self._push_pair(variable, operator, value, value)
            if is_fact and has_none and changes.touched.contains(operator, literal):
                self._push_pair(variable, operator, value, 0)
            for at in range(changes.gained.starts[operator], changes.gained.starts[operator + 1]):
                gained = changes.gained.items[at]
                if variables.of_fact.items[gained] == variable and (
                    gained != literal or changes.lost.contains(operator, literal)
                ):
                    self._push_pair(variable, operator, value, variables.value_of.items[gained])
        return self.behaviours.add()

    def _push_pair(self, variable: int, operator: int, before: int, after: int) -> None:
        if self._can_be(variable, after, AFTER, self.changes.after, operator):
            self.behaviours.push(before)
            self.behaviours.push(after)

    def _can_be(self, variable: int, value: int, side: int, sure: Rows, row: int) -> bool:
        variables = self.variables
        literal = variables.literals.items[variables.literals.starts[variable] + value]
        if not self.possible.has(side, literal):
            return False
        is_none = value == 0 and variables.has_none.items[variable]
        return not (is_none and variables.is_among(variable, sure, row))


def _mark_all(operators: Rows, row: int, variables: Rows, marks: Stack) -> None:
    for at in range(operators.starts[row], operators.starts[row + 1]):
        operator = operators.items[at]
        for entry in range(variables.starts[operator], variables.starts[operator + 1]):
            marks.items[variables.items[entry]] = 1
