"""Weisfeiler-Leman features: colour refinement on a state's graph."""

from array import array

from planner.runtime.arrays import zeros
from planner.runtime.machine import ALL_BITS, GOLDEN
from planner.runtime.random_numbers import scrambled
from planner.states.space import StateSpace
from rl.models.graph import Graph


class WeisfeilerLeman:
    """In each round, a node's colour becomes a hash of itself and of its neighbours' colours.

    A state's features are how often each colour occurs, over all rounds. A colour is 64 bits, and
    means the same in every task. Each edge is labelled with its argument's position. Neighbours
    count as a set, so a room with forty balls looks like one with four.

    Changing the hash would invalidate stored models.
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
        self.present = zeros("i", graph.arguments.count)  # the fact nodes of the current state
        self.node_count = 0
        self.edge_count = 0
        self.found = zeros("Q", (rounds + 1) * (self.object_count + graph.arguments.count))
        self.received = zeros("Q", 4 * graph.arguments.size + 1)  # a hash set of messages
        self.received_mask = 0

    def find(self, state: int) -> int:
        """Writes every node's colour in every round to `found`, and returns their number."""
        self._first_colours(state)
        self.received_mask = 0
        while self.received_mask + 1 < 2 * self.edge_count:
            self.received_mask = 2 * self.received_mask + 1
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
            if not self.false_colours[self.space.facts[at]]:  # a goal has its node already
                self._add(self.space.facts[at], True)

    def _add(self, fact: int, holds: bool) -> None:
        self.present[self.node_count - self.object_count] = fact
        self.found[self.node_count] = self.true_colours[fact] if holds else self.false_colours[fact]
        self.node_count += 1
        self.edge_count += self.arguments.length(fact)

    def _refine(self, old: int, new: int) -> None:
        """One round, from `found[old:]` to `found[new:]`. Summing ignores the neighbours' order."""
        for slot in range(self.received_mask + 1):
            self.received[slot] = 0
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
                if self._is_new(argument, message):
                    self.found[new + argument] = (self.found[new + argument] + message) & ALL_BITS

    def _is_new(self, receiver: int, message: int) -> bool:
        """Whether the node gets this message for the first time in this round."""
        key = scrambled(message ^ receiver) | 1
        slot = (key >> 1) & self.received_mask
        while self.received[slot] and self.received[slot] != key:
            slot = (slot + 1) & self.received_mask
        is_new = self.received[slot] == 0
        self.received[slot] = key
        return is_new
