"""Likely mistakes that PDDL allows. The start can be very long, so it is checked by column."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice, product
from operator import itemgetter

from planner.errors import LimitReached
from planner.language.interpreter import LiftedState
from planner.language.model import (
    MAX_WARNINGS,
    Atom,
    Binding,
    Caution,
    Condition,
    Fact,
    Task,
    Term,
    Variable,
    marked_table,
)
from planner.language.normal_form import free_variables, literals, members, normal
from planner.language.notation import condition_text, written_name
from planner.language.usage import Usage, Use, start_atom
from planner.runtime.budget import Budget

_MAX_CANDIDATES = 100  # entries without a value that are tested against the other conditions
_MATCHING_WORK = 1_000_000


def type_text(variable: Variable) -> str:
    return f"of the type {' or '.join(variable.types)}"


def can_fit(task: Task, term: Term, wanted: Term) -> bool:
    """Whether the types let the two stand for one object. A type without objects proves nothing."""
    if isinstance(wanted, str):
        return isinstance(term, str) or task.can_take(term, wanted)
    if isinstance(term, str):
        return task.can_take(wanted, term)
    names = task.objects_of(term)
    if not names or not task.objects_of(wanted):
        return True
    return any(task.can_take(wanted, name) for name in names)


def wrong_types(task: Task, budget: Budget) -> Iterator[Caution]:
    """Arguments that can never be of the type that their predicate declares."""
    declared = {
        atom.predicate: atom.terms
        for atom in task.declarations
        if any(isinstance(term, Variable) and term.types for term in atom.terms)
    }
    if not declared:
        return
    reported = set()
    outside = Usage(replace(task, initial={}), budget).uses
    for use in budget.paced([*_ill_typed_start(task, declared), *outside]):
        name = use.atom.predicate
        for term, wanted in zip(use.atom.terms, declared.get(name, ()), strict=False):
            assert isinstance(wanted, Variable)
            key = use.holder(term), wanted.types
            if wanted.types and key not in reported and not can_fit(task, term, wanted):
                reported.add(key)
                text = (
                    f"{use.owner} has `{condition_text(use.atom, {}, 'pddl')}`, but "
                    f"`{written_name(term)}` is not {type_text(wanted)}, which `{name}` declares "
                    "there"
                )
                yield Caution("wrong-type", text, use.position_of(written_name(term)))


def _ill_typed_start(task: Task, declared: dict[str, tuple[Term, ...]]) -> Iterator[Use]:
    for predicate, facts in _by_predicate(task).items():
        name = marked_table(predicate) or predicate
        for at, wanted in enumerate(declared.get(name, ()), 1):
            assert isinstance(wanted, Variable)
            if wrong := set(map(itemgetter(at), facts)).difference(task.objects_of(wanted)):
                for fact in islice((f for f in facts if f[at] in wrong), 10 * MAX_WARNINGS):
                    yield Use(start_atom(task, fact)._replace(predicate=name), "start", "the start")


def _by_predicate(task: Task) -> dict[str, list[Fact]]:
    facts: dict[str, list[Fact]] = defaultdict(list)
    for predicate, group in groupby(task.initial, itemgetter(0)):
        facts[predicate] += group
    return facts


def missing_costs(task: Task, budget: Budget) -> Iterator[Caution]:
    """Steps that the static facts allow, but that cannot apply because their cost has no value."""
    markers = [
        (operator, atom)
        for operator in task.operators
        for atom, _ in literals(operator.precondition)
        if marked_table(atom.predicate)
    ]
    if not markers or not task.has_problem:
        return
    fluents, facts, state = task.fluents, _by_predicate(task), None
    for operator, marker in budget.paced(markers):
        static = [
            part
            for part in members(normal(operator.precondition))
            if not any(
                atom.predicate in fluents or marked_table(atom.predicate)
                for atom, _ in literals(part)
            )
        ]
        for binding in islice(_without_value(task, marker, static, facts), _MAX_CANDIDATES):
            state, is_allowed = state or LiftedState(task, budget), False
            with suppress(LimitReached), budget.stage(work_limit=_MATCHING_WORK):
                is_allowed = next(state.solutions(static, binding), None) is not None
            if is_allowed:
                entry = marker._replace(predicate=marked_table(marker.predicate) or "")
                text = (
                    f"the start has no value for `{condition_text(entry, binding, 'pddl')}`, so "
                    f"{operator.name} does not apply there even if its conditions hold"
                )
                yield Caution("missing-cost", text, marker.position)
                break


def _without_value(
    task: Task, marker: Atom, static: list[Condition], facts: dict[str, list[Fact]]
) -> Iterator[Binding]:
    """The bindings whose cost has no value. None if that takes grounding, as in `plan check`."""
    variables = list(free_variables(marker))
    guards = [(part, set(free_variables(part))) for part in static if isinstance(part, Atom)]
    wanted = set(variables)
    if any(own & wanted and own - wanted and wanted - own for _, own in guards):
        return
    rows: Iterable[tuple[str, ...]]
    if guard := next((part for part, own in guards if own >= wanted and own), None):
        places = [guard.terms.index(each) + 1 for each in variables]
        rows = (tuple([fact[at] for at in places]) for fact in facts[guard.predicate])
    elif all(each.types or any(each in own for _, own in guards) for each in variables):
        ranges = [_candidates(task, each, guards, facts) for each in variables]
        rows = (row for row in product(*ranges) if len(set(row)) == len(row))
    else:
        return
    is_plain = tuple(variables) == marker.terms
    for row in rows:
        if is_plain and (marker.predicate, *row) in task.initial:
            continue
        binding = dict(zip(variables, row, strict=True))
        is_missing = marker.fact(binding) not in task.initial
        if is_missing and all(map(task.can_take, variables, row, strict=True)):
            yield binding


def _candidates(
    task: Task,
    variable: Variable,
    guards: list[tuple[Atom, set[Variable]]],
    facts: dict[str, list[Fact]],
) -> list[str]:
    for guard, own in guards:
        if variable in own and facts[guard.predicate]:
            column = itemgetter(guard.terms.index(variable) + 1)
            return list(dict.fromkeys(map(column, facts[guard.predicate])))
    return task.objects_of(variable)
