"""Describes a task."""

from collections.abc import Iterator

from planner.language.model import Task
from planner.presentation.blocks import Block, Headline, Table
from planner.wording import counted


def describe_task(task: Task) -> Iterator[Block]:
    yield Headline(
        f"{counted(len(task.objects), 'object')}, {counted(len(task.initial), 'starting fact')}, "
        f"{counted(len(task.operators), 'operator')}"
    )
    operators = [
        (each.name, " ".join(variable.name for variable in each.parameters), str(each.position))
        for each in task.operators
    ]
    yield Table(("Operator", "Parameters", "Place"), operators)
    yield Table(("Warning", "Place"), [(each.text, str(each.position)) for each in task.cautions])
