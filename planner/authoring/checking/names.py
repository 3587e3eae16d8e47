"""Names that are used only once."""

from collections.abc import Iterator

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.checking.findings import Finding, Kind, Severity

_CONSEQUENCE = frozendict(
    start="nothing reads it",
    add="nothing reads it",
    delete="nothing gives or reads it",
    condition="nothing makes it true",
    goal="nothing makes it true",
)


def used_once(analysis: TaskAnalysis) -> Iterator[Finding]:
    usage, task = analysis.usage, analysis.task
    is_strips = task.language == "strips"  # PDDL has declared each name, which is a second use
    for name, (use, *others) in usage.predicates.items():
        if others:
            continue
        text = f"`{name}` is used only here, so {_CONSEQUENCE[use.role]}"
        if is_strips or not usage.is_read(name):
            yield Finding(Severity.NOTE, Kind.USED_ONCE, use.atom.position, text)
    in_tables = {name for entry in task.values for name in entry[1:]}
    for name, (use, *others) in usage.objects.items():
        if is_strips and not others and name not in in_tables:
            text = f"the object `{name}` is used only here"
            yield Finding(Severity.NOTE, Kind.USED_ONCE, use.position_of(name), text)
    used = {use.atom.predicate for use in usage.uses} | {"total-cost"}
    for name, _, position in task.declarations:
        if name not in used and name.casefold() not in used:
            text = f"`{name}` is declared, but never used"
            yield Finding(Severity.NOTE, Kind.USED_ONCE, position, text)
