"""What a search found, and the core that it shares with every other solver's result."""

from dataclasses import dataclass, field
from typing import Literal, Self

from planner.language.model import Step
from planner.results import NOT_IN_JSON, Displayable, Record
from planner.runtime.budget import stop_reason

type Status = Literal["solved", "unsolvable", "limit"]


@dataclass(repr=False)
class Result(Displayable, Record):
    """What a search, a solver of an MDP or a learning run achieved on a task."""

    status: Status = "limit"
    plan: tuple[Step, ...] | None = None
    cost: int | float | None = None
    optimal: bool = False  # it is proved that nothing is better
    explanation: str | None = None  # why there is no plan, or no better one

    @property
    def chance(self) -> float | None:
        """Of reaching the goal, if that is known."""
        return None if self.status == "limit" else float(self.status == "solved")


@dataclass(repr=False, kw_only=True)
class Solution(Result):
    """What the planner found, and the work that it took."""

    lower_bound: int | float = 0  # no plan costs less
    expanded: int = 0
    search: str | None = None  # the last one that ran
    expanded_by: dict[str, int] = field(default_factory=dict)  # each one that ran
    used_heuristic: bool = field(default=False, metadata=NOT_IN_JSON)
    stopped_by: type[BaseException] | None = field(default=None, metadata=NOT_IN_JSON)
    seconds: dict[str, float] = field(
        default_factory=lambda: {"parse": 0.0, "ground": 0.0, "search": 0.0}
    )

    @classmethod
    def stopped(cls, stop: Exception) -> Self:
        """Of work that a limit has ended before any search."""
        return cls(explanation=stop_reason(stop), stopped_by=type(stop))

    def add_parse_time(self, seconds: float) -> None:
        """A solver is handed a loaded task, so only its caller knows how long loading took."""
        self.seconds["parse"] = seconds
