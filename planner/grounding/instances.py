"""Makes a ground rule of each instance that the joins have found."""

from planner.grounding.conditions import Conditions
from planner.grounding.joins import Joins
from planner.grounding.rules import Rules
from planner.grounding.schemas import Schemas
from planner.runtime.budget import Budget
from planner.runtime.stack import Stack


class Instances:
    """Fills `rules`. An operator's step is the number of its instance in the database.

    `goals` has the literals of each of the schemas' goals, or None if it can never hold.
    """

    def __init__(self, schemas: Schemas, joins: Joins, budget: Budget) -> None:
        self.joins = joins
        self.database = joins.database
        self.guards = schemas.guards
        self.changes = schemas.changes
        self.effects = schemas.effects
        self.rules = Rules(budget)
        self.conditions = Conditions(schemas, joins, self.rules, budget)
        self.literals = self.conditions.literals
        self.waiting = Stack(budget)  # of one operator: each effect's condition and changes
        for stratum in schemas.strata:
            for atom, formulas in stratum:
                self._add_all(atom, formulas, True)
            self.conditions.stratum += 1
        for atom, formulas in schemas.operators:
            self._add_all(atom, formulas, False)
        self.goals = [self._goal(formula) for _, formula in schemas.goals]

    def initial(self) -> list[int]:
        origins = self.conditions.origins
        return [
            fact
            for fact in range(origins.count)
            if 0 <= origins.items[fact] < self.joins.initial_count
        ]

    def _goal(self, formula: int) -> list[int] | None:
        self.literals.count = 0
        return self.literals.to_list() if self.conditions.conjoin(formula) else None

    def _add_all(self, atom: int, formulas: list[int], is_axiom: bool) -> None:
        entry = self.database.first_entries.items[self.database.find_key(atom, 0)]
        while entry:
            instance = self.database.entry_facts.items[entry]
            self.database.bind(atom, instance)
            for formula in formulas:
                self.literals.count = 0
                if self.conditions.conjoin(formula) and self.conditions.simplify(0):
                    self._add(instance, formula, is_axiom)
            self.database.unbind(0)
            entry = self.database.next_entries.items[entry]

    def _add(self, instance: int, formula: int, is_axiom: bool) -> None:
        """`literals` has the preconditions. The changes go after them."""
        first_change = self.literals.count
        self._push_changes(formula)
        self.waiting.count = 0
        for at in range(self.effects.starts[formula], self.effects.starts[formula + 1]):
            self._expand_effect(self.effects.items[at])
        self._pop_changes(first_change)
        self.conditions.pop_preconditions(0)
        if is_axiom:
            self.rules.end_axiom(self.conditions.stratum)
        else:
            operator = self.rules.end_operator(instance)
            for effect in range(self.waiting.count // 2):
                self.conditions.push_all(self.waiting.items[2 * effect])
                self.conditions.pop_preconditions(0)
                self.conditions.push_all(self.waiting.items[2 * effect + 1])
                self._pop_changes(0)
                self.rules.end_effect(operator)

    def _expand_effect(self, formula: int) -> None:
        """Changes whose condition always holds join the operator's own, and the others wait."""
        guard, first_result = self.guards.items[formula], self.joins.results.count
        for match in range(self.joins.collect(guard)):
            self.joins.recall(guard, first_result, match)
            start = self.literals.count
            if not (self.conditions.conjoin(formula) and self.conditions.simplify(start)):
                self.literals.count = start
            elif self.literals.count == start:
                self._push_changes(formula)
            else:
                self.waiting.push(self.conditions.pop_conjunction(start))
                self._push_changes(formula)
                self.waiting.push(self.conditions.pop_conjunction(start))
        self.joins.forget(guard, first_result)

    def _push_changes(self, formula: int) -> None:
        for at in range(self.changes.starts[formula], self.changes.starts[formula + 1]):
            self.conditions.push(self.changes.items[at])

    def _pop_changes(self, start: int) -> None:
        """Moves `literals[start:]` to the open rule. Adding wins over deleting."""
        self.conditions.simplify(start)
        for at in range(start, self.literals.count):
            literal = self.literals.items[at]
            if not literal & 1:
                self.rules.adds.push(literal >> 1)
            elif self.conditions.marks.items[literal ^ 1] != self.conditions.mark:
                self.rules.deletes.push(literal >> 1)
        self.literals.count = start
