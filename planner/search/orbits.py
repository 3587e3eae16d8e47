"""Orbits: the sets of states that symmetries map onto each other."""

from planner.runtime.machine import ONE
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.states.registry import StateRegistry
from planner.states.space import StateSpace


class Orbits:
    """States with one number are equally far from the goal. Most symmetric states share one.

    The canonical state is found greedily: symmetries are applied while one makes the state
    lexicographically smaller.
    """

    def __init__(self, space: StateSpace, symmetries: list[dict[int, int]]) -> None:
        self.space = space
        budget, fact_count = space.budget, space.task.basic_count
        self.moves = Rows(budget)  # pairs of an image and its fact, by image
        for symmetry in symmetries:
            pairs = sorted([(image, fact) for fact, image in symmetry.items() if fact < fact_count])
            self.moves.append([each for pair in pairs for each in pair])
        self.truths = Stack(budget, fact_count)
        self.moved = Stack(budget, fact_count)
        self.registry = StateRegistry(fact_count // 64 + 1, budget)
        self.work = 0

    def number(self, state: int) -> int:
        """The number of the state's orbit, counted from 0 in order of discovery."""
        for fact in range(self.truths.count):
            self.truths.items[fact] = 0
        for at in range(self.space.find_facts(state)):
            self.truths.items[self.space.facts[at]] = 1
        self.work = 50 + self.truths.count // 2
        symmetry, unchanged = 0, 0
        while unchanged < self.moves.count:
            if self._makes_smaller(symmetry):
                self._rename(symmetry)
                unchanged = 0
            else:
                unchanged += 1
                symmetry = symmetry + 1 if symmetry + 1 < self.moves.count else 0
        self.space.meter.spend(self.work)
        return self._register()

    def _makes_smaller(self, symmetry: int) -> bool:
        first, end = self.moves.starts[symmetry], self.moves.starts[symmetry + 1]
        at = first
        while at < end and (
            self.truths.items[self.moves.items[at]] == self.truths.items[self.moves.items[at + 1]]
        ):
            at += 2
        self.work += 4 + (at - first) // 4
        return at < end and self.truths.items[self.moves.items[at]] == 1

    def _rename(self, symmetry: int) -> None:
        first, count = self.moves.starts[symmetry], self.moves.length(symmetry) // 2
        for pair in range(count):
            self.moved.items[pair] = self.truths.items[self.moves.items[first + 2 * pair + 1]]
        for pair in range(count):
            self.truths.items[self.moves.items[first + 2 * pair]] = self.moved.items[pair]
        self.work += count

    def _register(self) -> int:
        registry = self.registry
        registry.make_room(1)
        for word in range(registry.width):
            bits = 0
            for fact in range(64 * word, min(64 * word + 64, self.truths.count)):
                bits |= (ONE & self.truths.items[fact]) << (fact & 63)
            registry.words[registry.count * registry.width + word] = bits
        registry.finish_draft(0)
        return registry.register(registry.count, 0)
