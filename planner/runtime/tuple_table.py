"""Stores each tuple of integers once, and numbers the tuples in order of arrival."""

from planner.runtime.arrays import zeros
from planner.runtime.budget import Budget
from planner.runtime.machine import ALL_BITS, GOLDEN
from planner.runtime.rows import Rows

LOW_BITS = 2**32 - 1


class TupleTable:
    """Tuple `t` is row `t` of `rows`. Draft one with `push`, then call `find` or `add`.

    The hash table probes linearly. A slot has the hash in its high half, and the tuple's number
    plus one in its low half.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.rows = Rows(budget)
        self.slots = zeros("Q", 512)
        self.mixed = 0

    def push(self, item: int) -> None:
        """The item must not be negative."""
        self._mix(item)
        self.rows.push(item)

    def find(self) -> int:
        """The draft's number, or -1."""
        number = self._number_in(self._slot())
        self.rows.size = self.rows.starts[self.rows.count]
        self.mixed = 0
        return number

    def add(self) -> int:
        """The draft's number, which is a new one unless the table already has it."""
        slot = self._slot()
        number = self._number_in(slot)
        if number >= 0:
            self.rows.size = self.rows.starts[self.rows.count]
        else:
            number = self.rows.end_row()
            self.slots[slot] = ((self.mixed & LOW_BITS) << 32) + number + 1
            if 3 * self.rows.count > 2 * len(self.slots):
                self._rehash()
        self.mixed = 0
        return number

    def clear(self) -> None:
        """Takes time for the tuples that it has, however many it once had."""
        for number in range(self.rows.count - 1, -1, -1):
            for at in range(self.rows.starts[number], self.rows.starts[number + 1]):
                self._mix(self.rows.items[at])
            slot = self.mixed & LOW_BITS & (len(self.slots) - 1)
            while self._number_in(slot) != number:
                slot = (slot + 1) & (len(self.slots) - 1)
            self.slots[slot] = self.mixed = 0
        self.rows.count = self.rows.size = 0

    def _mix(self, item: int) -> None:
        self.mixed = ((self.mixed + item + 1) * GOLDEN) & ALL_BITS
        self.mixed ^= self.mixed >> 32

    def _number_in(self, slot: int) -> int:
        number_plus_one = self.slots[slot] & LOW_BITS
        return number_plus_one - 1

    def _slot(self) -> int:
        """The draft's slot, or the empty one in which it belongs."""
        hashed = self.mixed & LOW_BITS
        slot = hashed & (len(self.slots) - 1)
        while self.slots[slot] != 0:
            if self.slots[slot] >> 32 == hashed and self._is_draft(self._number_in(slot)):
                break
            slot = (slot + 1) & (len(self.slots) - 1)
        return slot

    def _is_draft(self, number: int) -> bool:
        start, draft = self.rows.starts[number], self.rows.starts[self.rows.count]
        if self.rows.starts[number + 1] - start != self.rows.size - draft:
            return False
        for at in range(self.rows.size - draft):
            if self.rows.items[start + at] != self.rows.items[draft + at]:
                return False
        return True

    def _rehash(self) -> None:
        old = self.slots
        self.budget.reserve(16 * len(old))
        self.slots = zeros("Q", 2 * len(old))
        for at in range(len(old)):
            if old[at] != 0:
                slot = (old[at] >> 32) & (len(self.slots) - 1)
                while self.slots[slot] != 0:
                    slot = (slot + 1) & (len(self.slots) - 1)
                self.slots[slot] = old[at]
