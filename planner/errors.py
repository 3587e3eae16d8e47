"""Every exception that the library raises on purpose."""

from enum import Enum, auto

from planner.source import Position, printable


class PlanError(Exception):
    """The root of all errors of `planner` and `rl`."""


class ErrorKind(Enum):
    """What `plan check` must know of an `InputError` to read on after it."""

    PARENTHESES = auto()  # one is missing or extra, perhaps far from the error's position
    OTHER = auto()


class InputError(PlanError):
    """A task cannot be read. Shows as `file:line:column: cause`, the source line and a fix."""

    def __init__(
        self,
        cause: str,
        position: Position | None = None,
        mend: str = "",
        kind: ErrorKind = ErrorKind.OTHER,
    ) -> None:
        super().__init__(cause, position, mend)
        self.kind = kind
        self.cause = printable(cause)
        self.position = position
        self.mend = printable(mend)

    def __str__(self) -> str:
        lines = [self.cause]
        if self.position:
            lines = [f"{self.position}: {self.cause}", self.position.excerpt()]
        return "\n".join([*lines, self.mend] if self.mend else lines)

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback: the error is in the task, not in Python."""
        return [f"InputError: {self}"]


class OutputError(PlanError):
    """A result cannot be written."""


class SettingError(PlanError, ValueError):
    """A setting is out of range, or contradicts another."""


class LimitReached(PlanError):
    """Work stopped at a limit. This says nothing about whether a plan exists."""


class MemoryLimitReached(LimitReached):
    """The limit was on memory."""


class InvalidPlan(PlanError):
    """A sequence of steps does not lead from the start to the goal."""
