"""Guesses at a PDDL parameter or object that has been given the wrong type."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.explaining.edits import Edit, with_object_types, with_parameter
from planner.authoring.explaining.needs import Need
from planner.language.model import Remark, Task, Term, Variable, marked_table
from planner.language.pddl.cautions import can_fit, type_text
from planner.language.usage import Slot, Use
from planner.source import Position

# The guesses' weights.
_AGAINST_DECLARATION = 140  # the type contradicts `:predicates`
_UNREAD = 85  # an object in a starting fact that no condition can take
_NARROW = 55  # a narrower type than declared, which is often intended


def parameter_types(analysis: TaskAnalysis) -> Iterator[Edit]:
    task = analysis.task
    operators = {operator.name: operator for operator in task.operators}
    for use, term, wanted in _declared_places(analysis):
        operator = operators.get(use.owner)
        if not operator or isinstance(term, str) or term not in operator.parameters:
            continue
        if all(task.can_take(term, name) for name in task.objects_of(wanted)):
            continue
        weight = _NARROW if can_fit(task, term, wanted) else _AGAINST_DECLARATION
        written, meant = type_text(term), type_text(wanted)
        text = f"{operator.name} has `{term.name}` {written}: should it be {meant}?"
        position = _first_mention(term.name, operator.position) or operator.position
        apply = partial(with_parameter, task, operator, term, term._replace(types=wanted.types))
        yield Edit(weight, Remark(text, position), apply, is_about_types=True)


def object_types(analysis: TaskAnalysis) -> Iterator[Edit]:
    task, places = analysis.task, list(_declared_places(analysis))
    readers: dict[Slot, dict[Variable, None]] = defaultdict(dict)
    for use, term, _ in places:
        if use.role == "condition" and isinstance(term, Variable):
            readers[use.atom.predicate, use.atom.terms.index(term)][term._replace(name="")] = None
    for use, name, declared in analysis.budget.paced(places):
        if not isinstance(name, str):
            continue
        own = readers[use.atom.predicate, use.atom.terms.index(name)]
        if not task.can_take(declared, name):
            # If only this use is at odds with the type, the use is the likelier mistake.
            misfits = sum(
                term == name and not task.can_take(wanted, name)
                for _, term, wanted in analysis.budget.paced(places)
            )
            is_alone = misfits == 1 and len(analysis.usage.objects[name]) > 1
            weight, choices = _NARROW if is_alone else _AGAINST_DECLARATION, [declared, *own]
        elif not any(task.can_take(each, name) for each in own):
            weight, choices = _UNREAD, list(own)
        else:
            weight, choices = _NARROW, [each for each in own if not task.objects_of(each)]
        for wanted in (each for each in choices if len(each.types) == 1):
            text = f"should the object `{name}` be {type_text(wanted)}?"
            position = _first_mention(name, Position(task.initial_source, 0)) or use.atom.position
            types = _with_supertypes(task, wanted) | {*declared.types[: len(declared.types) == 1]}
            apply = partial(with_object_types, task, {name: types})
            yield Edit(weight, Remark(text, position), apply, is_about_types=True)


def supertypes(analysis: TaskAnalysis, needs: Sequence[Need]) -> Iterator[Edit]:
    """A type that stands before another's `- parent` in `:types`, and so has that parent too."""
    task = analysis.task
    if not task.declarations:
        return
    source = task.declarations[0].position.source
    section = _first_mention(":types", Position(source, 0))
    needed = {term for need in needs for term in need.atom.terms if isinstance(term, str)}
    pairs = {pair for name in needed for pair in permutations(task.objects[name] - {"object"}, 2)}
    for kind, parent in analysis.budget.paced(sorted(pairs)):
        position = section and _first_mention(kind, section)
        if not position:
            continue
        text = re.sub(";.*", "", source.text[position.offset :]).casefold()
        run = re.match(r"([^()]*?)\s-\s*([^\s()]+)", text)
        if not run or run[2] != parent or not run[1].split()[1:]:
            continue
        lines = run[1].strip().splitlines()
        is_beside_parent = any(  # as a meadow is in `(spread ?p - provision ?m - meadow)`
            {(kind,), (parent,)} <= {t.types for t in atom.terms if isinstance(t, Variable)}
            for atom in task.declarations
        )
        if lines[1:] or is_beside_parent:
            inherited = _with_supertypes(task, Variable("", (parent,))) - {"object"}
            names = task.objects_of(Variable("", (kind,)))
            types = {name: task.objects[name] - inherited for name in names}
            question = (
                f"the type {kind} is a kind of {parent}, since `- {parent}` applies to all the "
                f"names before it: should it be `{kind} - object`?"
            )
            weight = _AGAINST_DECLARATION if lines[1:] and is_beside_parent else _UNREAD
            apply = partial(with_object_types, task, types)
            yield Edit(weight, Remark(question, position), apply, is_about_types=True)


def _with_supertypes(task: Task, wanted: Variable) -> frozenset[str]:
    """Infers supertypes from the objects: a supertype has all of the type's objects, and more."""
    names = task.objects_of(wanted)
    shared = frozenset.intersection(*[task.objects[name] for name in names] or [frozenset()])
    wider = (each for each in shared if len(task.objects_of(Variable("", (each,)))) > len(names))
    return frozenset({"object", *wanted.types, *wider})


def _declared_places(analysis: TaskAnalysis) -> Iterator[tuple[Use, Term, Variable]]:
    """Each argument, with the variable that PDDL's `:predicates` has in its place."""
    declared = {atom.predicate: atom.terms for atom in analysis.task.declarations}
    for use in analysis.budget.paced(analysis.usage.uses if declared else ()):
        if use.role == "start" and (table := marked_table(use.atom.predicate)):
            use = use._replace(atom=use.atom._replace(predicate=table))
        for term, wanted in zip(use.atom.terms, declared.get(use.atom.predicate, ()), strict=False):
            if isinstance(wanted, Variable):
                yield use, term, wanted


def _first_mention(name: str, start: Position) -> Position | None:
    """Where a PDDL name next stands outside a comment. Declarations keep no position."""
    word = re.compile(rf"(?i);.*|(?<=[\s(])({re.escape(name)})(?=[\s)])")
    found = (each for each in word.finditer(start.source.text, start.offset) if each[1])
    return next((Position(start.source, each.start()) for each in found), None)
