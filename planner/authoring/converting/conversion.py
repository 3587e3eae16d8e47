"""Translates a task from one language to the other."""

from planner.authoring.converting.pddl_writer import PddlWriter
from planner.authoring.converting.plain_task import PlainTask
from planner.authoring.converting.strips_writer import StripsWriter
from planner.errors import SettingError
from planner.language.model import Task, check_task
from planner.runtime.budget import Budget, checked_budget

WRITERS: frozendict[str, type[PddlWriter | StripsWriter]] = frozendict(
    pddl=PddlWriter, strips=StripsWriter
)


def convert(task: Task, to: str, *, budget: Budget | None = None) -> dict[str, str]:
    """The text of each file, by its name. `to` is `pddl` or `strips`."""
    check_task(task)
    if not isinstance(to, str) or to not in WRITERS:
        raise SettingError(f"there is no language {to!r}: choose {' or '.join(WRITERS)}")
    if to == task.language:
        raise SettingError(f"the task is already in {to}")
    budget = checked_budget(budget)
    with budget.doing(lambda: "converting"):
        return WRITERS[to](PlainTask(task), budget).files()
