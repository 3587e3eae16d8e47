"""Value iteration (Bellman 1957), asynchronous and in exact arithmetic."""

from __future__ import annotations

from array import array

from planner.grounding.ground_task import MOST_COST, cost_overflow
from planner.runtime.arrays import zeros
from planner.runtime.bucket_queue import BucketQueue
from rl.mdp import MDP

NEVER = -1
CEILING = MOST_COST


class ValueIteration:
    """Finds each state's least cost to the goal, or -1 where the goal is out of reach.

    Values start at "never arrives" and only fall, so a cycle of free steps cannot pass for a plan.
    An action is backed up again whenever the value of its next state has fallen, cheapest first.
    An untried action is taken to reach the goal at once, so on a partly known MDP the values are
    lower bounds.
    """

    def __init__(self, mdp: MDP, costs: array[int]) -> None:
        mdp.budget.reserve(20 * mdp.state_count + 8 * mdp.action_count)
        self.mdp = mdp
        self.meter = mdp.budget
        self.costs = costs
        self.backups = 0
        self.values = zeros("q", mdp.state_count)
        self.policy = zeros("i", mdp.state_count)
        self.owners = zeros("i", mdp.action_count)
        # The actions that lead to each state, as linked lists of action numbers plus one.
        self.first_arrivals = zeros("i", mdp.state_count)
        self.next_arrivals = zeros("i", mdp.action_count)
        self.changed = BucketQueue(mdp.budget)
        for state in range(mdp.state_count):
            self._add_state(state)
        self._iterate()

    def _add_state(self, state: int) -> int:
        self.values[state] = NEVER
        if self.mdp.is_goal[state]:
            self.values[state] = 0
            self.changed.push(0, 0, state)
        for action in range(self.mdp.first_actions[state], self.mdp.first_actions[state + 1]):
            self.meter.spend(10)
            self.owners[action] = state
            next_state = self.mdp.next_states[action]
            if next_state < 0:
                self._back_up(action, 0)
            else:
                self.next_arrivals[action] = self.first_arrivals[next_state]
                self.first_arrivals[next_state] = action + 1
        return 0

    def _iterate(self) -> int:
        while self.changed.bucket_count:
            state = self.changed.pop()
            if self.changed.popped_key > self.values[state]:
                continue
            arrival = self.first_arrivals[state]
            while arrival:
                self.meter.spend(20)
                self._back_up(arrival - 1, self.values[state])
                arrival = self.next_arrivals[arrival - 1]
        return 0

    def _back_up(self, action: int, next_value: int) -> int:
        self.backups += 1
        state = self.owners[action]
        value = self.costs[self.mdp.operators[action]] + next_value
        if self.values[state] == NEVER or value < self.values[state]:
            if value > CEILING:
                raise cost_overflow()
            self.values[state] = value
            self.policy[state] = action
            self.changed.push(value, 0, state)
        return 0

    def dead_end_count(self) -> int:
        count = 0
        for state in range(self.mdp.state_count):
            count += self.values[state] == NEVER
        return count
