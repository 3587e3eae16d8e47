"""Loads a task from files or strings, in either language."""

import os
import re
from dataclasses import replace
from operator import itemgetter

from planner.errors import InputError, SettingError
from planner.language.files import read_source, strips_source, without_comments
from planner.language.mistakes import Mistakes
from planner.language.model import EQUALS, Task
from planner.language.normal_form import literals
from planner.language.spelling import stems, twins
from planner.runtime.budget import Budget, checked_budget
from planner.source import Position, Source

# Importing both readers would take much of a small run's time.
lazy from planner.language.near_duplicates import near_duplicates
lazy from planner.language.pddl.reader import read_task as read_pddl
lazy from planner.language.strips.reader import read_task as read_strips

_PDDL_START = re.compile(r"(?:\s|;.*)*+\(\s*define\b", re.IGNORECASE)
_MAX_QUICK_NAMES = 200


def load(*paths: str | os.PathLike[str], budget: Budget | None = None) -> Task:
    """Reads one task: one or more `.strips` files, or a PDDL domain and problem in any order."""
    budget = checked_budget(budget)
    with budget.doing(lambda: "reading"):
        return read_task([read_source(path, budget) for path in paths], budget)


def parse(*texts: str, budget: Budget | None = None) -> Task:
    """`load` for the texts of the files. Errors name them `<text 1>`, `<text 2>` and so on."""
    if not texts or not all(isinstance(text, str) and not _is_path(text) for text in texts):
        raise SettingError("`parse` takes the text of a task, and `load` the paths of its files")
    budget = checked_budget(budget)
    with budget.doing(lambda: "reading"):
        sources = [Source(f"<text {number}>", text) for number, text in enumerate(texts, 1)]
        return read_task(sources, budget)


def read_task(
    sources: list[Source],
    budget: Budget,
    mistakes: Mistakes | None = None,
    needs_problem: bool = True,
) -> Task:
    """If `mistakes` collects errors, the task lacks the parts in which they were found."""
    mistakes = mistakes or Mistakes()
    try:
        task = _read(sources, budget, mistakes, needs_problem)
    except InputError as error:
        raise fence_error(sources) or error from None
    if mistakes.found or not _may_have_misspellings(task, budget):
        return task
    found = {each.position: each for each in (*task.cautions, *near_duplicates(task, budget))}
    return replace(task, cautions=tuple(found.values()))


def _may_have_misspellings(task: Task, budget: Budget) -> bool:
    """A quick test, so that most tasks need not import and run `near_duplicates`."""
    effects = [effect for operator in task.operators for effect in operator.all_effects]
    conditions = [task.goal, *(rule.body for rule in task.rules)]
    conditions += [op.precondition for op in task.operators] + [each.condition for each in effects]
    given = {*map(itemgetter(0), task.initial), *(e.atom.predicate for e in effects if e.adds)}
    names = given | task.fluents
    read = {atom.predicate for each in conditions for atom, _ in literals(each)} - {EQUALS}
    if (names | read if task.language == "strips" else names - read) - given:
        return True
    names |= read
    if task.language == "strips":
        names.update(each.name for operator in task.operators for each in operator.parameters)
        names.update(stems(task.objects))
    return len(names) > _MAX_QUICK_NAMES or any(twins(names, budget))


def fence_error(sources: list[Source]) -> InputError | None:
    """For text that was copied from a chat or a web page together with its Markdown."""
    for source in sources:
        if fence := re.search(r"(?m)^[ \t]*(```|~~~)", source.text):
            return InputError(
                "this is a Markdown code fence, and no part of a task",
                Position(source, fence.start(1)),
                "Keep only the text between the fences.",
            )
    return None


def _read(sources: list[Source], budget: Budget, mistakes: Mistakes, needs_problem: bool) -> Task:
    if not sources:
        raise InputError("no task file was given")
    strips = [source for source in sources if not is_pddl(source)]
    if not strips:
        return read_pddl(sources, budget, mistakes, needs_problem)
    if len(strips) < len(sources):
        without_comments(strips[0], budget)  # raises if a wrong encoding is the real cause
        raise InputError(
            "this file is not PDDL, but another file of the task is",
            Position(strips[0], 0),
            "A task is in one language. `plan convert` translates a whole one.",
        )
    return read_strips(list(map(strips_source, sources)), budget, mistakes, needs_problem)


def is_pddl(source: Source) -> bool:
    return source.name.lower().endswith(".pddl") or bool(_PDDL_START.match(source.text))


def _is_path(text: str) -> bool:
    return "\n" not in text and text[-7:].lower().endswith((".strips", ".pddl"))
