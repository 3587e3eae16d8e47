"""Value iteration (Bellman 1957) in exact arithmetic, cheapest state first (Knuth 1977)."""

from array import array

from planner.grounding.ground_task import MAX_COST, cost_overflow
from planner.mdp.bridge import MDP
from planner.runtime.arrays import zeros
from planner.runtime.bucket_queue import BucketQueue

NEVER = -1


class Dijkstra:
    """Each state's least cost to the goal; with chance, under the worst outcomes.

    `values` and `policy` are -1 where the goal cannot be guaranteed. Values start there and only
    fall, so a cycle of free steps cannot pass for a plan. An action is backed up once its last
    outcome is settled, which is its worst. An untried outcome is taken for a goal, so on a partly
    known MDP the values are lower bounds.
    """

    def __init__(self, mdp: MDP, costs: array[int]) -> None:
        self.mdp = mdp
        self.meter = mdp.budget
        self.costs = costs
        self.backups = 0
        most_outcomes = mdp.action_count + self.mdp.branch_states.count
        mdp.budget.reserve(20 * mdp.state_count + 8 * (mdp.action_count + most_outcomes))
        self.values = zeros("q", mdp.state_count)
        self.policy = zeros("i", mdp.state_count)
        self.owners = zeros("i", mdp.action_count)
        self.unsettled = zeros("i", mdp.action_count)  # of each one's outcomes
        # The outcomes that lead to each state, as linked lists. They count from 1.
        self.first_arrivals = zeros("i", mdp.state_count)
        self.next_arrivals = zeros("i", most_outcomes + 1)
        self.arrival_actions = zeros("i", most_outcomes + 1)
        self.arrival_count = 0
        self.queue = BucketQueue(mdp.budget)
        for state in range(mdp.state_count):
            self._add_state(state)
        self._settle()

    def dead_end_count(self) -> int:
        count = 0
        for state in range(self.mdp.state_count):
            count += self.values[state] == NEVER
        return count

    def _add_state(self, state: int) -> None:
        self.values[state] = self.policy[state] = NEVER
        if self.mdp.is_goal[state]:
            self.values[state] = 0
            self.queue.push(0, 0, state)
        for action in range(self.mdp.first_actions[state], self.mdp.first_actions[state + 1]):
            self.meter.spend(10)
            self.owners[action] = state
            for branch in range(self.mdp.branch_count(action)):
                self._link(action, self.mdp.known_successor(action, branch))
            if not self.unsettled[action]:
                self._back_up(action, 0)

    def _link(self, action: int, next_state: int) -> None:
        if next_state >= 0:
            self.unsettled[action] += 1
            self.arrival_count += 1
            self.arrival_actions[self.arrival_count] = action
            self.next_arrivals[self.arrival_count] = self.first_arrivals[next_state]
            self.first_arrivals[next_state] = self.arrival_count

    def _settle(self) -> None:
        while self.queue.bucket_count:
            state = self.queue.pop()
            if self.queue.popped_key > self.values[state]:
                continue
            arrival = self.first_arrivals[state]
            while arrival:
                self.meter.spend(20)
                action = self.arrival_actions[arrival]
                self.unsettled[action] -= 1
                if not self.unsettled[action]:
                    self._back_up(action, self.values[state])
                arrival = self.next_arrivals[arrival]

    def _back_up(self, action: int, next_value: int) -> None:
        self.backups += 1
        state = self.owners[action]
        value = self.costs[self.mdp.operators[action]] + next_value
        if self.values[state] == NEVER or value < self.values[state]:
            if value > MAX_COST:
                raise cost_overflow()
            self.values[state] = value
            self.policy[state] = action
            self.queue.push(value, 0, state)
