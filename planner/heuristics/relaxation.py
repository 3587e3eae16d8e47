"""The cost of each fact when deletes are ignored: the core of h-max, h-add and FF.

Bonet and Geffner 2001, "Planning as heuristic search", computed by a generalised Dijkstra.
"""

from __future__ import annotations

from array import array

from planner.grounding.ground_task import MOST_COST
from planner.heuristics.heuristic import Heuristic
from planner.heuristics.relaxed_task import RelaxedTask
from planner.runtime.bucket_queue import BucketQueue
from planner.states.space import StateSpace

CEILING = MOST_COST  # sums stop here instead of overflowing
UNREACHED = MOST_COST + 1


class Relaxation(Heuristic):
    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        super().__init__(space, costs)
        relaxed = RelaxedTask(space.task, costs, space.budget)
        self.preconditions = relaxed.preconditions
        self.adds = relaxed.adds
        self.rule_costs = relaxed.costs
        self.operators = relaxed.operators
        self.needed_by = relaxed.preconditions.inverted(relaxed.fact_count)
        self.goal = array("i", relaxed.goal)
        self.is_goal = array("i", [0]) * relaxed.fact_count
        for fact in relaxed.goal:
            self.is_goal[fact] = 1
        self.negated = array("i", relaxed.negated)
        self.always = relaxed.always
        self.fact_costs = array("q", [0]) * relaxed.fact_count
        self.supporters = array("i", [0]) * relaxed.fact_count  # cheapest achievers; -1 if true
        self.unsatisfied_preconditions = array("i", [0]) * self.adds.count
        self.precondition_costs = array("q", [0]) * self.adds.count
        self.queue = BucketQueue(space.budget)
        self.work = 10 * relaxed.fact_count + 2 * (self.preconditions.size + self.adds.size)

    def explore(self, state: int, additive: bool) -> int:
        """The goal's cost, or -1. A set of facts costs their sum, or else their maximum."""
        self.space.meter.spend(self.work)
        self._start_from(state)
        goals_left = len(self.goal)
        goal_cost = 0
        while goals_left and self.queue.bucket_count:
            fact = self.queue.pop()
            cost = self.queue.popped_key
            if cost > self.fact_costs[fact]:
                continue
            if self.is_goal[fact]:
                goals_left -= 1
                goal_cost = min(goal_cost + cost, CEILING) if additive else cost
            for at in range(self.needed_by.starts[fact], self.needed_by.starts[fact + 1]):
                rule = self.needed_by.items[at]
                total = min(self.precondition_costs[rule] + cost, CEILING) if additive else cost
                self.precondition_costs[rule] = total
                self.unsatisfied_preconditions[rule] -= 1
                if self.unsatisfied_preconditions[rule] == 0:
                    self._apply(rule, min(total + self.rule_costs[rule], CEILING))
        return -1 if goals_left else goal_cost

    def _start_from(self, state: int) -> int:
        self.queue.clear()
        for fact in range(len(self.fact_costs)):
            self.fact_costs[fact] = UNREACHED
        for rule in range(self.adds.count):
            self.unsatisfied_preconditions[rule] = (
                self.preconditions.starts[rule + 1] - self.preconditions.starts[rule]
            )
            self.precondition_costs[rule] = 0
        self._reach(self.always, 0, -1)
        for at in range(self.space.find_facts(state)):
            self._reach(self.space.facts[at], 0, -1)
        first_opposite = self.always - len(self.negated)
        for at in range(len(self.negated)):
            if self.fact_costs[self.negated[at]] == UNREACHED:
                self._reach(first_opposite + at, 0, -1)
        return 0

    def _apply(self, rule: int, cost: int) -> int:
        for at in range(self.adds.starts[rule], self.adds.starts[rule + 1]):
            if cost < self.fact_costs[self.adds.items[at]]:
                self._reach(self.adds.items[at], cost, rule)
        return 0

    def _reach(self, fact: int, cost: int, supporter: int) -> int:
        self.fact_costs[fact] = cost
        self.supporters[fact] = supporter
        return self.queue.push(cost, 0, fact)
