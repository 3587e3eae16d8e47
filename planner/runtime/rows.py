"""A list of lists of integers in two flat arrays."""

from __future__ import annotations

from array import array
from collections.abc import Iterable


class Rows:
    """Row `r` is `items[starts[r] : starts[r + 1]]`."""

    def __init__(self, rows: Iterable[Iterable[int]]) -> None:
        starts, items = array("i", [0]), array("i")
        for row in rows:
            items.extend(row)
            starts.append(len(items))
        self.starts = starts
        self.items = items
        self.count = len(starts) - 1

    def row(self, row: int) -> list[int]:
        return [self.items[at] for at in range(self.starts[row], self.starts[row + 1])]

    def contains(self, row: int, item: int) -> bool:
        at = self.starts[row]
        while at < self.starts[row + 1] and self.items[at] != item:
            at += 1
        return at < self.starts[row + 1]

    def inverted(self, item_count: int) -> Rows:
        """For each item, the rows that hold it, in rising order."""
        inverse = Rows(())
        inverse.count = item_count
        inverse.starts = array("i", [0]) * (item_count + 1)
        inverse.items = array("i", [0]) * len(self.items)
        for at in range(len(self.items)):
            inverse.starts[self.items[at]] += 1
        for item in range(item_count):
            inverse.starts[item + 1] += inverse.starts[item]
        # Each start now marks its row's end, and moves down as the row is filled from the back.
        for row in range(self.count - 1, -1, -1):
            for at in range(self.starts[row], self.starts[row + 1]):
                item = self.items[at]
                inverse.starts[item] -= 1
                inverse.items[inverse.starts[item]] = row
        return inverse
