"""Plan files: the competitions' format, and the forms that other planners print."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from planner.authoring.replaying.headers import in_plan_form
from planner.authoring.replaying.step_names import StepNames, WrittenStep
from planner.errors import InputError
from planner.language.files import without_comments
from planner.language.model import Step, Task, plain_number
from planner.runtime.budget import Budget
from planner.source import Position, Source

_TIME = r"(?:\d++(?:\.\d*+)?|\.\d++)(?:e[-+]?\d{1,3})?"
# The number of an item in a list, as in `1.` or `1)`, or else a time, as in `0.5:` or `step 0:`.
_NUMBERING = re.compile(
    r"(?i)\s*+(?:step\s*+)?"
    rf"(?:\d[\d.]*+(?:\s*+\)|(?<=\.)(?!\s*+:))|(?P<time>{_TIME})\s*+(?::|(?=\()))?\s*+"
)
# Other comments, and what `plan`, FF and unified-planning print around the steps.
_NO_STEP = re.compile(
    r"(?i)\s*+([#;]|//|ff: found legal plan|plan cost:|SequentialPlan:"
    r"|(step)?\s*\d+: (?P<goal>REACH-GOAL)\s*$"
    r"|(learnt )?plan: \d|search: |no plan costs less|the goal holds at the start)"
)
_DURATION = r"\s*+(?:\[[^\[\]]*+\]?)?[\s,]*+"  # a `;` within it hides its end
_LISTED = re.compile(r"\(([^()]++)\)" + _DURATION)  # (go a c)
_CALLED = re.compile(r"([^\s()]++\([^()]*+)\)" + _DURATION)  # go(a, c)
# go a c, perhaps with its cost
_BARE = re.compile(r"((?:(?!\s(?:#|//))[^()])++)(?:\([\d.]++\))?\s*+(?=$|#|//)")


def plan_text(task: Task, plan: Sequence[Step]) -> str:
    """One step a line, and a closing comment with the cost."""
    cost = sum(map(task.cost_of, plan))
    kind = "unit" if all(op.cost == (Fraction(1),) for op in task.operators) else "general"
    lines = [*(step.code for step in plan), f"; cost = {plain_number(cost)} ({kind} cost)"]
    if task.has_chance:
        note = "; The task has chance. This is the likeliest way in which the policy arrives."
        lines.insert(0, note)
    return "\n".join(lines) + "\n"


def is_commentary(line: str, task: Task) -> bool:
    """Whether the line is a comment, or what a planner prints around its plan."""
    if not (found := _NO_STEP.match(line)):
        return False
    return not found["goal"] or all(op.name.casefold() != "reach-goal" for op in task.operators)


def bare_step(line: str) -> str:
    """A plan file's line without its number or time, its duration and its comment."""
    line = re.sub(r"\[[^\[\]]*+\]?\s*+$", "", line.partition(";")[0]).strip()
    numbering = _NUMBERING.match(line)
    assert numbering
    step = line[numbering.end() :]
    # Without a number, the word "step" may be an operator's name.
    return step if step and any(map(str.isdigit, numbering[0])) else line


def read_plan(source: Source, task: Task, budget: Budget) -> list[WrittenStep]:
    """Each step in its plan form, in the order in which they are taken."""
    return list(in_plan_form(task, _in_order(list(_written(source, task, budget))), budget))


def _in_order(plan: list[WrittenStep]) -> list[WrittenStep]:
    """Sorts by time. Steps without a time are allowed only if the file is in order already."""
    times = [written.time for written in plan if written.time is not None]
    if all(earlier < later for earlier, later in pairwise(times)):
        return plan
    for written in plan:
        if written.time is None:
            raise InputError(
                "this step has no time, but the times of others decide the plan's order",
                written.position,
                "Give every step a time, as in `0: (go a c)`, or none.",
            )
    return sorted(plan, key=lambda written: written.time or 0)


def _written(source: Source, task: Task, budget: Budget) -> Iterator[WrittenStep]:
    names = StepNames(task)
    arities = {operator.name.casefold(): len(operator.parameters) for operator in task.operators}
    text = without_comments(source, budget)
    time, is_time_used = None, True
    for line in budget.paced(re.finditer(".+", text)):
        if is_commentary(line[0], task):
            continue
        numbering = _NUMBERING.match(text, line.start(), line.end())
        assert numbering
        if numbering["time"] or is_time_used:  # a time on a line of its own is for the next
            time, is_time_used = Decimal(numbering["time"]) if numbering["time"] else None, False
        is_named = text[line.start() : numbering.end()].strip().lower() == "step"
        at = line.start() + line[0].lower().index("step") if is_named else numbering.end()
        while at < line.end() and not text.startswith(("#", "//"), at):
            forms = (form.match(text, at, line.end()) for form in (_LISTED, _CALLED, _BARE))
            found = next(filter(None, forms), None)
            words = re.findall(r"[^\s(,]+", found[1]) if found else []
            is_bare = bool(found and found.re is not _LISTED)
            is_header = is_bare and names.is_header(words)
            # Without its parentheses, only a step that fits the task can be told from other text.
            if not (found and words) or (
                is_bare and not is_header and arities.get(words[0].casefold()) != len(words) - 1
            ):
                raise InputError(
                    "this is not a step of the task" if found else "these parentheses make no step",
                    Position(source, at),
                    "A plan has one step a line, like `(go a c)`, as `--plan-file` writes it. "
                    "A comment starts with `;`.",
                )
            budget.spend(100 * len(words))
            yield WrittenStep(words, Position(source, at), is_header, time)
            at, is_time_used = found.end(), True
