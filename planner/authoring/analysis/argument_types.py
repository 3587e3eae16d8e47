"""Terms that are not of the type that their place calls for."""

import re
from collections.abc import Iterator

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.language.model import Operator, Task, Term, Variable, marked_table
from planner.language.pddl.cautions import type_text
from planner.language.usage import Use
from planner.source import Position


def declared_places(analysis: TaskAnalysis) -> Iterator[tuple[Use, Term, Variable]]:
    """Each argument, with the variable that PDDL's `:predicates` has in its place."""
    declared = {atom.predicate: atom.terms for atom in analysis.task.declarations}
    for use in analysis.budget.paced(analysis.usage.uses if declared else ()):
        if use.role == "start" and (table := marked_table(use.atom.predicate)):
            use = use._replace(atom=use.atom._replace(predicate=table))
        for term, wanted in zip(use.atom.terms, declared.get(use.atom.predicate, ()), strict=False):
            if isinstance(wanted, Variable):
                yield use, term, wanted


def without_objects(task: Task, operator: Operator) -> Variable | None:
    return next((each for each in operator.parameters if not task.objects_of(each)), None)


def no_object_text(parameter: Variable) -> str:
    kind = f" {type_text(parameter)}" if parameter.types else ""
    return f"needs an object{kind} for `{parameter.name}`, but the task has none"


def first_mention(name: str, start: Position) -> Position | None:
    """Where a PDDL name next stands outside a comment. Declarations keep no position."""
    word = re.compile(rf"(?i);.*|(?<=[\s(])({re.escape(name)})(?=[\s)])")
    found = (each for each in word.finditer(start.source.text, start.offset) if each[1])
    return next((Position(start.source, each.start()) for each in found), None)
