"""What a check reports."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from planner.language.model import Remark
from planner.results import NOT_IN_JSON, Displayable, Record
from planner.source import Position, printable

_MAX_OF_A_KIND = 10


class Severity(StrEnum):
    ERROR = "error"  # proved: the task is invalid, or has no plan
    WARNING = "warning"  # probably a mistake
    NOTE = "note"  # often as intended

    __repr__ = str.__repr__


class Kind(StrEnum):
    """What `check` itself looks for. The readers' warnings bring further kinds."""

    INVALID = "invalid"
    NO_PLAN = "no-plan"
    UNREACHABLE_GOAL = "unreachable-goal"
    NEAR_DUPLICATE = "near-duplicate"
    NEVER_APPLIES = "never-applies"
    IDLE_DELETE = "idle-delete"
    TWO_PLACES = "two-places"
    MISSING_COST = "missing-cost"
    USED_ONCE = "used-once"
    DEAD_END = "dead-end"

    __repr__ = str.__repr__


class _Located(Record):
    """JSON has a position as three keys, which are null if it is in no file."""

    position: Position
    json_properties = ("file", "line", "column")

    @property
    def file(self) -> str | None:
        return self.position.file or None

    @property
    def line(self) -> int | None:
        return self.position.line if self.file else None

    @property
    def column(self) -> int | None:
        return self.position.column if self.file else None


@dataclass(frozen=True)
class Detail(_Located):
    message: str
    position: Position = field(metadata=NOT_IN_JSON)

    def __str__(self) -> str:
        return str(Remark(self.message, self.position))


@dataclass(frozen=True)
class Finding(_Located):
    severity: Severity
    kind: str
    position: Position = field(metadata=NOT_IN_JSON)
    message: str
    details: tuple[Detail, ...] = ()

    def __str__(self) -> str:
        return f"{self.position}: {self.severity}: {printable(self.message)}"


@dataclass(frozen=True, repr=False)
class Report(Displayable, Record):
    """The findings: errors, then warnings, then notes, each in the order of the files."""

    findings: tuple[Finding, ...]
    solvable: bool | None = None  # None if that was not settled
    states: int = 0  # how many were explored
    all_states: bool = False  # they are all that can be reached before the goal
    unfinished: tuple[str, ...] = ()  # the checks that ran out of time
    has_problem: bool = True  # if not, only a domain's text was checked

    @property
    def has_errors(self) -> bool:
        return any(each.severity is Severity.ERROR for each in self.findings)


def first_few(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Keeps the first few of each kind, since a generated task may have thousands."""
    counts = Counter[tuple[str, Severity]]()
    for each in findings:
        key = each.kind, each.severity
        counts[key] += 1
        if counts[key] <= _MAX_OF_A_KIND:
            yield each
        elif counts[key] == _MAX_OF_A_KIND + 1:
            text = f"more findings of the kind `{each.kind}` are left out, the first of them here"
            yield Finding(Severity.NOTE, each.kind, each.position, text)
