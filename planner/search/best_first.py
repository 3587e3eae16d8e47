"""Best-first search: uniform-cost, A* (Hart, Nilsson and Raphael 1968), weighted A*, greedy."""

import math

from planner.grounding.ground_task import MAX_COST
from planner.heuristics.blind import Blind
from planner.heuristics.heuristic import Heuristic
from planner.runtime.bucket_queue import BucketQueue
from planner.search.breadth_first import BreadthFirst
from planner.search.paths import CLOSED, DEAD_END, NEW, OPEN, Paths
from planner.search.search import Search
from planner.states.space import StateSpace


def blind_search(space: StateSpace, kind: type[Heuristic] = Blind) -> Search:
    """With equal costs it expands states in breadth-first order, which needs no queue."""
    task = space.task
    return BreadthFirst(space) if task.has_equal_costs else BestFirst(kind(space, task.costs), 1)


class BestFirst(Search):
    """Expands the open state with the lowest g + weight * h, and then the lowest h.

    Weight 1 is A*, and with h = 0 uniform-cost search. An infinite weight is greedy search.
    """

    def __init__(self, heuristic: Heuristic, weight: float) -> None:
        super().__init__(heuristic.space)
        self.heuristic = heuristic
        self.weight = weight
        self.is_astar = weight == 1
        self.is_greedy = weight == math.inf
        self.proves_bound = self.is_astar and heuristic.admissible
        self.open_list = BucketQueue(heuristic.space.budget)
        self.paths = Paths(self.space.budget)

    def find_goal(self) -> int:
        if self.paths.statuses[0] == NEW:
            self._open(0, 0, 0)
        while not self.must_pause() and self.open_list.bucket_count:
            state = self.open_list.pop()
            if self.paths.statuses[state] == CLOSED:
                continue  # it was queued again on a cheaper path
            self.paths.statuses[state] = CLOSED
            if self.proves_bound:
                self.lower_bound = max(self.lower_bound, self.open_list.popped_key)
            if self.space.is_goal(state):
                return state
            self._expand(state)
        return -1

    def parent_of(self, state: int) -> int:
        return self.paths.parents[state]

    def _expand(self, state: int) -> None:
        count = self.space.expand(state)
        self.expanded += 1
        self.paths.make_room(self.space.registry.count)
        for at in range(count):
            child = self.space.successors[at]
            path_cost = self.paths.costs[state] + self.space.costs[self.space.operators[at]]
            status = self.paths.statuses[child]
            # Only A* gains enough from reopening a closed state to pay for it.
            may_improve = status == OPEN or (status == CLOSED and self.is_astar)
            if status == NEW or (may_improve and path_cost < self.paths.costs[child]):
                self._open(child, state, path_cost)

    def _open(self, state: int, parent: int, path_cost: int) -> int:
        self.paths.record(state, parent, path_cost)
        if self.is_greedy and self.paths.statuses[state] == OPEN:
            return 0
        estimate = self.heuristic.estimate(state)
        if estimate < 0:
            self.paths.statuses[state] = DEAD_END
            return 0
        self.paths.statuses[state] = OPEN
        return self.open_list.push(self._priority(path_cost, estimate), estimate, state)

    def _priority(self, path_cost: int, estimate: int) -> int:
        if self.is_astar:
            return path_cost + estimate
        if self.is_greedy:
            return estimate
        rounded = int(min(self.weight * estimate, MAX_COST))
        return path_cost + rounded
