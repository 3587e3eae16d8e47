"""What a search found."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from planner.language.model import Step, codes
from planner.markup import Shown, plan_table
from planner.wording import no_plan_text, plan_summary


@dataclass(repr=False)
class Solution(Shown):
    """What the planner found. `explanation` says why there is no plan, or why `anytime` stopped."""

    status: Literal["solved", "unsolvable", "limit"] = "limit"
    plan: tuple[Step, ...] | None = None
    cost: int | float | None = None
    optimal: bool = False  # the plan is proven cheapest
    lower_bound: int | float = 0  # no plan costs less
    expanded: int = 0
    search: str | None = None  # the last one that ran
    expanded_by: dict[str, int] = field(default_factory=dict)  # each one that ran
    seconds: dict[str, float] = field(default_factory=lambda: {"ground": 0.0, "search": 0.0})
    explanation: str | None = None

    @property
    def chance(self) -> float | None:
        """Of reaching the goal, if that is known."""
        return None if self.status == "limit" else float(self.status == "solved")

    def add_parse_time(self, seconds: float) -> None:
        """A solver is handed a loaded task, so only its caller knows how long loading took."""
        self.seconds = {"parse": seconds, **self.seconds}

    def as_json(self, parse_seconds: float = 0.0) -> dict[str, object]:
        seconds = {"parse": parse_seconds, **self.seconds}
        return {**vars(self), "plan": codes(self.plan), "seconds": seconds}

    def gist(self) -> str:
        if self.plan is None:
            return no_plan_text(self.status, self.explanation)
        return plan_summary(len(self.plan), self.cost, self.optimal)

    def html_parts(self) -> Iterator[str]:
        yield plan_table(self.plan or ())
