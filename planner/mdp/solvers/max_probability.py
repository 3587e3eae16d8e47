"""The best policy for a goal that may be missed: the highest chance first, then the least cost.

It runs `policy_iteration` twice: for the chance (MAXPROB; Kolobov and others 2011), and then for
the cost, among the actions that keep that chance (Teichteil-Königsbuch 2012).
"""

import numpy as np

from planner.mdp.objective import Objective
from planner.mdp.policies.linear import Flags, Floats, Indexes
from planner.mdp.solvers.policy_iteration import (
    TOLERANCE,
    Optimal,
    Problem,
    action_values,
    policy_iteration,
)
from planner.mdp.transitions import Transitions
from planner.runtime.budget import Budget


class MaxProbability:
    """`policy` has the highest `success` in every state, and then the least cost given success."""

    def __init__(self, mdp: Transitions, budget: Budget) -> None:
        self._mdp, self._budget = mdp, budget
        self._costs = mdp.mean(mdp.costs)
        self.backups = 0

        # 1. Graph search finds where the chance is exactly 0 or 1, so no rounding decides that.
        self.is_dead_end = np.isinf(mdp.steps_to(mdp.goals, budget))
        is_sure, is_safe = self._sure_states()
        is_unsure = ~(is_sure | self.is_dead_end)[mdp.owners]

        # 2. Elsewhere, the chance is the value when reaching a sure state pays 1.
        for_chance = Problem(mdp, np.zeros(len(mdp.owners)), is_sure.astype(float), is_unsure)
        first = self._proper_policy(is_sure, np.ones(len(mdp.owners), dtype=bool))
        likeliest, self.success, _ = self._solve(for_chance, first)

        # 3. The least cost. A step's cost counts only in the episodes that go on to arrive.
        chances = self.success[mdp.owners]
        keeps_chance = action_values(for_chance, self.success) >= chances * (1 - TOLERANCE)
        allowed = is_safe | (is_unsure & keeps_chance)
        for_cost = Problem(mdp, -self._costs * chances, np.zeros(len(mdp.goals)), allowed)
        first = np.where(is_sure, self._proper_policy(mdp.goals, is_safe), likeliest)
        self.policy = self._solve(for_cost, first).policy

    def with_penalty(self, penalty: float) -> tuple[Floats, Floats]:
        """V* and Q* when steps pay minus their cost, and giving up pays minus the penalty."""
        return self.with_rewards(-self._costs, penalty, can_give_up=True)[:2]

    def with_rewards(
        self, rewards: Floats, penalty: float, can_give_up: bool = False
    ) -> tuple[Floats, Floats, Indexes]:
        """V*, Q* and the policy when actions pay these rewards, and dead ends minus the penalty."""
        mdp = self._mdp
        final_values, allowed = np.where(mdp.goals, 0.0, -penalty), ~self.is_dead_end[mdp.owners]
        problem = Problem(mdp, rewards, final_values, allowed, can_give_up=can_give_up)
        policy, values, _ = self._solve(problem, self.policy)
        return values, mdp.mean(values[mdp.targets]) + rewards, policy

    def start_value(self, objective: Objective) -> float:
        """V* of the start under an objective that earns discounted rewards."""
        mdp = self._mdp
        rewards = objective.goal_reward * mdp.mean(mdp.goals[mdp.targets])
        allowed = ~self.is_dead_end[mdp.owners]
        problem = Problem(mdp, rewards, np.zeros(len(mdp.goals)), allowed, objective.discount)
        return float(self._solve(problem, self.policy).values[0])

    def _solve(self, problem: Problem, first_policy: Indexes) -> Optimal:
        found = policy_iteration(problem, first_policy, self._budget)
        self.backups += found.iterations * len(self._mdp.owners)
        return found

    def _sure_states(self) -> tuple[Flags, Flags]:
        """The states where the goal is certain, and the safe actions, which never leave them."""
        mdp, is_sure = self._mdp, ~self.is_dead_end
        while True:
            is_safe = is_sure[mdp.owners]
            is_safe[mdp.actions[~is_sure[mdp.targets]]] = False
            still_sure = np.isfinite(mdp.steps_to(mdp.goals, self._budget, is_safe[mdp.actions]))
            if np.array_equal(still_sure, is_sure):
                return is_sure, is_safe
            is_sure = still_sure

    def _proper_policy(self, goals: Flags, allowed: Flags) -> Indexes:
        """In each state, the allowed action that is likeliest to come closer to the goals."""
        mdp = self._mdp
        steps = mdp.steps_to(goals, self._budget, allowed[mdp.actions])
        closer = mdp.mean(steps[mdp.targets] < steps[mdp.sources])
        return mdp.argmax(np.where(allowed & (closer > 0), closer, -np.inf))[0]
