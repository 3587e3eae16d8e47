"""Weisfeiler-Leman colour refinement of a state's graph."""

from array import array

from planner.runtime.arrays import zeros
from planner.runtime.machine import ALL_BITS, GOLDEN
from planner.runtime.random_numbers import scrambled
from planner.states.space import StateSpace
from rl.models.graph import Graph


class Colours:
    """In each round, a node's colour becomes a hash of itself and of its neighbours' colours.

    A colour is 64 bits, and means the same in every task. Neighbours come with the argument's
    place, and count as a set: a room with forty balls looks like one with four. A state's
    features are how often each colour occurs, over all rounds. Stored models depend on the hash.
    """

    def __init__(self, graph: Graph, space: StateSpace, rounds: int) -> None:
        self.space = space
        self.meter = space.budget
        self.rounds = rounds
        self.object_colours = array("Q", [*graph.object_colours, 0])  # never empty
        self.object_count = len(graph.object_colours)
        self.true_colours = graph.true_colours + array("Q", [0])
        self.false_colours = graph.false_colours + array("Q", [0])
        self.arguments = graph.arguments
        self.always_present = graph.always_present
        self.changing_count = len(space.task.facts)
        self.present = zeros("i", graph.arguments.count)  # the fact nodes of the state at hand
        self.node_count = 0
        self.edge_count = 0
        self.found = zeros("Q", (rounds + 1) * (self.object_count + graph.arguments.count))
        self.heard = zeros("Q", 4 * graph.arguments.size + 1)  # a hash set, within a round
        self.heard_mask = 0

    def find(self, state: int) -> int:
        """Leaves each node's colour of each round in `found`, and returns how many those are."""
        self._first_colours(state)
        self.heard_mask = 0
        while self.heard_mask + 1 < 2 * self.edge_count:
            self.heard_mask = 2 * self.heard_mask + 1
        for done in range(self.rounds):
            self._refine(done * self.node_count, (done + 1) * self.node_count)
        self.meter.spend(10 * (self.rounds + 1) * (1 + self.node_count + self.edge_count))
        return (self.rounds + 1) * self.node_count

    def _first_colours(self, state: int) -> None:
        for node in range(self.object_count):
            self.found[node] = self.object_colours[node]
        self.node_count, self.edge_count = self.object_count, 0
        self.space.view.look_at(state)
        for at in range(self.always_present.count):
            fact = self.always_present.items[at]
            self._add(fact, fact >= self.changing_count or self.space.view.holds(fact))
        for at in range(self.space.find_facts(state)):
            if not self.false_colours[self.space.facts[at]]:  # or it is a goal, and has its node
                self._add(self.space.facts[at], True)

    def _add(self, fact: int, holds: bool) -> None:
        self.present[self.node_count - self.object_count] = fact
        self.found[self.node_count] = self.true_colours[fact] if holds else self.false_colours[fact]
        self.node_count += 1
        self.edge_count += self.arguments.length(fact)

    def _refine(self, old: int, new: int) -> None:
        """The two are where the rounds start in `found`. Sums make the order of no account."""
        for slot in range(self.heard_mask + 1):
            self.heard[slot] = 0
        for node in range(self.node_count):
            self.found[new + node] = scrambled(self.found[old + node])
        for node in range(self.object_count, self.node_count):
            fact = self.present[node - self.object_count]
            place = 0
            for at in range(self.arguments.starts[fact], self.arguments.starts[fact + 1]):
                argument = self.arguments.items[at]
                place = (place + GOLDEN) & ALL_BITS
                message = scrambled(self.found[old + argument] ^ place)
                self.found[new + node] = (self.found[new + node] + message) & ALL_BITS
                message = scrambled(self.found[old + node] ^ place)
                if self._is_news(argument, message):
                    self.found[new + argument] = (self.found[new + argument] + message) & ALL_BITS

    def _is_news(self, listener: int, message: int) -> bool:
        key = scrambled(message ^ listener) | 1
        slot = (key >> 1) & self.heard_mask
        while self.heard[slot] and self.heard[slot] != key:
            slot = (slot + 1) & self.heard_mask
        is_news = self.heard[slot] == 0
        self.heard[slot] = key
        return is_news
