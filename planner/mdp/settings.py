"""The choices in solving an MDP. The command reads them without importing any solver."""

from planner.runtime.arguments import checked_count

DEFAULT_STATE_LIMIT = 1_000_000
CHANCE_STATE_LIMIT = 200_000
METHODS = ("exact", "lrtdp", "replan")  # of planning under chance


def state_limit_for(has_chance: bool, state_limit: int | None) -> int:
    """The most states that are solved or evaluated exactly."""
    if state_limit is None:
        return CHANCE_STATE_LIMIT if has_chance else DEFAULT_STATE_LIMIT
    return checked_count("the state limit", state_limit)
