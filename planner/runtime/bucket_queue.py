"""The priority queue of the searches and the heuristics."""

from planner.runtime.arrays import grown, zeros
from planner.runtime.budget import Budget

END = 0  # entries and buckets count from 1
RECENT_BUCKETS = 1024


class BucketQueue:
    """Pops items by lowest key, then lowest tie-break, then first in, first out.

    Items of equal priority share a bucket, a linked list, and a binary heap orders the buckets.
    Few distinct priorities thus cost constant time, and many cost no more than a heap does.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.items = zeros("i", 1024)
        self.next_entries = zeros("i", 1024)
        self.used_entries = 0
        self.free_entry = END
        self.keys = zeros("q", 256)
        self.tie_breaks = zeros("q", 256)
        self.serial_numbers = zeros("q", 256)
        self.heads = zeros("i", 256)
        self.tails = zeros("i", 256)
        self.heap = zeros("i", 256)  # past `bucket_count`, it keeps emptied buckets for reuse
        self.bucket_count = 0
        self.buckets_made = 0
        # Finds the newest bucket of a priority. A miss only starts a second one, ordered after it.
        self.recent = zeros("i", RECENT_BUCKETS)
        self.popped_key = 0

    def push(self, key: int, tie_break: int, item: int) -> None:
        slot = ((key % 1021) + 37 * (tie_break % 1021)) & (RECENT_BUCKETS - 1)
        bucket = self.recent[slot]
        entry = self._new_entry(item)
        if (
            self.heads[bucket] != END
            and self.keys[bucket] == key
            and self.tie_breaks[bucket] == tie_break
        ):
            self.next_entries[self.tails[bucket]] = entry
        else:
            bucket = self._new_bucket(key, tie_break)
            self.recent[slot] = bucket
            self.heads[bucket] = entry
        self.tails[bucket] = entry

    def peek(self) -> int:
        """The first item. Needs `bucket_count` above 0."""
        return self.items[self.heads[self.heap[0]]]

    def first_key(self) -> int:
        """The first item's key. Needs `bucket_count` above 0."""
        return self.keys[self.heap[0]]

    def pop(self) -> int:
        """The first item, whose key is left in `popped_key`. Needs `bucket_count` above 0."""
        bucket = self.heap[0]
        entry = self.heads[bucket]
        self.popped_key = self.keys[bucket]
        self.heads[bucket] = self.next_entries[entry]
        self.next_entries[entry] = self.free_entry
        self.free_entry = entry
        if self.heads[bucket] == END:
            self._remove_first_bucket()
        return self.items[entry]

    def clear(self) -> None:
        for place in range(self.bucket_count):
            self.heads[self.heap[place]] = END
        self.bucket_count = 0
        self.used_entries = 0
        self.free_entry = END

    def _new_entry(self, item: int) -> int:
        entry = self.free_entry
        if entry != END:
            self.free_entry = self.next_entries[entry]
        else:
            self.used_entries += 1
            entry = self.used_entries
            if entry == len(self.items):
                self._grow_entries()
        self.items[entry] = item
        self.next_entries[entry] = END
        return entry

    def _new_bucket(self, key: int, tie_break: int) -> int:
        place = self.bucket_count
        if place + 1 == len(self.heap):
            self._grow_buckets()
        self.bucket_count += 1
        bucket = self.heap[place] if self.heap[place] != END else place + 1
        self.buckets_made += 1
        self.keys[bucket] = key
        self.tie_breaks[bucket] = tie_break
        self.serial_numbers[bucket] = self.buckets_made
        while place > 0 and self._precedes(bucket, self.heap[(place - 1) // 2]):
            self.heap[place] = self.heap[(place - 1) // 2]
            place = (place - 1) // 2
        self.heap[place] = bucket
        return bucket

    def _remove_first_bucket(self) -> None:
        self.bucket_count -= 1
        last = self.heap[self.bucket_count]
        self.heap[self.bucket_count] = self.heap[0]
        place = 0
        while 2 * place + 1 < self.bucket_count:
            child = 2 * place + 1
            if child + 1 < self.bucket_count and self._precedes(
                self.heap[child + 1], self.heap[child]
            ):
                child += 1
            if self._precedes(last, self.heap[child]):
                break
            self.heap[place] = self.heap[child]
            place = child
        self.heap[place] = last

    def _precedes(self, one: int, other: int) -> bool:
        if self.keys[one] != self.keys[other]:
            return self.keys[one] < self.keys[other]
        if self.tie_breaks[one] != self.tie_breaks[other]:
            return self.tie_breaks[one] < self.tie_breaks[other]
        return self.serial_numbers[one] < self.serial_numbers[other]

    def _grow_entries(self) -> None:
        length = len(self.items) + 1
        self.items = grown(self.items, length, self.budget)
        self.next_entries = grown(self.next_entries, length, self.budget)

    def _grow_buckets(self) -> None:
        length = len(self.heap) + 1
        self.keys = grown(self.keys, length, self.budget)
        self.tie_breaks = grown(self.tie_breaks, length, self.budget)
        self.serial_numbers = grown(self.serial_numbers, length, self.budget)
        self.heads = grown(self.heads, length, self.budget)
        self.tails = grown(self.tails, length, self.budget)
        self.heap = grown(self.heap, length, self.budget)
