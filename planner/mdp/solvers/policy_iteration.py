"""The best policy under chance, by policy iteration (Howard 1960) on sparse matrices.

It starts from a policy that can arrive wherever any can, and changes an action only for a strictly
better one. So no policy on the way circles for ever, not even through free steps.
"""

from typing import NamedTuple

import numpy as np

from planner.mdp.bridge import MDP
from planner.mdp.policies.chain import Chain
from planner.mdp.policies.chain_values import Edges
from planner.mdp.policies.linear import Flags, Floats, Indexes, expectation, steps_to
from planner.mdp.policies.policy import GIVE_UP, Policy
from planner.runtime.budget import Budget

TOLERANCE = 1e-10  # values that differ by a smaller share count as equal


class Transitions(NamedTuple):
    """An MDP as arrays. An edge is one way in which an action can end."""

    goals: Flags  # of each state
    owners: Indexes  # each action's state
    actions: Indexes  # of each edge, like the rest
    targets: Indexes
    chances: Floats
    costs: Floats


def transitions_of(mdp: MDP) -> Transitions:
    """The MDP must be fully explored."""
    edges, count = Edges(Chain(Policy(mdp), mdp.state_count)), mdp.state_count
    return Transitions(
        goals=np.asarray(mdp.is_goal)[:count] != 0,
        owners=np.repeat(np.arange(count), np.diff(np.asarray(mdp.first_actions)[: count + 1])),
        actions=edges.actions,
        targets=edges.states[edges.targets],
        chances=edges.probabilities,
        costs=edges.costs,
    )


class PolicyIteration:
    """`policy` has the highest `success` in every state, and then the least cost given success."""

    def __init__(self, transitions: Transitions, budget: Budget) -> None:
        self._budget = budget
        self._goals, self._owners, self._actions, self._targets, self._chances, costs = transitions
        self._sources = self._owners[self._actions]
        self._costs = self._mean(costs)
        self._leaves = self._targets != self._sources
        self._chances_of_leaving = self._mean(self._leaves.astype(float))
        self.backups = 0

        everything = np.ones(len(self._owners), dtype=bool)
        self.is_dead_end = np.isinf(self._steps_to(self._goals, everything))
        is_sure, is_safe = self._sure_states()
        policy = np.where(is_sure, GIVE_UP, self._approach(is_sure, everything))
        is_unsure = ~(is_sure | self.is_dead_end)[self._owners]
        self.success = self._improve(
            policy, np.zeros(len(self._owners)), is_sure.astype(float), is_unsure
        )
        own = self.success[self._owners]
        keeps_chance = self._until_left(0, self.success) >= own * (1 - TOLERANCE)
        self.policy = np.where(is_sure, self._approach(self._goals, is_safe), policy)
        # A step's cost counts only in the episodes that go on to arrive.
        allowed = is_safe | (is_unsure & keeps_chance)
        self._improve(self.policy, -self._costs * own, np.zeros(len(self._goals)), allowed)

    def with_penalty(self, penalty: float) -> tuple[Floats, Floats]:
        """V* and Q* when steps pay minus their cost, and giving up pays minus the penalty."""
        return self.with_rewards(-self._costs, penalty, can_give_up=True)[:2]

    def with_rewards(
        self, gains: Floats, penalty: float, can_give_up: bool = False
    ) -> tuple[Floats, Floats, Indexes]:
        """V*, Q* and the policy when actions pay their gains, and dead ends minus the penalty."""
        ends = np.where(self._goals, 0.0, -penalty)
        allowed, policy = ~self.is_dead_end[self._owners], self.policy.copy()
        values = self._improve(policy, gains, ends, allowed, can_give_up=can_give_up)
        return values, self._mean(values[self._targets]) + gains, policy

    def discounted_goal(self, gamma: float) -> float:
        """The start's value when the step that arrives pays 1."""
        gains = self._mean(self._goals[self._targets].astype(float))
        allowed = ~self.is_dead_end[self._owners]
        ends = np.zeros(len(self._goals))
        return float(self._improve(self.policy.copy(), gains, ends, allowed, gamma=gamma)[0])

    def _mean(self, amounts: Floats) -> Floats:
        """For each action, the mean over its edges."""
        return np.bincount(self._actions, self._chances * amounts, len(self._owners)).astype(float)

    def _until_left(self, gains: Floats | float, values: Floats, gamma: float = 1) -> Floats:
        """Each action's value if it is repeated until it leaves its state.

        A single try at a rare outcome would gain less than the tolerance.
        """
        onward = gains + gamma * self._mean(values[self._targets] * self._leaves)
        ending = 1 - gamma + gamma * self._chances_of_leaving
        return np.divide(onward, ending, out=np.full(len(onward), -np.inf), where=ending > 0)

    def _steps_to(self, goals: Flags, allowed: Flags) -> Floats:
        self._budget.check()
        used = allowed[self._actions]
        return steps_to(goals, self._sources[used], self._targets[used])

    def _sure_states(self) -> tuple[Flags, Flags]:
        """Where the goal is certain, and the actions that keep it so. No rounding is involved."""
        is_sure = ~self.is_dead_end
        while True:
            is_safe = is_sure[self._owners]
            is_safe[self._actions[~is_sure[self._targets]]] = False
            still = np.isfinite(self._steps_to(self._goals, is_safe))
            if np.array_equal(still, is_sure):
                return is_sure, is_safe
            is_sure = still

    def _approach(self, goals: Flags, allowed: Flags) -> Indexes:
        """In each state, the allowed action that is likeliest to come closer to the goals."""
        steps = self._steps_to(goals, allowed)
        closer = self._mean((steps[self._targets] < steps[self._sources]).astype(float))
        return self._best(np.where(allowed & (closer > 0), closer, -np.inf))[0]

    def _best(self, q: Floats) -> tuple[Indexes, Floats]:
        """Each state's first action of the highest finite value, and that value."""
        highest = np.full(len(self._goals), -np.inf)
        np.maximum.at(highest, self._owners, q)
        actions = np.full(len(self._goals), GIVE_UP)
        ties = np.flatnonzero((q == highest[self._owners]) & np.isfinite(q))
        states, firsts = np.unique(self._owners[ties], return_index=True)
        actions[states] = ties[firsts]
        return actions, highest

    def _improve(
        self,
        policy: Indexes,
        gains: Floats,
        ends: Floats,
        allowed: Flags,
        *,
        gamma: float = 1,
        can_give_up: bool = False,
    ) -> Floats:
        """Changes `policy` to the best, and returns its values. Giving up is worth `ends`."""
        while True:
            values = self._evaluate(policy, gains, ends, gamma)
            self._budget.check()
            q = self._until_left(gains, values, gamma)
            self.backups += len(q)
            actions, highest = self._best(np.where(allowed, q, -np.inf))
            if can_give_up:
                actions[ends > highest] = GIVE_UP
                highest = np.maximum(highest, ends)
            is_better = highest > values + TOLERANCE * np.abs(values)
            proposed = np.where(is_better, actions, policy)
            if gamma == 1:  # rounding could otherwise close a cycle
                used = proposed[self._sources] == self._actions
                steps = steps_to(proposed == GIVE_UP, self._sources[used], self._targets[used])
                proposed = np.where(np.isinf(steps), policy, proposed)
            if np.array_equal(proposed, policy):
                return values
            policy[:] = proposed

    def _evaluate(self, policy: Indexes, gains: Floats, ends: Floats, gamma: float) -> Floats:
        acts = policy != GIVE_UP
        fixed = np.where(acts, 0.0, ends)
        own = np.zeros(len(policy))
        own[acts] = (gains + gamma * self._mean(fixed[self._targets]))[policy[acts]]
        used = policy[self._sources] == self._actions
        edges = self._sources[used], self._targets[used], gamma * self._chances[used]
        return fixed + expectation(acts, *edges, self._budget, lambda solve: solve(own))
