"""An MDP as NumPy arrays, for the solvers that work on all states at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from planner.mdp.bridge import MDP
from planner.mdp.dijkstra import Dijkstra
from planner.mdp.graph import Graph
from planner.mdp.policies.chain import Chain
from planner.mdp.policies.chain_values import Edges
from planner.mdp.policies.linear import Flags, Floats, Indexes
from planner.mdp.policies.policy import GIVE_UP, Policy
from planner.runtime.budget import Budget


@dataclass(frozen=True)
class Transitions:
    """An edge is one outcome of an action."""

    goals: Flags  # of each state
    owners: Indexes  # each action's state
    actions: Indexes  # of each edge, like the rest
    targets: Indexes
    chances: Floats
    costs: Floats

    @cached_property
    def sources(self) -> Indexes:
        return self.owners[self.actions]

    @cached_property
    def leaves(self) -> Flags:
        """Whether each edge leads to another state."""
        return np.not_equal(self.targets, self.sources)

    @cached_property
    def chances_of_leaving(self) -> Floats:
        return self.mean(self.leaves)

    def mean(self, amounts: Floats | Flags) -> Floats:
        """For each action, the expectation of an amount that is given for each edge."""
        return np.bincount(self.actions, self.chances * amounts, len(self.owners)).astype(float)

    def edges_of(self, policy: Indexes) -> Flags:
        return np.equal(policy[self.sources], self.actions)

    def argmax(self, q: Floats) -> tuple[Indexes, Floats]:
        """Each state's first action of the highest finite value (or `GIVE_UP`), and that value."""
        highest = np.full(len(self.goals), -np.inf)
        np.maximum.at(highest, self.owners, q)
        actions = np.full(len(self.goals), GIVE_UP)
        ties = np.flatnonzero((q == highest[self.owners]) & np.isfinite(q))
        states, firsts = np.unique(self.owners[ties], return_index=True)
        actions[states] = ties[firsts]
        return actions, highest

    def steps_to(self, goals: Flags, budget: Budget, edges: Flags | None = None) -> Floats:
        """Each state's fewest steps to one of the goals, or infinity; only by `edges`, if given."""
        used = slice(None) if edges is None else edges
        graph = Graph(budget)
        graph.sources = self.sources[used].astype("i").data
        graph.targets = self.targets[used].astype("i").data
        graph.edge_count = len(graph.sources)
        graph.is_goal.resize(len(goals))
        np.asarray(graph.is_goal.view())[:] = goals
        steps = np.asarray(Dijkstra(graph).values)
        return np.where(steps < 0, np.inf, steps)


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
