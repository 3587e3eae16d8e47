"""Follows a policy from the start."""

from __future__ import annotations

from rl.mdp import MDP


def plan_of_policy(mdp: MDP, policy: memoryview[int], state_count: int) -> list[int] | None:
    """The operators with which a policy for the first `state_count` states arrives.

    None if it circles, gets stuck, or comes to an action that has never been tried.
    """
    first_actions, next_states, is_goal = mdp.first_actions, mdp.next_states, mdp.is_goal
    taken: dict[int, int] = {}
    state = 0
    while not is_goal[state]:
        if state in taken or first_actions[state] == first_actions[state + 1]:
            return None
        taken[state] = policy[state]
        state = next_states[taken[state]]
        if not 0 <= state < state_count:
            return None
    operators = mdp.operators
    return [operators[action] for action in taken.values()]
