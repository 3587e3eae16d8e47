"""Parameters whose type has no objects."""

from planner.language.model import Operator, Task, Variable
from planner.language.pddl.cautions import type_text


def without_objects(task: Task, operator: Operator) -> Variable | None:
    return next((each for each in operator.parameters if not task.objects_of(each)), None)


def no_object_text(parameter: Variable) -> str:
    kind = f" {type_text(parameter)}" if parameter.types else ""
    return f"needs an object{kind} for `{parameter.name}`, but the task has none"
