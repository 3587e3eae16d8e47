"""Novelty (Lipovetzky and Geffner 2017, "Best-first width search")."""

from planner.runtime.bit_rows import BitRows
from planner.runtime.stack import Stack
from planner.states.space import StateSpace

MAX_PAIR_BITS = 2**27  # in all; partitions past this keep only single facts
NEW_FACT, NEW_PAIR, NOTHING_NEW = range(3)


class Novelty:
    """Whether a state has a fact, or a pair of facts, that no earlier one in its partition had."""

    def __init__(self, space: StateSpace) -> None:
        self.space = space
        self.fact_count = space.task.basic_count
        self.singles = BitRows(1, self.fact_count, space.budget)  # a row for each partition
        self.pairs = BitRows(1, self.fact_count, space.budget)  # first a row for the state at hand
        self.first_rows = Stack(space.budget)  # of each partition in `pairs`, or 0
        self.used_rows = 1

    def rate(self, state: int, partition: int) -> int:
        first_row = self._first_row(partition)
        count = self.space.find_facts(state)
        self.pairs.clear(0)
        for at in range(count):
            self.pairs.add(0, self.space.facts[at])
        has_new_pair = False
        if first_row:
            for at in range(count):
                if self.pairs.unite(first_row + self.space.facts[at], self.pairs, 0):
                    has_new_pair = True
        self.space.meter.spend(4 * count + self.pairs.width * (2 + (count if first_row else 0)))
        if self.singles.unite(partition, self.pairs, 0):
            return NEW_FACT
        return NEW_PAIR if has_new_pair else NOTHING_NEW

    def rate_successor(self, state: int, partition: int, new_facts: Stack) -> int:
        """A quicker `rate`, if the parent is in the same partition: only `new_facts` matter."""
        first_row = self.first_rows.items[partition]
        for at in range(new_facts.count):
            if not self.singles.has(partition, new_facts.items[at]):
                return self.rate(state, partition)
        if first_row:
            count = self.space.find_facts(state)
            self.space.meter.spend(count * (2 + new_facts.count))
            for at in range(new_facts.count):
                row = (first_row + new_facts.items[at]) * self.pairs.width
                for other in range(count):
                    fact = self.space.facts[other]
                    if not self.pairs.words[row + (fact >> 6)] >> (fact & 63) & 1:
                        return self.rate(state, partition)
        return NOTHING_NEW

    def _first_row(self, partition: int) -> int:
        while self.first_rows.count <= partition:
            self.first_rows.push(-1)
        if self.first_rows.items[partition] < 0:
            self.singles.make_room(partition + 1)
            self.first_rows.items[partition] = 0
            if (self.used_rows + self.fact_count) * self.fact_count <= MAX_PAIR_BITS:
                self.first_rows.items[partition] = self.used_rows
                self.used_rows += self.fact_count
                self.pairs.make_room(self.used_rows)
        return self.first_rows.items[partition]
