"""The states that A* has expanded when it goes on past its goals."""

import math

from planner.grounding.ground_task import MAX_COST
from planner.heuristics.heuristic import Heuristic
from planner.runtime.arrays import zeros
from planner.runtime.bucket_queue import BucketQueue
from planner.runtime.stack import Stack
from planner.search.lazy_astar import LazyAStar
from planner.search.paths import CLOSED


class Region(LazyAStar):
    """Every plan that costs less than `horizon` lies within it."""

    def __init__(self, heuristic: Heuristic) -> None:
        super().__init__(heuristic)
        self.has_goal = False

    @property
    def horizon(self) -> float:
        return self.open_list.first_key() if self.open_list.bucket_count else math.inf

    def explore(self, work: int) -> None:
        """It ends early at its first goal, which may be all that is wanted."""
        self.pause_at = self.space.meter.work + work
        while self.find_goal() >= 0:
            if not self.has_goal:
                self.has_goal = True
                break

    def edges(self, state: int) -> list[tuple[int, int]]:
        """Of an expanded state: each operator, and where it leads."""
        space = self.space
        return [(space.operators[at], space.successors[at]) for at in range(space.expand(state))]

    def distances(self) -> memoryview[int]:
        """Each state's least cost to a goal within the region, or -1."""
        space, budget, count = self.space, self.space.budget, self.space.registry.count
        budget.reserve(12 * count)
        best, queue = zeros("q", count), BucketQueue(budget)
        # The edges into each state, as linked lists of a source, an operator and the next entry.
        first_entries, entries = Stack(budget, count), Stack(budget, 1)
        for state in range(count):
            best[state] = -1
            if self.paths.statuses[state] == CLOSED:
                for at in range(space.expand(state)):
                    entries.push(state)
                    entries.push(space.operators[at])
                    entries.push(first_entries.items[space.successors[at]])
                    first_entries.items[space.successors[at]] = entries.count - 3
            elif space.is_goal(state):
                best[state] = 0
                queue.push(0, 0, state)
        while queue.bucket_count:
            state = queue.pop()
            entry = first_entries.items[state] if queue.popped_key == best[state] else 0
            while entry:
                space.meter.spend(20)
                source = entries.items[entry]
                through = min(best[state] + space.costs[entries.items[entry + 1]], MAX_COST)
                if best[source] < 0 or through < best[source]:
                    best[source] = through
                    queue.push(through, 0, source)
                entry = entries.items[entry + 2]
        return best
