"""The priority queue of the heuristics, which empty it for every state."""

from planner.runtime.arrays import grown_by_one, zeros
from planner.runtime.bucket_queue import BucketQueue
from planner.runtime.budget import Budget

NEAR = 1024  # costs below this have a bucket each; the others go to the queue `far`
END = 0  # entries count from 1


class CostQueue:
    """Dial's bucket queue (1969): pops the cheapest item, and leaves its cost in `cost`."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.heads = zeros("i", NEAR)
        self.entries = zeros("i", 1024)  # pairs of an item and the next entry
        self.far = BucketQueue(budget)
        self.cost = NEAR
        self.highest = -1
        self.clear()

    def push(self, cost: int, item: int) -> None:
        if cost >= NEAR:
            self.far.push(cost, 0, item)
        else:
            self.used += 2
            if self.used == len(self.entries):
                self.entries = grown_by_one(self.entries, self.budget)
            self.entries[self.used] = item
            self.entries[self.used + 1] = self.heads[cost]
            self.heads[cost] = self.used
            self.cost = min(self.cost, cost)
            self.highest = max(self.highest, cost)

    def pop(self) -> int:
        """The cheapest item, or -1."""
        while self.cost <= self.highest:
            entry = self.heads[self.cost]
            if entry != END:
                self.heads[self.cost] = self.entries[entry + 1]
                return self.entries[entry]
            self.cost += 1
        if self.far.bucket_count == 0:
            return -1
        item = self.far.pop()
        self.cost = self.far.popped_key
        return item

    def clear(self) -> None:
        for cost in range(self.cost, self.highest + 1):
            self.heads[cost] = END
        self.cost = NEAR
        self.highest = -1
        self.used: int = END
        self.far.clear()
