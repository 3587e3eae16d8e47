"""Solves a POMDP exactly, as the MDP whose states are beliefs (Astrom 1965), if those are few."""

from typing import NamedTuple

import numpy as np

from planner.mdp.policies.linear import Floats
from planner.mdp.solvers.max_probability import MaxProbability
from planner.mdp.transitions import Transitions
from rl.pomdp.bayes_filter import predict
from rl.pomdp.belief_tracker import Belief, BeliefTracker

MAX_EFFORT = 100_000  # for each edge: the states of its belief, and a fixed share
_EDGE_EFFORT = 10


class BeliefMDP(NamedTuple):
    beliefs: list[Belief]  # its states
    graph: Transitions
    rewards: Floats  # of each action


def best_actions(tracker: BeliefTracker, rewards: Floats, penalty: float) -> dict[Belief, int]:
    """For each reachable belief, or -1 where none can arrive. Empty if there are too many."""
    if not (found := belief_mdp(tracker, rewards)):
        return {}
    solver = MaxProbability(found.graph, tracker.world.mdp.budget)
    policy = solver.with_rewards(found.rewards, penalty)[2]
    actions = np.where(policy < 0, -1, policy % tracker.world.observation_model.action_count)
    return dict(zip(found.beliefs, actions.tolist(), strict=True))


def belief_mdp(tracker: BeliefTracker, rewards: Floats) -> BeliefMDP | None:
    """None if there are too many beliefs, or no actions. `rewards` has each operator's."""
    world, count = tracker.world, tracker.world.observation_model.action_count
    found, places, effort = [tracker.start], {tracker.start: 0}, 0
    owners: list[int] = []
    gains: list[float] = []
    edges: list[tuple[int, int, float]] = []  # the action, the next belief and the chance
    for place, belief in enumerate(found):
        for action in range(0 if world.mdp.is_terminal(belief.states[0]) else count):
            reached = predict(world, belief.states, belief.chances, action)
            if len(reached) > tracker.particles:
                return None
            for seen, chance in tracker.observations(belief, action).items():
                if (effort := effort + _EDGE_EFFORT + len(belief.states)) > MAX_EFFORT:
                    return None
                after = tracker.successor(belief, action, seen)
                if after not in places:
                    places[after] = len(found)
                    found.append(after)
                edges.append((len(owners), places[after], chance))
            owners.append(place)
            paid = [world.paid_operator(state, action) for state in belief.states]
            gains.append(float(rewards[paid] @ np.asarray(belief.chances)))
    if not edges:
        return None
    actions, targets, chances = map(np.array, zip(*edges, strict=True))
    goals = np.array([world.mdp.is_goal[belief.states[0]] != 0 for belief in found])
    paying = np.array(gains)
    graph = Transitions(goals, np.array(owners), actions, targets, chances, -paying[actions])
    return BeliefMDP(found, graph, paying)
