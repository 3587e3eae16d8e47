"""Policy iteration (Howard 1960; Sutton and Barto, section 4.3), on all states at once.

A policy is an array with each state's action, or `GIVE_UP` where the episode ends.
"""

from typing import NamedTuple

import numpy as np

from planner.mdp.policies.linear import Flags, Floats, Indexes, expectation
from planner.mdp.policies.policy import GIVE_UP
from planner.mdp.transitions import Transitions
from planner.runtime.budget import Budget

TOLERANCE = 1e-10  # values that differ by a smaller share count as equal


class Problem(NamedTuple):
    """An MDP and what to maximise in it: the expected discounted sum of rewards."""

    mdp: Transitions
    rewards: Floats  # R(s, a), of each action
    final_values: Floats  # of each state, if the episode ends there
    allowed: Flags  # the actions that a policy may take
    discount: float = 1
    can_give_up: bool = False  # a policy may end the episode in any state


class Optimal(NamedTuple):
    policy: Indexes
    values: Floats  # V*
    iterations: int


def policy_iteration(problem: Problem, policy: Indexes, budget: Budget) -> Optimal:
    """Without a discount, the first `policy` must be proper: sure to end every episode."""
    iterations = 0
    while True:
        iterations += 1
        values = evaluate_policy(problem, policy, budget)
        improved = improve_policy(problem, policy, values, budget)
        if np.array_equal(improved, policy):  # greedy for its own values, and so optimal
            return Optimal(policy, values, iterations)
        policy = improved


def evaluate_policy(problem: Problem, policy: Indexes, budget: Budget) -> Floats:
    """Policy evaluation: solves the Bellman equations, one for each state, as a linear system.

    V(s) = R(s, a) + discount * sum of P(s' | s, a) * V(s'), where a = policy[s].
    """
    mdp, discount = problem.mdp, problem.discount
    acts = policy != GIVE_UP
    known = np.where(acts, 0.0, problem.final_values)  # V where the episode ends
    constants = np.zeros(len(policy))  # the right-hand side, without the unknown values
    constants[acts] = (problem.rewards + discount * mdp.mean(known[mdp.targets]))[policy[acts]]
    used = mdp.edges_of(policy)
    chain = mdp.sources[used], mdp.targets[used], discount * mdp.chances[used]
    return known + expectation(acts, *chain, budget, lambda solve: solve(constants))


def improve_policy(problem: Problem, policy: Indexes, values: Floats, budget: Budget) -> Indexes:
    """Policy improvement: each state switches to its best action, if that is strictly better.

    The best is the argmax of Q(s, a) = R(s, a) + discount * sum of P(s' | s, a) * V(s').
    """
    budget.check()
    q = action_values(problem, values)
    greedy, best = problem.mdp.argmax(np.where(problem.allowed, q, -np.inf))
    if problem.can_give_up:
        greedy[problem.final_values > best] = GIVE_UP
        best = np.maximum(best, problem.final_values)
    improved = np.where(best > values + TOLERANCE * np.abs(values), greedy, policy)
    return improved if problem.discount < 1 else _kept_proper(problem.mdp, improved, policy, budget)


# The rest departs from the textbook, only to be safe with floating-point numbers.


def action_values(problem: Problem, values: Floats) -> Floats:
    """Q(s, a), where an action that stays in its state is repeated until it leaves.

    The same actions beat V(s) as with a single try. But one try at a rare outcome would beat it
    by less than `TOLERANCE`.
    """
    mdp, discount = problem.mdp, problem.discount
    onward = problem.rewards + discount * mdp.mean(values[mdp.targets] * mdp.leaves)
    ending = 1 - discount + discount * mdp.chances_of_leaving
    return np.divide(onward, ending, out=np.full(len(onward), -np.inf), where=ending > 0)


def _kept_proper(mdp: Transitions, improved: Indexes, policy: Indexes, budget: Budget) -> Indexes:
    """Takes back the changes that would loop for ever. Only rounding can cause such a change."""
    steps = mdp.steps_to(improved == GIVE_UP, budget, mdp.edges_of(improved))
    return np.where(np.isinf(steps), policy, improved)
