"""Each state's status in a search, and the parent and cost g of its best known path."""

from planner.grounding.ground_task import MAX_COST, cost_overflow
from planner.runtime.arrays import grown, zeros
from planner.runtime.budget import Budget

# REQUEUED is open again, because lazy evaluation raised its estimate.
NEW, CLOSED, DEAD_END, OPEN, REQUEUED = range(5)


class Paths:
    """A state is `NEW` until its search says otherwise."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.statuses = zeros("b", 1024)
        self.parents = zeros("i", 1024)
        self.costs = zeros("q", 1024)

    def make_room(self, count: int) -> None:
        if count > len(self.statuses):
            self.statuses = grown(self.statuses, count, self.budget)
            self.parents = grown(self.parents, count, self.budget)
            self.costs = grown(self.costs, count, self.budget)

    def record(self, state: int, parent: int, cost: int) -> None:
        if cost > MAX_COST:
            raise cost_overflow()
        self.parents[state] = parent
        self.costs[state] = cost
