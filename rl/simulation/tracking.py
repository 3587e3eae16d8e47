"""Grounds a task without losing the facts that no step reads."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from planner.grounding.grounder import ground
from planner.language.model import (
    EQUALS,
    Atom,
    Condition,
    DerivedRule,
    Task,
    Variable,
    marked_table,
)
from planner.language.normal_form import literals
from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask


def atoms_in(conditions: Iterable[Condition]) -> Iterator[Atom]:
    """Without equalities and the markers of cost tables, which are not facts of a state."""
    for condition in conditions:
        for atom, _ in literals(condition):
            if atom.predicate != EQUALS and not marked_table(atom.predicate):
                yield atom


def read_atoms(task: Task) -> Iterator[Atom]:
    """Those in the domain's conditions. The goal is not among them."""
    for operator in task.operators:
        yield from atoms_in([operator.precondition])
        yield from atoms_in(effect.condition for effect in operator.all_effects)
    yield from atoms_in(rule.body for rule in task.rules)


def changed_atoms(task: Task) -> Iterator[Atom]:
    return (effect.atom for operator in task.operators for effect in operator.all_effects)


def packed_with(task: Task, predicates: Iterable[str], budget: Budget) -> PackedTask:
    """Its states have every fact of these predicates that can change.

    The grounder keeps what some rule reads, so each predicate gets a rule that only reads it.
    Nothing reads such a rule's head, so the rule itself is dropped.
    """
    changed = {atom.predicate: atom for atom in changed_atoms(task)}
    readers = []
    for name in sorted(changed.keys() & set(predicates)):
        variables = tuple(Variable(f"?{place}") for place in range(len(changed[name].terms)))
        body = changed[name]._replace(terms=variables)
        readers.append(DerivedRule(body._replace(predicate=f"(reader of) {name}"), body))
    with_readers = replace(task, strata=(*task.strata, tuple(readers))) if readers else task
    return PackedTask(ground(with_readers, budget)._replace(lifted=task), budget)
