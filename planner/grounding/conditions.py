"""Turns a formula under a binding into a conjunction of ground literals."""

from planner.grounding.joins import Joins
from planner.grounding.rules import Rules
from planner.grounding.schemas import Schemas
from planner.runtime.budget import Budget
from planner.runtime.stack import Stack
from planner.runtime.tuple_table import TupleTable

NEVER = -1  # in place of a conjunction
ALWAYS = 0  # the empty one


class Conditions:
    """A ground literal is `2 * fact + negated`, with facts numbered in order of first use.

    A disjunction becomes a new derived fact, with an axiom for each alternative, so nothing is
    multiplied out. Equal disjunctions share their fact, and a quantifier is expanded once for
    each value of its free variables.
    """

    def __init__(self, schemas: Schemas, joins: Joins, rules: Rules, budget: Budget) -> None:
        self.meter = budget
        self.joins = joins
        self.database = joins.database
        self.rules = rules
        self.is_static = schemas.queries.is_static
        self.needs_all = schemas.needs_all
        self.guards = schemas.guards
        self.formula_literals = schemas.literals
        self.parts = schemas.parts
        self.free_slots = schemas.free_slots
        self.stratum = 0  # of the axioms that are made
        self.literals = Stack(budget)  # of the conjunctions being built
        self.alternatives = Stack(budget)  # of the disjunctions being built
        self.numbers = Stack(budget, self.database.published)  # of the database's facts, plus one
        self.origins = Stack(budget)  # each fact in the database, or -1 for a disjunction
        self.marks = Stack(budget)  # of each literal
        self.mark = 0
        self.conjunctions = TupleTable(budget)
        self.conjunctions.add()
        self.disjunctions = TupleTable(budget)
        self.disjunction_facts = Stack(budget)
        self.cache_keys = TupleTable(budget)  # a quantifier, and its free variables' values
        self.cached = Stack(budget)

    def conjoin(self, formula: int) -> bool:
        """Pushes what the formula's members need on `literals`. False if one can never hold."""
        self.meter.spend(10 * (1 + self.formula_literals.length(formula)))
        for at in range(
            self.formula_literals.starts[formula], self.formula_literals.starts[formula + 1]
        ):
            if not self.push(self.formula_literals.items[at]):
                return False
        for at in range(self.parts.starts[formula], self.parts.starts[formula + 1]):
            conjunction = self._conjunction(self.parts.items[at])
            if conjunction == NEVER:
                return False
            self.push_all(conjunction)
        return True

    def push(self, lifted: int) -> bool:
        """Pushes a lifted literal's ground one, unless it is settled. False if it is false."""
        fact = self.database.find(lifted >> 1)
        if fact < 0 or self.is_static.items[lifted >> 1]:
            return (fact < 0) == lifted & 1
        if self.numbers.items[fact] == 0:
            self.numbers.items[fact] = self._new_fact(fact) + 1
        self.literals.push(2 * (self.numbers.items[fact] - 1) + (lifted & 1))
        return True

    def push_all(self, conjunction: int) -> None:
        rows = self.conjunctions.rows
        for at in range(rows.starts[conjunction], rows.starts[conjunction + 1]):
            self.literals.push(rows.items[at])
        self.meter.spend(rows.length(conjunction))

    def simplify(self, start: int) -> bool:
        """Drops repeats from `literals[start:]`, and marks the rest. False if two contradict."""
        self.mark += 1
        is_consistent = True
        end = start
        for at in range(start, self.literals.count):
            literal = self.literals.items[at]
            if self.marks.items[literal ^ 1] == self.mark:
                is_consistent = False
            if self.marks.items[literal] != self.mark:
                self.marks.items[literal] = self.mark
                self.literals.items[end] = literal
                end += 1
        self.literals.count = end
        return is_consistent

    def pop_conjunction(self, start: int) -> int:
        """Moves `literals[start:]` to `conjunctions`, and returns its number."""
        for at in range(start, self.literals.count):
            self.conjunctions.push(self.literals.items[at])
        self.literals.count = start
        return self.conjunctions.add()

    def pop_preconditions(self, start: int) -> None:
        """Moves `literals[start:]` to the open rule."""
        for at in range(start, self.literals.count):
            literal = self.literals.items[at]
            if literal & 1:
                self.rules.negative_preconditions.push(literal >> 1)
            else:
                self.rules.preconditions.push(literal >> 1)
        self.literals.count = start

    def _conjunction(self, formula: int) -> int:
        if self.guards.items[formula] < 0:
            return self._expand(formula)
        self.cache_keys.push(formula)
        for at in range(self.free_slots.starts[formula], self.free_slots.starts[formula + 1]):
            self.cache_keys.push(self.database.values.items[self.free_slots.items[at]])
        key = self.cache_keys.add()
        if key == self.cached.count:
            self.cached.push(NEVER)
            conjunction = self._expand(formula)
            self.cached.items[key] = conjunction
        return self.cached.items[key]

    def _expand(self, formula: int) -> int:
        needs_all, guard = self.needs_all.items[formula], self.guards.items[formula]
        start, first_alternative = self.literals.count, self.alternatives.count
        first_result = self.joins.results.count
        is_open = True  # no member has decided the whole yet
        for match in range(self.joins.collect(guard)):
            self.joins.recall(guard, first_result, match)
            is_open = self.conjoin(formula) if needs_all else self._disjoin(formula)
            if not is_open:
                break
        self.joins.forget(guard, first_result)
        if needs_all:
            conjunction = self.pop_conjunction(start) if is_open and self.simplify(start) else NEVER
        else:
            conjunction = self._any_of(first_alternative) if is_open else ALWAYS
        self.literals.count, self.alternatives.count = start, first_alternative
        return conjunction

    def _disjoin(self, formula: int) -> bool:
        """Pushes the members that can hold on `alternatives`. False if one always holds."""
        self.meter.spend(20 * (1 + self.formula_literals.length(formula)))
        start = self.literals.count
        for at in range(
            self.formula_literals.starts[formula], self.formula_literals.starts[formula + 1]
        ):
            if self.push(self.formula_literals.items[at]):
                if self.literals.count == start:
                    return False
                self.alternatives.push(self.pop_conjunction(start))
        for at in range(self.parts.starts[formula], self.parts.starts[formula + 1]):
            conjunction = self._conjunction(self.parts.items[at])
            if conjunction == ALWAYS:
                return False
            if conjunction != NEVER:
                self.alternatives.push(conjunction)
        return True

    def _any_of(self, first: int) -> int:
        """The conjunction that holds where one of `alternatives[first:]` does."""
        if self.alternatives.count - first < 2:
            return self.alternatives.items[first] if self.alternatives.count > first else NEVER
        for at in range(first, self.alternatives.count):
            self.disjunctions.push(self.alternatives.items[at])
        disjunction = self.disjunctions.add()
        if disjunction == self.disjunction_facts.count:
            self.disjunction_facts.push(self._new_fact(-1))
            start = self.literals.count
            for at in range(first, self.alternatives.count):
                self.push_all(self.alternatives.items[at])
                self.pop_preconditions(start)
                self.rules.adds.push(self.disjunction_facts.items[disjunction])
                self.rules.end_axiom(self.stratum)
        self.conjunctions.push(2 * self.disjunction_facts.items[disjunction])
        return self.conjunctions.add()

    def _new_fact(self, origin: int) -> int:
        self.origins.push(origin)
        self.marks.push(0)
        self.marks.push(0)
        return self.origins.count - 1
