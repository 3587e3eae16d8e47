"""Sets of small integers, as rows of bits."""

from planner.runtime import machine
from planner.runtime.arrays import grown, zeros
from planner.runtime.budget import Budget
from planner.runtime.machine import ALL_BITS, ONE


class BitRows:
    """Each row is a set of integers below `limit`. Rows start empty.

    Methods that take another table need one of the same limit, which may be this one.
    """

    def __init__(self, count: int, limit: int, budget: Budget) -> None:
        self.budget = budget
        self.width = limit // 64 + 1
        budget.reserve(8 * count * self.width)
        self.words = zeros("Q", count * self.width)

    def make_room(self, count: int) -> None:
        if count * self.width > len(self.words):
            self.words = grown(self.words, count * self.width, self.budget)

    def has(self, row: int, member: int) -> bool:
        return self.words[row * self.width + (member >> 6)] >> (member & 63) & 1 != 0

    def add(self, row: int, member: int) -> None:
        self.words[row * self.width + (member >> 6)] |= ONE << (member & 63)

    def remove(self, row: int, member: int) -> None:
        self.words[row * self.width + (member >> 6)] &= ~(ONE << (member & 63))

    def clear(self, row: int) -> None:
        for at in range(row * self.width, (row + 1) * self.width):
            self.words[at] = 0

    def fill(self, row: int) -> None:
        """It then has every member, and some integers past the limit too."""
        for at in range(row * self.width, (row + 1) * self.width):
            self.words[at] = ALL_BITS

    def copy(self, row: int, other: BitRows, other_row: int) -> None:
        start, other_start = row * self.width, other_row * self.width
        for word in range(self.width):
            self.words[start + word] = other.words[other_start + word]

    def intersect(self, row: int, other: BitRows, other_row: int) -> bool:
        """Keeps what the other row has too. Returns whether that lost a member."""
        start, other_start = row * self.width, other_row * self.width
        lost = 0
        for word in range(self.width):
            lost |= self.words[start + word] & ~other.words[other_start + word]
            self.words[start + word] &= other.words[other_start + word]
        return lost != 0

    def unite(self, row: int, other: BitRows, other_row: int) -> bool:
        """Adds the other row's members. Returns whether any was new."""
        start, other_start = row * self.width, other_row * self.width
        gained = 0
        for word in range(self.width):
            gained |= other.words[other_start + word] & ~self.words[start + word]
            self.words[start + word] |= other.words[other_start + word]
        return gained != 0

    def next_member(self, row: int, lowest: int) -> int:
        """The first member from `lowest` on, which may be the limit, or else -1."""
        word = lowest >> 6
        bits = self.words[row * self.width + word] >> (lowest & 63) << (lowest & 63)
        while bits == 0:
            word += 1
            if word == self.width:
                return -1
            bits = self.words[row * self.width + word]
        return 64 * word + machine.lowest_bit(bits)
