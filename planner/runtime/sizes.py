"""The limits on a task's size, and how users raise them."""

import os
import reprlib
from numbers import Real
from typing import NamedTuple

from planner.errors import SettingError


class SizeLimit(NamedTuple):
    """It is set by an argument of `Budget`, or else by an environment variable."""

    argument: str
    default: int
    highest: int  # what the code can hold
    meaning: str

    @property
    def option(self) -> str:
        return f"--{self.argument.replace('_', '-')}"

    @property
    def variable(self) -> str:
        return f"PLAN_{self.argument.upper()}"

    def chosen(self, given: int | None) -> int:
        """The given value, or else the environment variable's, or else the default."""
        name, value = self.argument, given
        if value is None:
            name, text = self.variable, os.environ.get(self.variable, "")
            try:
                value = int(text or self.default)
            except ValueError:
                raise SettingError(f"{name} must be a whole number, not {text!r}") from None
        if isinstance(value, bool) or not isinstance(value, Real):
            raise SettingError(f"{name} must be a whole number, not {reprlib.repr(value)}")
        if not 1 <= value <= self.highest:
            raise SettingError(f"{name} must be from 1 to {self.highest:,}, not {value}")
        return int(value)

    def how_to_raise(self, value: int) -> str:
        """A sentence on how to raise the limit from that value."""
        if value >= self.highest:
            return "That limit cannot be raised further."
        return f"Raise the limit with {self.option}, or in Python Budget({self.argument}=...)."


FILE_LIMIT = SizeLimit("file_limit", 32, 2000, "The most megabytes in a file")
NESTING_LIMIT = SizeLimit("nesting_limit", 100, 1000, "The most levels in a PDDL formula")
GROUND_LIMIT = SizeLimit("ground_limit", 10**7, 10**9, "The most ground facts and steps")
STORED_LIMIT = SizeLimit("stored_limit", 10**9, 15 * 10**8, "The most states that a search stores")
OUTCOME_LIMIT = SizeLimit("outcome_limit", 4096, 10**7, "The most outcomes of a PDDL action")
SIZE_LIMITS = (FILE_LIMIT, NESTING_LIMIT, OUTCOME_LIMIT, GROUND_LIMIT, STORED_LIMIT)
