"""The choices in solving an MDP. The command reads them without importing any solver."""

from typing import Literal

from planner.runtime.arguments import checked_count

DEFAULT_STATE_LIMIT = 1_000_000
CHANCE_STATE_LIMIT = 200_000
DEFAULT_POLICY_LIMIT = 200  # states that a solution lists

type SolverName = Literal["exact", "lrtdp", "replan"]
METHODS: tuple[SolverName, ...] = ("exact", "lrtdp", "replan")  # by default, tried in this order


def state_limit_for(has_chance: bool, state_limit: int | None) -> int:
    """The most states that are solved or evaluated exactly."""
    if state_limit is None:
        return CHANCE_STATE_LIMIT if has_chance else DEFAULT_STATE_LIMIT
    return checked_count("the state limit", state_limit)
