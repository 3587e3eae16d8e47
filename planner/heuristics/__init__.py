"""Estimates of the cost from a state to the goal, one file for each."""

from collections import UserDict
from typing import Any, cast

from planner.heuristics.heuristic import Heuristic
lazy from planner.heuristics.blind import Blind
lazy from planner.heuristics.ff import FF
lazy from planner.heuristics.goal_count import GoalCount
lazy from planner.heuristics.hadd import HAdd
lazy from planner.heuristics.hmax import HMax
lazy from planner.heuristics.lmcut import LMCut
lazy from planner.heuristics.scp import SaturatedCosts


class _Registry(UserDict[str, Any]):
    """A lookup calls the entry's lambda, so only the heuristics that run are imported."""

    def __getitem__(self, name: str) -> type[Heuristic]:
        return cast(type[Heuristic], self.data[name]())


HEURISTICS = _Registry(
    {
        "blind": lambda: Blind,
        "goal-count": lambda: GoalCount,
        "hmax": lambda: HMax,
        "hadd": lambda: HAdd,
        "ff": lambda: FF,
        "lmcut": lambda: LMCut,
        "scp": lambda: SaturatedCosts,
    }
)
