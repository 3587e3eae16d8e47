"""Ways to choose an action in each state of an MDP."""

from planner.mdp.bridge import MDP
from planner.runtime.random_numbers import RandomNumbers

GIVE_UP, AT_RANDOM = -1, -2


class Policy:
    """This base class takes every action with the same chance."""

    def __init__(self, mdp: MDP) -> None:
        self.mdp = mdp
        self.delay = 0.0  # mean cost, in units, of steps without effect before the last `action`
        self.total_delay = 0.0  # of the last rollout

    def action(self, state: int) -> int:
        """For a state that has actions: one of them, `GIVE_UP` or `AT_RANDOM`."""
        return AT_RANDOM

    def share(self, state: int, action: int) -> float:
        """The action's chance, right after `action` has said `AT_RANDOM` for the state."""
        return 1.0 / (self.mdp.first_actions[state + 1] - self.mdp.first_actions[state])

    def draw(self, state: int, random: RandomNumbers) -> int:
        """Samples an action by `share`."""
        first = self.mdp.first_actions[state]
        return first + random.below(self.mdp.first_actions[state + 1] - first)


class TablePolicy(Policy):
    def __init__(self, mdp: MDP, actions: memoryview[int]) -> None:
        super().__init__(mdp)
        self.actions = actions

    def action(self, state: int) -> int:
        return self.actions[state]


def plan_of_policy(mdp: MDP, policy: memoryview[int], state_count: int) -> list[int] | None:
    """Without chance: the plan that follows a policy, given for the first `state_count` states.

    None if it loops, gets stuck, or comes to an action that has never been tried.
    """
    taken: dict[int, int] = {}
    state = 0
    while not mdp.is_goal[state]:
        if state in taken or mdp.is_terminal(state):
            return None
        taken[state] = mdp.operators[policy[state]]
        state = mdp.next_states[policy[state]]
        if not 0 <= state < state_count:
            return None
    return list(taken.values())
