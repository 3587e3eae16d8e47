"""Stores each packed state once, and numbers the states in order of discovery."""

from planner.errors import LimitReached
from planner.runtime import machine
from planner.runtime.arrays import grown, zeros
from planner.runtime.budget import Budget
from planner.runtime.machine import ALL_BITS, GOLDEN
from planner.runtime.sizes import STORED_LIMIT

REHASH_BATCH = 32


class StateRegistry:
    """State `s` is `words[s * width : (s + 1) * width]`.

    New states are drafted in the places after the last one, and then registered together, so
    that their cache misses overlap. The hash table probes linearly. A slot holds the state's
    number plus one, and in the bits that this leaves free, more of the state's hash.
    """

    def __init__(self, width: int, budget: Budget) -> None:
        self.budget = budget
        self.meter = budget
        self.width = width
        self.count = 0
        self.words = zeros("Q", 64 * width)
        self.draft_hashes = zeros("I", 64)
        self.slots = zeros("I", 1024)
        self.slot_mask = 1023
        self.room = 0  # states and drafts that fit without growing

    def make_room(self, drafts: int) -> None:
        if self.count + drafts > self.room or drafts > len(self.draft_hashes):
            self._grow(drafts)

    def finish_draft(self, draft: int) -> None:
        """Hashes a complete draft, and prefetches its slot for `register`."""
        self.draft_hashes[draft] = self._hash(self.count + draft)
        machine.prefetch(self.slots[self.draft_hashes[draft] & self.slot_mask])

    def register(self, first_draft: int, draft: int) -> int:
        """The draft's state number. `first_draft` is what `count` was when they were drafted."""
        place = first_draft + draft
        slot = self._slot(place, draft)
        if self.slots[slot] != 0:
            return (self.slots[slot] & self.slot_mask) - 1
        for word in range(self.width):
            self.words[self.count * self.width + word] = self.words[place * self.width + word]
        self.count += 1
        self.slots[slot] = (self.draft_hashes[draft] & ~self.slot_mask) | self.count
        return self.count - 1

    def find_draft(self) -> int:
        """The first draft's state number, or -1. It is not registered."""
        state_plus_one = self.slots[self._slot(self.count, 0)] & self.slot_mask
        return state_plus_one - 1

    def _slot(self, place: int, draft: int) -> int:
        """The draft's slot, or the empty one in which it belongs."""
        slot = self.draft_hashes[draft] & self.slot_mask
        tag = self.draft_hashes[draft] ^ slot
        while self.slots[slot] != 0:
            state_plus_one = self.slots[slot] ^ tag
            if state_plus_one <= self.slot_mask and self._are_equal(state_plus_one - 1, place):
                break
            slot = (slot + 1) & self.slot_mask
        return slot

    def _are_equal(self, one: int, other: int) -> bool:
        for word in range(self.width):
            if self.words[one * self.width + word] != self.words[other * self.width + word]:
                return False
        return True

    def _hash(self, place: int) -> int:
        mixed = 0
        for at in range(place * self.width, (place + 1) * self.width):
            mixed = ((mixed ^ self.words[at]) * GOLDEN) & ALL_BITS
            mixed ^= mixed >> 32
        return ((mixed * GOLDEN) & ALL_BITS) >> 32

    def _grow(self, drafts: int) -> None:
        needed = self.count + drafts
        limit = self.budget.stored_limit
        if needed > limit:
            raise LimitReached(
                f"the limit of {limit:,} stored states was reached. "
                + STORED_LIMIT.how_to_raise(limit)
            )
        self.words = grown(self.words, needed * self.width, self.budget, may_stop=True)
        self.draft_hashes = grown(self.draft_hashes, drafts, self.budget)
        size = len(self.slots)
        while needed > size // 4 * 3:
            size *= 2
        if size > len(self.slots):
            self.budget.reserve(4 * (size - len(self.slots)))
            self.slots = zeros("I", size)
            self.slot_mask = size - 1
            self._rehash()
        self.room = min(len(self.words) // self.width, size // 4 * 3, limit)

    def _rehash(self) -> None:
        first = 0
        while first < self.count:
            batch = min(REHASH_BATCH, self.count - first)
            for at in range(batch):
                self.draft_hashes[at] = self._hash(first + at)
                machine.prefetch(self.slots[self.draft_hashes[at] & self.slot_mask])
            for at in range(batch):
                slot = self.draft_hashes[at] & self.slot_mask
                tag = self.draft_hashes[at] ^ slot
                while self.slots[slot] != 0:
                    slot = (slot + 1) & self.slot_mask
                self.slots[slot] = tag | (first + at + 1)
            first += batch
        self.meter.spend(self.count * (self.width + 4))  # last, since a limit can raise here
