"""QMDP: chooses an action for a belief by the Q-values that its states would have if observed."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy import sparse

from planner.errors import LimitReached
from planner.mdp.bridge import MDP
from planner.mdp.objective import REACH_GOAL
from planner.mdp.policies.linear import Floats, Indexes
from planner.mdp.rewards import Rewards
from planner.mdp.solvers.max_probability import MaxProbability
from planner.mdp.transitions import transitions_of
from rl.pomdp.belief_mdp import best_actions
from rl.pomdp.belief_tracker import Belief, BeliefTracker

MAX_DETOURS = 200  # for one choice: beliefs that the look-ahead may reach by worse actions
_ALIKE_DIGITS = 3  # beliefs that agree so far are not worth a step from one to the other


def solve_fully_observed(mdp: MDP, penalty: float) -> tuple[Floats, Floats, Floats, Indexes]:
    """Each operator's reward, and V*, Q* and the best policy of the fully explored MDP."""
    rewards = np.asarray(Rewards(mdp.task, REACH_GOAL, penalty).of_operator)
    gains = rewards[np.asarray(mdp.operators)[: mdp.action_count]]
    return rewards, *MaxProbability(transitions_of(mdp), mdp.budget).with_rewards(gains, penalty)


class _Node(NamedTuple):
    """A node of the look-ahead: an action in a belief, and the node that led to that belief."""

    belief: Belief
    action: int
    advantage: float  # the sum of the means of Q - V since the search began: at most 0
    length: int
    before: _Node | None


class QmdpPolicy:
    """Takes the best action where the reachable beliefs are few enough to solve over.

    Otherwise it is QMDP (Littman, Cassandra and Kaelbling 1995): the best mean of Q under the
    belief. That assumes that the state is revealed after one step, so plain QMDP may wait for ever
    and never guess. Here it is assumed only after an informative action: one whose observation may
    lead to a belief not met before. A* looks ahead through the other actions, to the best one that
    is informative or may reach the goal. So the policy cannot cycle among the same beliefs.
    """

    def __init__(self, tracker: BeliefTracker, penalty: float) -> None:
        """The tracker's MDP must be fully explored."""
        mdp, model = tracker.world.mdp, tracker.world.observation_model
        rewards, values, q, _ = solve_fully_observed(mdp, penalty)
        self.tracker = tracker
        self.taken: dict[Belief, int] = {}  # in the order in which they were asked for
        self._planned: dict[Belief, int] = {}
        with suppress(LimitReached):  # as from chances too extreme; any other comes again
            self._planned = best_actions(tracker, rewards, penalty)
        self.is_best = bool(self._planned)
        self._met: set[tuple[bytes, bytes]] = set()  # the keys of the beliefs that were searched
        self._unit = -float(rewards.max(initial=-np.inf))
        self._idle_rewards = rewards[np.asarray(model.idle_operators)[: model.action_count]]

        states = np.repeat(np.arange(len(values)), np.diff(mdp.first_actions[: len(values) + 1]))
        operators = np.asarray(mdp.operators)[: len(q)]
        actions = np.asarray(model.action_of)[operators]
        # Steps that share an action in one state are alike, and count once.
        _, own = np.unique(states * model.action_count + actions, return_index=True)

        more = (q - values[states] - self._idle_rewards[actions])[own]
        shape = len(values), model.action_count
        self._beyond_idling = sparse.csr_array((more, (states[own], actions[own])), shape=shape)

    def choose(self, belief: Belief) -> int:
        """An action, or -1 if none can ever reach the goal or bring information."""
        if belief not in self._planned:
            belief = self.tracker.known(belief)
        if belief not in self._planned:
            last = self._search(belief)
            while last:
                self._planned.setdefault(last.belief, last.action)
                self._met.add(last.belief.key(_ALIKE_DIGITS))
                last = last.before
        return self.taken.setdefault(belief, self._planned.setdefault(belief, -1))

    def _search(self, start: Belief) -> _Node | None:
        queue: list[tuple[float, int, int, _Node, Iterator[_Node]]] = []
        order, seen, tracker = count(), {start.key(_ALIKE_DIGITS)}, self.tracker

        def offer(tries: Iterator[_Node]) -> None:
            for each in tries:  # only the next one
                loss = round(-each.advantage / self._unit, 6)
                heappush(queue, (loss, -each.length, next(order), each, tries))
                break

        offer(self._ranked(start, None))
        least_loss, detours, farthest, long_shot = queue[0][0], 0, None, None
        while queue:
            loss, _, _, tried, others = heappop(queue)
            offer(others)
            belief, action = tried.belief, tried.action
            likely = belief.likely_part()  # or a fading hope would be tried for ever
            observations = tracker.observations(likely, action)
            if any(map(tracker.world.has_arrived, observations)):
                return tried
            if not long_shot and len(likely.states) < len(belief.states):
                may_arrive = map(tracker.world.has_arrived, tracker.observations(belief, action))
                long_shot = tried if any(may_arrive) else None
            is_informative = len(observations) > 1 and (
                len(belief.states) == 1 or tracker.is_informative(likely, action)
            )
            for observation in filter(tracker.world.goes_on, observations):
                if not is_informative and detours == MAX_DETOURS:
                    break
                after = tracker.successor(belief, action, observation)
                if (key := after.key(_ALIKE_DIGITS)) in seen:
                    continue
                if is_informative and key not in self._met:
                    return tried
                if detours < MAX_DETOURS:
                    seen.add(key)
                    offer(self._ranked(after, tried))
                    detours, farthest = detours + (loss > least_loss), tried
        return farthest if detours == MAX_DETOURS else long_shot

    def _ranked(self, belief: Belief, before: _Node | None) -> Iterator[_Node]:
        """Its actions, best first. A choice that has been made stands."""
        self.tracker.world.mdp.budget.spend(100_000)
        regrets = np.asarray(belief.chances) @ self._beyond_idling[np.asarray(belief.states)]
        so_far, length = (before.advantage, before.length + 1) if before else (0.0, 0)
        advantages = so_far + regrets + self._idle_rewards
        for action in np.argsort(np.round(-advantages / self._unit, 6), kind="stable").tolist():
            if self._planned.get(belief, action) == action:
                yield _Node(belief, action, advantages[action], length, before)


class BeliefChain(MDP):
    """The Markov chain that the policy makes of the POMDP, in the form that evaluation takes.

    A state is a belief and the true state. Its one action is the policy's choice. Where that is
    idle, every outcome leaves the true state as it is.
    """

    def __init__(self, policy: QmdpPolicy) -> None:
        self._policy = policy
        self._world = policy.tracker.world
        self._pairs = [(policy.tracker.start, 0)]
        self._numbers = {self._pairs[0]: 0}
        super().__init__(self._world.mdp.packed, self._world.mdp.budget)

    def add_state(self) -> None:
        (belief, truth), world = self._pairs[self.state_count], self._world
        action = -1 if world.mdp.is_terminal(truth) else self._policy.choose(belief)
        self._make_room(1)
        if action >= 0:
            self._add_action(world.paid_operator(truth, action))
        self._end_state(bool(world.mdp.is_goal[truth]))

    def _discover(self, state: int, operator: int) -> int:
        (belief, truth), world = self._pairs[state], self._world
        self.budget.spend(2000)
        action = self._policy.choose(belief)
        if (own := world.true_action(truth, action)) >= 0:
            truth = world.mdp.successor(truth, own, operator - world.mdp.operators[own])
        pair = self._policy.tracker.successor(belief, action, world.observation(truth)), truth
        if pair not in self._numbers:
            self._numbers[pair] = len(self._pairs)
            self._pairs.append(pair)
        while self.state_count < len(self._pairs):
            self.add_state()
        return self._numbers[pair]
