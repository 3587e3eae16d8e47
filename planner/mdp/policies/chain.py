"""The Markov chain that a policy induces from the start, and rollouts of it."""

from planner.mdp.graph import Graph
from planner.mdp.policies.policy import AT_RANDOM, Policy
from planner.runtime.arrays import grown, zeros
from planner.runtime.random_numbers import RandomNumbers
from planner.runtime.stack import Stack


class Chain(Graph):
    """Its states are numbered in order of discovery, and `states` has the MDP's number of each.

    An edge's probability is its operator's times its `shares` entry, the policy's chance of taking
    its action. Leaving a state also costs its entry in `delays` (see `Policy.delay`).
    """

    def __init__(self, policy: Policy, state_limit: int) -> None:
        self.meter = budget = policy.mdp.budget
        super().__init__(budget)
        self.policy = policy
        self.mdp = policy.mdp
        self.states = Stack(budget)
        self.numbers = Stack(budget)  # the inverse of `states`, plus one
        self.actions = Stack(budget)  # of each edge
        self.shares = zeros("d", 1024)
        self.delays = zeros("d", 1024)
        self._number(0)
        done = 0
        while done < self.states.count <= state_limit:
            if not self.mdp.is_terminal(self.states.items[done]):
                self._expand(done)
            done += 1
        self.is_complete = self.states.count <= state_limit

    def _expand(self, source: int) -> None:
        state = self.states.items[source]
        first = self.policy.action(state)
        self.delays[source] = self.policy.delay
        count, is_mixed = 1 if first >= 0 else 0, first == AT_RANDOM
        if is_mixed:
            first = self.mdp.first_actions[state]
            count = self.mdp.first_actions[state + 1] - first
        for action in range(first, first + count):
            share = self.policy.share(state, action) if is_mixed else 1.0
            for branch in range(self.mdp.branch_count(action) if share > 0 else 0):
                self.meter.spend(20)
                if self.edge_count == len(self.shares):
                    self.shares = grown(self.shares, self.edge_count + 1, self.budget)
                self.shares[self.edge_count] = share
                target = self._number(self.mdp.successor(state, action, branch))
                self.add_edge(source, self.mdp.operators[action] + branch, target)
                self.actions.push(action)

    def _number(self, state: int) -> int:
        """The chain's number for a state of the MDP, which is added if it is new."""
        while self.numbers.count <= state:
            self.numbers.push(0)
        if not self.numbers.items[state]:
            if self.states.count == len(self.delays):
                self.delays = grown(self.delays, self.states.count + 1, self.budget)
            self.states.push(state)
            self.is_goal.push(self.mdp.is_goal[state])
            self.numbers.items[state] = self.states.count
        return self.numbers.items[state] - 1


def roll_out(policy: Policy, random: RandomNumbers, cap: int, operators: Stack) -> int:
    """Runs one episode of at most `cap` steps. Fills `operators`, and returns the last state."""
    mdp = policy.mdp
    state = operators.count = 0
    policy.total_delay = 0.0
    while operators.count < cap and not mdp.is_terminal(state):
        action = policy.action(state)
        if action == AT_RANDOM:
            action = policy.draw(state, random)
        if action < 0:
            break
        policy.total_delay += policy.delay
        branch = mdp.draw(action, random)
        operators.push(mdp.operators[action] + branch)
        state = mdp.successor(state, action, branch)
    mdp.budget.spend(20 * operators.count)
    return state
