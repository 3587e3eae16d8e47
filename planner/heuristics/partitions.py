"""Saturated cost partitionings over projections, each made for one state.

Seipp, Keller and Helmert 2020, "Saturated cost partitioning for optimal classical planning", with
the perimeter pass of Seipp and Helmert 2019, "Subset-saturated cost partitioning".
"""

from array import array

from planner.heuristics.projection import Projection
from planner.runtime.budget import Budget
from planner.runtime.cost_queue import CostQueue
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack

INFINITE = 2**30


class Partitions:
    """In a partitioning, each projection in turn takes the costs that it needs and leaves the rest.

    So their distances add up. Row `p` of `entries` has pairs of a projection and the place of its
    distances in `tables`.
    """

    def __init__(self, costs: list[int], budget: Budget) -> None:
        self.meter = budget
        self.full_costs = Stack(budget, 0, costs)
        self.costs = Stack(budget, 0, costs)
        self.queue = CostQueue(budget)
        self.projections: list[Projection] = []
        self.own_distances: list[array[int]] = []  # under the full costs
        self.saturated_costs = Rows(budget)  # per projection: pairs of operator and cost
        self.demands = array("q", [0]) * len(costs)  # each operator's saturated costs, summed
        self.stolen_costs: list[int] = []
        self.digits = Rows(budget)  # pairs of a variable and its multiplier
        self.ranks = Stack(budget)
        self.ranked_in = Stack(budget)
        self.visit = 0
        self.entries = Rows(budget)
        self.tables = Stack(budget)

    def add_projection(self, projection: Projection) -> None:
        self.projections.append(projection)
        projection.find_distances(self.full_costs, self.queue, -1)
        self.own_distances.append(array("i", memoryview(projection.distances).tobytes()))
        projection.saturate()
        for at in range(len(projection.operators)):
            saturated = projection.label_costs[projection.operator_labels[at]]
            if saturated > 0:
                self.saturated_costs.push(projection.operators[at])
                self.saturated_costs.push(saturated)
                self.demands[projection.operators[at]] += saturated
        self.saturated_costs.end_row()
        for at in range(len(projection.variables)):
            self.digits.push(projection.variables[at])
            self.digits.push(projection.multipliers[at])
        self.digits.end_row()
        self.ranks.push(0)
        self.ranked_in.push(-1)

    def look_at(self, values: Stack) -> None:
        """Sets the current state, by its variables' values."""
        self.values = values
        self.visit = (self.visit + 1) & (INFINITE - 1)

    def value(self, partition: int) -> int:
        """-1 for a dead end."""
        total = 0
        at, end = self.entries.starts[partition], self.entries.starts[partition + 1]
        while at < end:
            rank = self._rank(self.entries.items[at])
            distance = self.tables.items[self.entries.items[at + 1] + rank]
            if distance == INFINITE:
                return -1
            total += distance
            at += 2
        return total

    def add_partition(self) -> int:
        """Returns its number. The perimeter pass serves the current state, and the second all."""
        for operator in range(self.costs.count):
            self.costs.items[operator] = self.full_costs.items[operator]
        order = self._order()
        places = [self._take(number, self._rank(number), -1) for number in order]
        for number, place in zip(order, places, strict=True):
            if (place := self._take(number, -1, place)) >= 0:
                self.entries.push(number)
                self.entries.push(place)
        return self.entries.end_row()

    def drop_last(self, table_size: int) -> None:
        self.entries.count -= 1
        self.entries.size = self.entries.starts[self.entries.count]
        self.tables.count = table_size

    def _order(self) -> list[int]:
        """The greedy order: by a projection's estimate, over the cost that it takes from others."""
        if len(self.stolen_costs) < len(self.projections):
            self.stolen_costs = [
                self._stolen_cost(number) for number in range(len(self.projections))
            ]
        scores = [
            (-self.own_distances[number][self._rank(number)] / max(stolen, 1), -number)
            for number, stolen in enumerate(self.stolen_costs)
        ]
        self.meter.spend(300 * len(scores))
        return [-number for _, number in sorted(scores)]

    def _stolen_cost(self, number: int) -> int:
        stolen = 0
        for pair in range(self.saturated_costs.length(number) // 2):
            at = self.saturated_costs.starts[number] + 2 * pair
            operator = self.saturated_costs.items[at]
            excess = self.demands[operator] - self.full_costs.items[operator]
            stolen += max(0, min(excess, self.saturated_costs.items[at + 1]))
        return stolen

    def _take(self, number: int, farthest: int, place: int) -> int:
        """Adds the distances to the table at `place`, or to a new one. Returns where, or -1."""
        projection: Projection = self.projections[number]
        if projection.find_distances(self.costs, self.queue, farthest) == 0:
            return place
        if place < 0:
            place = self.tables.count
            self.tables.resize(place + projection.size)
            for state in range(projection.size):
                self.tables.items[place + state] = 0
        for state in range(projection.size):
            distance, earlier = projection.distances[state], self.tables.items[place + state]
            if distance == INFINITE or earlier == INFINITE:
                self.tables.items[place + state] = INFINITE
            else:
                self.tables.items[place + state] = min(distance + earlier, INFINITE - 1)
        projection.subtract_from(self.costs)
        return place

    def _rank(self, number: int) -> int:
        if self.ranked_in.items[number] != self.visit:
            rank = 0
            at, end = self.digits.starts[number], self.digits.starts[number + 1]
            while at < end:
                rank += self.values.items[self.digits.items[at]] * self.digits.items[at + 1]
                at += 2
            self.ranks.items[number] = rank
            self.ranked_in.items[number] = self.visit
        return self.ranks.items[number]
