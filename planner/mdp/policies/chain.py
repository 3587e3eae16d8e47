"""Where a policy can lead from the start: a Markov chain, and samples of it."""

from planner.mdp.policies.policy import AT_RANDOM, Policy
from planner.runtime.arrays import grown, zeros
from planner.runtime.random_numbers import RandomNumbers
from planner.runtime.stack import Stack


class Chain:
    """`states` lists the MDP's states in order of discovery. Edges join places in that list.

    An edge's probability is its operator's times its action's share. Leaving a state also costs
    its delay.
    """

    def __init__(self, policy: Policy, state_limit: int) -> None:
        self.policy = policy
        self.mdp = policy.mdp
        budget = self.mdp.budget
        self.meter = budget
        self.states = Stack(budget)
        self.places = Stack(budget)  # of the MDP's states, plus one
        self.sources = Stack(budget)
        self.targets = Stack(budget)
        self.actions = Stack(budget)
        self.operators = Stack(budget)
        self.shares = zeros("d", 1024)
        self.delays = zeros("d", 1024)
        self._place(0)
        done = 0
        while done < self.states.count <= state_limit:
            self._leave(done)
            done += 1
        self.is_complete = self.states.count <= state_limit

    def _leave(self, place: int) -> int:
        state = self.states.items[place]
        if self.mdp.is_terminal(state):
            return 0
        first = self.policy.action(state)
        self.delays[place] = self.policy.delay
        count, is_mixed = 1 if first >= 0 else 0, first == AT_RANDOM
        if is_mixed:
            first = self.mdp.first_actions[state]
            count = self.mdp.first_actions[state + 1] - first
        for action in range(first, first + count):
            share = self.policy.share(state, action) if is_mixed else 1.0
            for branch in range(self.mdp.branch_count(action) if share > 0 else 0):
                self.meter.spend(20)
                if self.sources.count == len(self.shares):
                    self.shares = grown(self.shares, self.sources.count + 1, self.mdp.budget)
                self.shares[self.sources.count] = share
                self.targets.push(self._place(self.mdp.successor(state, action, branch)))
                self.sources.push(place)
                self.actions.push(action)
                self.operators.push(self.mdp.operators[action] + branch)
        return 0

    def _place(self, state: int) -> int:
        while self.places.count <= state:
            self.places.push(0)
        if not self.places.items[state]:
            if self.states.count == len(self.delays):
                self.delays = grown(self.delays, self.states.count + 1, self.mdp.budget)
            self.states.push(state)
            self.places.items[state] = self.states.count
        return self.places.items[state] - 1


def roll_out(policy: Policy, random: RandomNumbers, cap: int, operators: Stack) -> int:
    """The state in which one episode ends, or is cut off. It leaves its ground operators."""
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
