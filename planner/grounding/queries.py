"""A task as a Datalog program over integers (Helmert 2009, "Concise finite-domain representations
for PDDL planning tasks").

The program derives every fact and step that can occur, and maybe more: it keeps of each condition
only what can be joined. The rest is settled later, on ground facts.
"""

from collections.abc import Iterable, Sequence

from planner.language.model import Atom, Condition, Not, Quantified, Task, Term, Variable
from planner.language.normal_form import Literal, free_variables, members
from planner.runtime.budget import INTERPRETED_WORK, Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.source import NOWHERE, Position

type Owner = tuple[str, Position]  # what to blame if a query has too many matches


class Queries:
    """An atom is its predicate and then a slot for each term. A literal is `2 * atom + negated`.

    The objects have the first slots, and the variables the others. A query with heads is a rule.
    One without gives the values of its outputs to its caller.
    """

    def __init__(self, task: Task, budget: Budget) -> None:
        self._budget = budget
        self._fluents = task.fluents
        self._atom_numbers: dict[tuple[str, tuple[Term, ...]], int] = {}
        self._choices: dict[tuple[int, bool], tuple[Condition, list[Literal]]] = {}
        self.slots: dict[Term, int] = {name: slot for slot, name in enumerate(task.objects)}
        self.predicates: dict[str, int] = {}
        self.ranges: dict[str, Variable] = {}  # the predicates that hold of a variable's objects
        self.atoms = Rows(budget)
        self.is_static = Stack(budget)  # for each atom
        self.bodies = Rows(budget)
        self.outputs = Rows(budget)
        self.heads = Rows(budget)
        self.owners: list[Owner] = []
        self.owner: Owner = ("the goal", NOWHERE)  # of the queries that are added next

    def atom(self, atom: Atom) -> int:
        number = self._atom_numbers.get(atom[:2])
        if number is None:
            predicate = self.predicates.setdefault(atom.predicate, len(self.predicates))
            number = self.atoms.append([predicate, *self.slots_of(atom.terms)])
            self._atom_numbers[atom[:2]] = number
            self.is_static.push(not self.is_fluent(atom))
        return number

    def literals(self, literals: Iterable[Literal]) -> list[int]:
        return [2 * self.atom(atom) + (not holds) for atom, holds in literals]

    def slots_of(self, terms: Iterable[Term]) -> list[int]:
        return [self.slots.setdefault(term, len(self.slots)) for term in terms]

    def is_fluent(self, atom: Atom) -> bool:
        return atom.predicate in self._fluents

    def new_atom(self, variables: Iterable[Variable]) -> Atom:
        """An atom of a predicate of its own."""
        predicate = f"(rule {len(self._fluents)})"  # no author's name has brackets
        self._fluents.add(predicate)
        return Atom(predicate, tuple(variables), NOWHERE)

    def add(
        self, body: list[Literal], variables: Sequence[Variable], heads: Iterable[Atom] = ()
    ) -> int:
        """The query's number. It binds the variables; others are bound by its atoms or caller."""
        self._budget.spend(INTERPRETED_WORK * (5 + len(body)))
        self.owners.append(self.owner)
        self.heads.append([self.atom(head) for head in heads])
        self.outputs.append(self.slots_of(variables))
        return self.bodies.append(self.literals(body + self._ranges_of(variables, body)))

    def necessary(self, condition: Condition, holds: bool = True) -> list[Literal]:
        """Literals without which a condition in normal form can never have that value."""
        if isinstance(condition, Atom):
            return [(condition, holds)] if holds or not self.is_fluent(condition) else []
        if isinstance(condition, Not):
            return self.necessary(condition.part, not holds)
        if condition.needs_all != holds:
            if (id(condition), holds) not in self._choices:
                self._choices[id(condition), holds] = condition, self._choice(condition, holds)
            return self._choices[id(condition), holds][1]
        if isinstance(condition, Quantified):
            return []
        return [literal for part in condition.parts for literal in self.necessary(part, holds)]

    def _choice(self, condition: Condition, holds: bool) -> list[Literal]:
        """An atom that has a rule for each alternative, over the variables that all of them bind.

        So alternatives add up, and never multiply.
        """
        if isinstance(condition, Quantified):
            own, branches = condition.variables, members(condition.part, not holds)
        else:
            own, branches = (), members(condition, not holds)
        bodies = [_joinable(self.necessary(branch, holds)) for branch in branches]
        if not bodies or not all(bodies):
            return []
        bound = [_bound_by(body) for body in bodies]
        shared = [each for each in free_variables(condition) if all(each in b for b in bound)]
        head = self.new_atom(shared)
        for body, variables in zip(bodies, bound, strict=True):
            self.add(body, [each for each in own if each in variables], [head])
        return [(head, True)]

    def _ranges_of(self, variables: Sequence[Variable], body: list[Literal]) -> list[Literal]:
        bound = _bound_by(body)
        ranges = []
        for variable in variables:
            if variable.types or variable not in bound:
                predicate = f"(type {' '.join(variable.types)})"
                self.ranges[predicate] = variable
                ranges.append((Atom(predicate, (variable,), NOWHERE), True))
        return ranges


def _bound_by(body: list[Literal]) -> set[Variable]:
    return {t for atom, holds in body if holds for t in atom.terms if isinstance(t, Variable)}


def _joinable(body: list[Literal]) -> list[Literal]:
    """The literals over the largest set of variables that atoms link.

    Without the context of the whole condition, a join across several would be their product.
    """
    linked: list[set[Variable]] = [set()]
    for literal in body:
        own = _bound_by([literal])
        apart = [variables for variables in linked if own.isdisjoint(variables)]
        linked = [*apart, own.union(*(each for each in linked if not own.isdisjoint(each)))]
    largest = max(linked, key=len)
    return [literal for literal in body if largest.issuperset(free_variables(literal[0]))]
