"""Relaxed reachability: which facts and steps could occur if nothing were ever lost.

A fact counts as possibly true once any step adds it, and as possibly false once any deletes it.
Each new fact is joined once with those before it (Helmert 2009, "Concise finite-domain
representations for PDDL planning tasks").
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from planner.errors import LimitReached
from planner.grounding.joins import Join, Relation
from planner.grounding.schema import Row, Schema
from planner.language.model import EQUALS, Atom, Fact, Task, Variable
from planner.runtime.budget import INTERPRETED_WORK, Budget

MOST_GROUND_OPERATORS = 2_000_000


class Reachability:
    """Fills the `instances` of each schema."""

    def __init__(self, task: Task, schemas: list[Schema], budget: Budget) -> None:
        self._task = task
        self._budget = budget
        self._fluents = {effect.atom.predicate for op in task.operators for effect in op.effects}
        self.initial = dict.fromkeys(atom.fact({}) for atom in budget.paced(task.initial))
        self.initial.update(dict.fromkeys((EQUALS, name, name) for name in task.objects))
        self.reached = set(self.initial)
        self.deleted: set[Fact] = set()  # of the initial facts
        self._new_facts: deque[Fact] = deque()
        self._relations: dict[str, Relation] = defaultdict(Relation)
        self._triggers: dict[str, list[tuple[Schema, Join]]] = defaultdict(list)
        self._found: dict[Schema, set[Row]] = {schema: set() for schema in schemas}
        self._found_count = 0
        # What waits for a fact: schemas for it to be added, instances for it to be deleted.
        self._schemas_waiting: dict[Fact, list[tuple[Schema, Iterator[Fact]]]] = defaultdict(list)
        self._instances_waiting: dict[Fact, list[tuple[Schema, Row]]] = defaultdict(list)
        for fact in budget.paced(self.initial):
            self._relations[fact[0]].add(fact)
        for schema in budget.paced(schemas):
            ground = (atom for atom, holds in schema.conditions if holds and _is_ground(atom))
            self._start(schema, (atom.fact({}) for atom in ground))
        while self._new_facts:
            self._follow(self._new_facts.popleft())

    def can_be_false(self, fact: Fact) -> bool:
        return fact not in self.initial or fact in self.deleted

    def _follow(self, fact: Fact) -> None:
        self._budget.spend(INTERPRETED_WORK)
        self._relations[fact[0]].add(fact)
        for schema, join in self._triggers[fact[0]]:
            self._consider(schema, join.instances(fact))
        for schema, ground_conditions in self._schemas_waiting.pop(fact, ()):
            self._start(schema, ground_conditions)

    def _start(self, schema: Schema, ground_conditions: Iterator[Fact]) -> None:
        """Begins to join the schema, once its conditions without variables are reached."""
        for fact in ground_conditions:
            if fact not in self.reached:
                self._schemas_waiting[fact].append((schema, ground_conditions))
                return
        atoms = [
            (atom, holds)
            for atom, holds in schema.conditions
            if not _is_ground(atom) and (holds or atom.predicate not in self._fluents)
        ]
        bound = {term for atom, holds in atoms if holds for term in atom.terms}
        for parameter in schema.operator.parameters:
            if parameter.types or parameter not in bound:
                atoms.append((self._range_of(parameter, schema), True))
        self._consider(schema, Join(schema, atoms, self._relations, self._budget).instances())
        for atom, _ in atoms:
            if atom.predicate in self._fluents:
                join = Join(schema, atoms, self._relations, self._budget, trigger=atom)
                self._triggers[atom.predicate].append((schema, join))

    def _range_of(self, parameter: Variable, schema: Schema) -> Atom:
        """A condition that holds of the objects of the parameter's types."""
        predicate = f"(type {' '.join(parameter.types)})"  # no author's name has brackets
        if predicate not in self._relations:
            for name in self._task.objects_of(parameter):
                self._relations[predicate].add((predicate, name))
        return Atom(predicate, (parameter,), schema.operator.position)

    def _consider(self, schema: Schema, instances: Iterable[Row]) -> None:
        found = self._found[schema]
        for instance in instances:
            if instance in found:
                continue
            found.add(instance)
            self._found_count += 1
            if self._found_count > MOST_GROUND_OPERATORS:
                raise self._too_many()
            ready = [(schema, instance)]
            while ready:
                ready += self._apply(*ready.pop())

    def _apply(self, schema: Schema, instance: Row) -> list[tuple[Schema, Row]]:
        """Takes the step if its negated conditions allow. Returns those that waited for it."""
        self._budget.spend(INTERPRETED_WORK * (1 + len(schema.adds)))
        if schema.forbids:
            needed = {pick(instance) for pick in schema.needs}
            for pick in schema.forbids:
                fact = pick(instance)
                if fact in needed:
                    return []
                if not self.can_be_false(fact):
                    self._instances_waiting[fact].append((schema, instance))
                    return []
        schema.instances.append(instance)
        for pick in schema.adds:
            fact = pick(instance)
            if fact not in self.reached:
                self.reached.add(fact)
                self._new_facts.append(fact)
        released: list[tuple[Schema, Row]] = []
        for fact in schema.deleted(instance):
            if fact in self.initial:
                self.deleted.add(fact)
                released += self._instances_waiting.pop(fact, ())
        return released

    def _too_many(self) -> LimitReached:
        operator = max(self._found, key=lambda schema: len(self._found[schema])).operator
        return LimitReached(
            f"the task has more than {MOST_GROUND_OPERATORS:,} ground operators, most of them from "
            f"{operator.name} at {operator.position}. Give it fewer variables or more conditions."
        )


def _is_ground(atom: Atom) -> bool:
    return all(isinstance(term, str) for term in atom.terms)
