"""What a check reports."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from planner.language.model import Remark
from planner.markup import Shown, short_table
from planner.source import Position, printable
from planner.wording import counted, listed

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
_MAX_OF_A_KIND = 10


@dataclass(frozen=True)
class Finding:
    """An error means that the task is invalid or has no plan. A warning is probably a slip."""

    severity: Severity
    kind: str
    position: Position
    message: str
    details: tuple[Remark, ...] = ()

    def __str__(self) -> str:
        return f"{self.position}: {self.severity}: {printable(self.message)}"

    def as_json(self) -> dict[str, object]:
        return {
            "severity": self.severity,
            "kind": self.kind,
            **_place(self.position),
            "message": self.message,
            "details": [{**_place(position), "message": text} for text, position in self.details],
        }


@dataclass(frozen=True, repr=False)
class Report(Shown):
    """The findings: errors, then warnings, then notes, each in the order of the files."""

    findings: tuple[Finding, ...]
    solvable: bool | None = None  # None if that was not settled
    states: int = 0  # that were looked at
    all_states: bool = False  # those are all that can be reached before the goal
    unfinished: tuple[str, ...] = ()  # the searches for findings that ran out of time
    has_problem: bool = True  # if not, only a domain's text was checked

    @property
    def has_errors(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)

    def as_json(self) -> dict[str, object]:
        return {**vars(self), "findings": [finding.as_json() for finding in self.findings]}

    def gist(self) -> str:
        severities = Counter(finding.severity for finding in self.findings)
        counts = [counted(severities[each], each) for each in SEVERITIES if severities[each]]
        sentences = [f"{', '.join(counts) or 'No findings'}."]
        if not self.has_problem:
            return f"{sentences[0]} This is a domain alone: give a problem too, to check the rest."
        if self.solvable:
            sentences.append("The goal can be reached.")
        elif not self.has_errors:
            sentences.append("Whether there is a plan was not settled.")
        if not self.all_states and not self.has_errors:
            sentences.append(f"It looked at the first {counted(self.states, 'state')} only.")
        if self.unfinished:
            sentences.append(f"Time ran out in the search for {listed(self.unfinished)}.")
        return " ".join(sentences)

    def html_parts(self) -> Iterator[str]:
        rows = [
            (
                each.severity,
                each.position if each.position.file else "",
                "\n".join([each.message, *map(str, each.details)]),
            )
            for each in self.findings
        ]
        yield short_table(("Severity", "Place", "Finding"), rows)


def _place(position: Position) -> dict[str, object]:
    if not position.file:
        return dict.fromkeys(("file", "line", "column"))
    return {"file": position.file, "line": position.line, "column": position.column}


def first_few(findings: Iterable[Finding]) -> Iterator[Finding]:
    """A generated task may have thousands of one kind."""
    counts: dict[tuple[str, str], int] = {}
    for finding in findings:
        key = finding.kind, finding.severity
        counts[key] = counts.get(key, 0) + 1
        if counts[key] <= _MAX_OF_A_KIND:
            yield finding
        elif counts[key] == _MAX_OF_A_KIND + 1:
            text = (
                f"more findings of the kind `{finding.kind}` are left out, the first of them here"
            )
            yield Finding("note", finding.kind, finding.position, text)
