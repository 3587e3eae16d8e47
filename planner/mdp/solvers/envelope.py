"""Finishes LRTDP's work by policy iteration on its envelope, the states that it has expanded.

Trials alone have two weaknesses. They put a price on failing, and so trade chance for cost; and
they carry a value through a long row of cycles only a few states at a time. LAO* (Hansen and
Zilberstein 2001) has the same remedy.
"""

import numpy as np

from planner.mdp.dijkstra import Dijkstra
from planner.mdp.policies.chain import Chain
from planner.mdp.policies.chain_values import Edges
from planner.mdp.policies.linear import Indexes
from planner.mdp.policies.policy import AT_RANDOM, GIVE_UP, Policy, TablePolicy
from planner.mdp.solvers.lrtdp import LRTDP
from planner.mdp.solvers.max_probability import MaxProbability
from planner.mdp.transitions import Transitions

ALL_STATES = 2**31 - 1
PENALTY_GROWTH, MAX_PENALTY_GROWTH = 100, 10**6
MAX_POLISHED_STATES = 10_000  # up to here, policy iteration corrects the charges for free steps
WORK_PER_BACKUP = 200  # of policy iteration


class EnvelopeSearch:
    """Lets trials and policy iteration take turns. `policy` is usable at any time."""

    def __init__(self, lrtdp: LRTDP) -> None:
        self._lrtdp = lrtdp
        self.policy: Policy = lrtdp

    def run(self) -> None:
        """Ends with a policy that no other beats in chance."""
        lrtdp, mdp = self._lrtdp, self._lrtdp.mdp
        max_penalty = MAX_PENALTY_GROWTH * lrtdp.penalty
        tips: list[int] = []
        while True:
            if lrtdp.solve([*tips, 0]):
                self.policy, is_certain = _frozen(lrtdp)
                # Trials charge for free steps, and policy iteration does not.
                if is_certain and (mdp.task.cheapest or mdp.state_count > MAX_POLISHED_STATES):
                    return
            envelope = Envelope(lrtdp)
            tips = envelope.tips_reached()
            if not tips:
                self.policy = envelope.policy
                return
            lrtdp.penalty = min(PENALTY_GROWTH * lrtdp.penalty, max_penalty)
            envelope.pass_values_back()


def _frozen(policy: Policy) -> tuple[Policy, bool]:
    """A copy of the policy as it is now, and whether it is certain to arrive."""
    chain = Chain(policy, ALL_STATES)
    edges, is_certain = Edges(chain), Dijkstra(chain).dead_end_count() == 0
    return _table(policy, edges.states[edges.sources], edges.actions), is_certain


def _table(like: Policy, states: Indexes, actions: Indexes) -> TablePolicy:
    table = np.full(like.mdp.state_count, GIVE_UP, dtype="i")
    table[states] = actions
    return TablePolicy(like.mdp, table.data)


class _EveryAction(Policy):
    """Takes every action of the expanded states, so that its chain is the envelope."""

    def __init__(self, lrtdp: LRTDP) -> None:
        super().__init__(lrtdp.mdp)
        self._is_expanded = lrtdp.is_expanded

    def action(self, state: int) -> int:
        return AT_RANDOM if self._is_expanded.get(state) else GIVE_UP


class Envelope:
    """The best policy if each tip (an unexpanded state) led surely to a goal, at its estimate.

    That overrates every chance. So if the policy reaches no tip, its chance is the highest.
    """

    def __init__(self, lrtdp: LRTDP) -> None:
        self._lrtdp, budget = lrtdp, lrtdp.mdp.budget
        edges = Edges(Chain(_EveryAction(lrtdp), ALL_STATES))
        self._states = states = edges.states
        estimates = np.asarray(lrtdp.estimates)[states]
        self._is_tip = (np.asarray(lrtdp.is_expanded.view())[states] == 0) & (estimates >= 0)
        tips = np.flatnonzero(self._is_tip)
        actions, first_edges, numbers = np.unique(
            edges.actions, return_index=True, return_inverse=True
        )
        # Each tip gets one action, which leads to one more goal.
        transitions = Transitions(
            goals=np.append(edges.goals, True),
            owners=np.append(edges.sources[first_edges], tips),
            actions=np.append(numbers, len(actions) + np.arange(len(tips))),
            targets=np.append(edges.targets, np.full(len(tips), len(states))),
            chances=np.append(edges.probabilities, np.ones(len(tips))),
            costs=np.append(edges.costs, estimates[tips]),
        )
        self._solved = MaxProbability(transitions, budget)
        budget.spend(WORK_PER_BACKUP * self._solved.backups)
        chosen = self._solved.policy[:-1]
        acts = (chosen != GIVE_UP) & ~self._is_tip
        self.policy = _table(lrtdp, states[acts], actions[chosen[acts]])

    def tips_reached(self) -> list[int]:
        reached = np.asarray(Chain(self.policy, ALL_STATES).states.view())
        return [int(tip) for tip in reached[np.isin(reached, self._states[self._is_tip])]]

    def pass_values_back(self) -> None:
        """Gives LRTDP the values to which its trials would converge in the envelope."""
        values = self._solved.with_penalty(self._lrtdp.penalty)[0][:-1]
        self._lrtdp.restart(self._states.tolist(), (-values).tolist())
