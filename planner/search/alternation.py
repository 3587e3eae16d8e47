"""Alternating open lists (Roeger and Helmert 2010), for a search with deferred evaluation."""

from planner.runtime.bucket_queue import BucketQueue
from planner.runtime.budget import Budget
from planner.runtime.stack import Stack

BOOST = 1000  # turns that the preferred lists gain after progress


class OpenList:
    def __init__(self, is_preferred: bool, budget: Budget) -> None:
        self.is_preferred = is_preferred  # it gives only a state's preferred operators
        self.queue = BucketQueue(budget)
        self.turns = 0


class Alternation:
    """An entry is an expanded state, and stands for all of its operators that are left.

    Those are stored once, the preferred ones first, and whichever list has its turn takes the next.
    """

    def __init__(self, are_preferred: list[bool], budget: Budget) -> None:
        self.lists = [OpenList(is_preferred, budget) for is_preferred in are_preferred]
        self.operators = Stack(budget)
        # For each entry:
        self.states = Stack(budget)
        self.cursors = Stack(budget)
        self.preferred_ends = Stack(budget)
        self.ends = Stack(budget)
        self.state = -1  # whose operator was last popped

    def add_entry(self, state: int, first: int, preferred_end: int) -> None:
        """The state's operators are `operators[first:]`, preferred up to `preferred_end`."""
        self.states.push(state)
        self.cursors.push(first)
        self.preferred_ends.push(preferred_end)
        self.ends.push(self.operators.count)

    def push(self, number: int, key: int, tie_break: int) -> None:
        """Puts the newest entry into that list."""
        chosen: OpenList = self.lists[number]
        if self._has_operator(chosen, self.states.count - 1):
            chosen.queue.push(key, tie_break, self.states.count - 1)

    def pop(self) -> int:
        """An operator of `state`, or -1 when all are used up."""
        best = None
        for each in self.lists:
            while each.queue.bucket_count and not self._has_operator(each, each.queue.peek()):
                each.queue.pop()
            if each.queue.bucket_count and (best is None or each.turns < best.turns):
                best = each
        if best is None:
            return -1
        best.turns += 1
        entry = best.queue.peek()
        self.state = self.states.items[entry]
        self.cursors.items[entry] += 1
        return self.operators.items[self.cursors.items[entry] - 1]

    def boost(self) -> None:
        for each in self.lists:
            if each.is_preferred:
                each.turns -= BOOST

    def _has_operator(self, open_list: OpenList, entry: int) -> bool:
        if open_list.is_preferred:
            return self.cursors.items[entry] < self.preferred_ends.items[entry]
        return self.cursors.items[entry] < self.ends.items[entry]
