"""A list of lists of integers in two flat arrays."""

from collections.abc import Iterable

from planner.runtime.arrays import grown, grown_by_one, zeros
from planner.runtime.budget import Budget


class Rows:
    """Row `r` is `items[starts[r] : starts[r + 1]]`. Items after the last row are an open one."""

    def __init__(self, budget: Budget, rows: Iterable[Iterable[int]] = ()) -> None:
        self.budget = budget
        self.starts = zeros("i", 1024)
        self.items = zeros("i", 1024)
        self.count = 0
        self.size = 0  # of `items`
        for row in rows:
            self.append(row)

    def push(self, item: int) -> None:
        if self.size == len(self.items):
            self.items = grown_by_one(self.items, self.budget)
        self.items[self.size] = item
        self.size += 1

    def end_row(self) -> int:
        """Closes the open row, and returns its number."""
        self.count += 1
        if self.count == len(self.starts):
            self.starts = grown_by_one(self.starts, self.budget)
        self.starts[self.count] = self.size
        return self.count - 1

    def append(self, row: Iterable[int]) -> int:
        for item in row:
            self.push(item)
        return self.end_row()

    def row(self, row: int) -> list[int]:
        return [self.items[at] for at in range(self.starts[row], self.starts[row + 1])]

    def length(self, row: int) -> int:
        return self.starts[row + 1] - self.starts[row]

    def contains(self, row: int, item: int) -> bool:
        at = self.starts[row]
        while at < self.starts[row + 1] and self.items[at] != item:
            at += 1
        return at < self.starts[row + 1]

    def inverted(self, item_count: int) -> Rows:
        """For each item, the rows that hold it, in rising order."""
        inverse = Rows(self.budget)
        inverse.count = item_count
        inverse.size = self.size
        self.budget.reserve(4 * (item_count + self.size))
        inverse.starts = grown(inverse.starts, item_count + 1, self.budget)
        inverse.items = grown(inverse.items, self.size, self.budget)
        for at in range(self.size):
            inverse.starts[self.items[at]] += 1
        for item in range(item_count):
            inverse.starts[item + 1] += inverse.starts[item]
        # Each start now marks its row's end, and moves down as the row is filled from the back.
        for row in range(self.count - 1, -1, -1):
            for at in range(self.starts[row], self.starts[row + 1]):
                item = self.items[at]
                inverse.starts[item] -= 1
                inverse.items[inverse.starts[item]] = row
        self.budget.spend(4 * self.size)
        return inverse
