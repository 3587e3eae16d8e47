"""Files or strings to a task, in whichever language they are."""

import os
import re

from planner.errors import InputError, SettingError
from planner.language.files import read_source, strips_source, without_comments
from planner.language.mistakes import Mistakes
from planner.language.model import Task
from planner.runtime.budget import Budget
from planner.source import Position, Source

_PDDL_START = re.compile(r"(?:\s|;.*)*+\(\s*define\b", re.IGNORECASE)


def load(*paths: str | os.PathLike[str], budget: Budget | None = None) -> Task:
    """Reads one task: one or more `.strips` files, or a PDDL domain and problem in any order."""
    budget = budget or Budget()
    with budget.doing(lambda: "reading"):
        return read_task([read_source(path, budget) for path in paths], budget)


def parse(*texts: str, budget: Budget | None = None) -> Task:
    """`load` for the texts of the files. Errors name them `<text 1>`, `<text 2>` and so on."""
    if not texts or not all(isinstance(text, str) and not _is_path(text) for text in texts):
        raise SettingError("`parse` takes the text of a task, and `load` the paths of its files")
    budget = budget or Budget()
    with budget.doing(lambda: "reading"):
        sources = [Source(f"<text {number}>", text) for number, text in enumerate(texts, 1)]
        return read_task(sources, budget)


def read_task(sources: list[Source], budget: Budget, mistakes: Mistakes | None = None) -> Task:
    """If `mistakes` has gathered any, the task lacks the parts that had them."""
    mistakes = mistakes or Mistakes()
    if not sources:
        raise InputError("no task file was given")
    strips = [source for source in sources if not is_pddl(source)]
    # Each reader is imported only if it is needed, since that is much of a small run's time.
    if not strips:
        from planner.language.pddl import reader as pddl_reader

        return pddl_reader.read_task(sources, budget, mistakes)
    if len(strips) < len(sources):
        without_comments(strips[0], budget)  # another encoding would be the cause
        raise InputError(
            "this file is not PDDL, but another file of the task is",
            Position(strips[0], 0),
            "A task is in one language. `plan convert` translates a whole one.",
        )
    from planner.language.strips import reader as strips_reader

    return strips_reader.read_task(list(map(strips_source, sources)), budget, mistakes)


def is_pddl(source: Source) -> bool:
    return source.name.lower().endswith(".pddl") or bool(_PDDL_START.match(source.text))


def _is_path(text: str) -> bool:
    return "\n" not in text and text[-7:].lower().endswith((".strips", ".pddl"))
