"""A list of integers that grows at its end."""

from array import array
from collections.abc import Iterable

from planner.runtime.arrays import grown, grown_by_one, zeros
from planner.runtime.budget import Budget


class Stack:
    """Its members are `items[:count]`. Lowering `count` drops the last ones."""

    def __init__(self, budget: Budget, count: int = 0, members: Iterable[int] = ()) -> None:
        """It starts with `count` zeros, and then the `members`."""
        self.budget = budget
        self.items = zeros("i", max(count, 1024))
        self.count = count
        for member in members:
            self.push(member)

    def push(self, item: int) -> None:
        if self.count == len(self.items):
            self.items = grown_by_one(self.items, self.budget)
        self.items[self.count] = item
        self.count += 1

    def resize(self, count: int) -> None:
        """Members that this adds have any value."""
        if count > len(self.items):
            self.items = grown(self.items, count, self.budget)
        self.count = count

    def pop(self) -> int:
        self.count -= 1
        return self.items[self.count]

    def get(self, at: int) -> int:
        return self.items[at]

    def view(self) -> memoryview[int]:
        """The members, for NumPy."""
        return memoryview(self.items)[: self.count]

    def to_array(self) -> array[int]:
        return array("i", self.view().tobytes())

    def to_list(self) -> list[int]:
        return [self.items[at] for at in range(self.count)]
