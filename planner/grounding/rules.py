"""Ground operators, conditional effects and axioms in one table."""

from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack

OPERATOR, EFFECT, AXIOM = range(3)


class Rules:
    """Each rule has conditions and changes. No rule deletes a fact that it adds.

    An axiom adds one derived fact. What `owners` has depends on the kind: an operator's step, a
    conditional effect's operator, or an axiom's stratum. Strata never fall from one to the next.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.preconditions = Rows(budget)
        self.negative_preconditions = Rows(budget)
        self.adds = Rows(budget)
        self.deletes = Rows(budget)
        self.kinds = Stack(budget)
        self.owners = Stack(budget)
        self.count = 0
        self.operator_count = 0
        self.axiom_count = 0

    def end_operator(self, step: int) -> int:
        self.operator_count += 1
        return self._end(OPERATOR, step)

    def end_effect(self, operator: int) -> int:
        return self._end(EFFECT, operator)

    def end_axiom(self, stratum: int) -> int:
        self.axiom_count += 1
        return self._end(AXIOM, stratum)

    def is_effect(self, rule: int) -> bool:
        return self.kinds.items[rule] == EFFECT

    def is_axiom(self, rule: int) -> bool:
        return self.kinds.items[rule] == AXIOM

    def effects_by_operator(self) -> Rows:
        """A row for each rule, with its conditional effects."""
        operators = Rows(self.budget)
        for rule in range(self.count):
            if self.is_effect(rule):
                operators.push(self.owners.items[rule])
            operators.end_row()
        return operators.inverted(self.count)

    def selected(self, is_kept: Stack, fact_numbers: Stack) -> Rules:
        """The kept operators, then their effects, then the axioms, with the facts renumbered.

        Facts numbered -1 are left out, and so are effects and axioms that then change nothing.
        """
        chosen = Rules(self.budget)
        numbers = Stack(self.budget, self.count)  # of the operators, plus one
        for rule in range(self.count):
            if self.kinds.items[rule] == OPERATOR and is_kept.items[rule]:
                self._copy(rule, fact_numbers, chosen)
                numbers.items[rule] = chosen.end_operator(self.owners.items[rule]) + 1
        for rule in range(self.count):
            if self.is_effect(rule) and is_kept.items[rule] and self._changes(rule, fact_numbers):
                operator = numbers.items[self.owners.items[rule]] - 1
                if operator >= 0:
                    self._copy(rule, fact_numbers, chosen)
                    chosen.end_effect(operator)
        for rule in range(self.count):
            if self.is_axiom(rule) and is_kept.items[rule] and self._changes(rule, fact_numbers):
                self._copy(rule, fact_numbers, chosen)
                chosen.end_axiom(self.owners.items[rule])
        return chosen

    def _end(self, kind: int, owner: int) -> int:
        """Closes the four open rows as a rule, and returns its number."""
        self.preconditions.end_row()
        self.negative_preconditions.end_row()
        self.adds.end_row()
        self.deletes.end_row()
        self.kinds.push(kind)
        self.owners.push(owner)
        self.count += 1
        if self.count % 1024 == 0:
            self.budget.spend(1024 * 50)
        return self.count - 1

    def _changes(self, rule: int, fact_numbers: Stack) -> bool:
        return _has_any(self.adds, rule, fact_numbers) or _has_any(self.deletes, rule, fact_numbers)

    def _copy(self, rule: int, fact_numbers: Stack, chosen: Rules) -> None:
        _renumber(self.preconditions, rule, fact_numbers, chosen.preconditions)
        _renumber(self.negative_preconditions, rule, fact_numbers, chosen.negative_preconditions)
        _renumber(self.adds, rule, fact_numbers, chosen.adds)
        _renumber(self.deletes, rule, fact_numbers, chosen.deletes)


def _has_any(rows: Rows, row: int, fact_numbers: Stack) -> bool:
    at = rows.starts[row]
    while at < rows.starts[row + 1] and fact_numbers.items[rows.items[at]] < 0:
        at += 1
    return at < rows.starts[row + 1]


def _renumber(rows: Rows, row: int, fact_numbers: Stack, target: Rows) -> None:
    for at in range(rows.starts[row], rows.starts[row + 1]):
        if fact_numbers.items[rows.items[at]] >= 0:
            target.push(fact_numbers.items[rows.items[at]])
