"""What makes one policy better than another."""

from typing import NamedTuple

from planner.errors import SettingError
from planner.runtime.arguments import checked_share


class Objective(NamedTuple):
    """Either reach the goal, or earn the most discounted reward.

    To reach the goal is to have the highest chance of it, and then the least cost. An agent's
    return is then -cost, with a penalty for missing the goal.
    """

    minimises_cost: bool
    discount: float
    goal_reward: float = 0.0

    @property
    def return_is_cost(self) -> bool:
        """Whether an episode that arrives earns exactly minus its cost."""
        return self.minimises_cost and self.discount == 1


REACH_GOAL = Objective(minimises_cost=True, discount=1.0)
# By the names that `--reward` gives them.
OBJECTIVES = frozendict(
    cost=REACH_GOAL, goal=Objective(minimises_cost=False, discount=0.9, goal_reward=1.0)
)


def objective_named(reward: object, gamma: object = None) -> Objective:
    if not isinstance(reward, str) or reward not in OBJECTIVES:
        raise SettingError(f"the reward must be {' or '.join(OBJECTIVES)}, not {reward!r}")
    if gamma is None:
        return OBJECTIVES[reward]
    return OBJECTIVES[reward]._replace(discount=checked_share("gamma", gamma))
