"""Novelty (Lipovetzky and Geffner 2017, "Best-first width search")."""

from planner.runtime.bit_rows import BitRows
from planner.runtime.stack import Stack
from planner.states.space import StateSpace

MAX_PAIR_BITS = 2**27  # for all kinds together; later kinds keep only single facts
NEW_FACT, NEW_PAIR, NOTHING_NEW = range(3)


class Novelty:
    """Says what a state has that no earlier state of its kind had. Kinds are small integers."""

    def __init__(self, space: StateSpace) -> None:
        self.space = space
        self.fact_count = space.task.basic_count
        self.singles = BitRows(1, self.fact_count, space.budget)  # a row for each kind
        self.pairs = BitRows(1, self.fact_count, space.budget)  # first a row for the state at hand
        self.first_rows = Stack(space.budget)  # of each kind in `pairs`, or 0
        self.used_rows = 1

    def rate(self, state: int, kind: int) -> int:
        first_row = self._first_row(kind)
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
        if self.singles.unite(kind, self.pairs, 0):
            return NEW_FACT
        return NEW_PAIR if has_new_pair else NOTHING_NEW

    def rate_successor(self, state: int, kind: int, news: Stack) -> int:
        """Quicker, where a state of the same kind was rated that had all its facts but these."""
        first_row = self.first_rows.items[kind]
        for at in range(news.count):
            if not self.singles.has(kind, news.items[at]):
                return self.rate(state, kind)
        if first_row:
            count = self.space.find_facts(state)
            self.space.meter.spend(count * (2 + news.count))
            for at in range(news.count):
                row = (first_row + news.items[at]) * self.pairs.width
                for other in range(count):
                    fact = self.space.facts[other]
                    if not self.pairs.words[row + (fact >> 6)] >> (fact & 63) & 1:
                        return self.rate(state, kind)
        return NOTHING_NEW

    def _first_row(self, kind: int) -> int:
        while self.first_rows.count <= kind:
            self.first_rows.push(-1)
        if self.first_rows.items[kind] < 0:
            self.singles.make_room(kind + 1)
            self.first_rows.items[kind] = 0
            if (self.used_rows + self.fact_count) * self.fact_count <= MAX_PAIR_BITS:
                self.first_rows.items[kind] = self.used_rows
                self.used_rows += self.fact_count
                self.pairs.make_room(self.used_rows)
        return self.first_rows.items[kind]
