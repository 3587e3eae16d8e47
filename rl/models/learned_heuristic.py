"""A model as a heuristic for the states of one task."""

from array import array

from planner.heuristics.heuristic import Heuristic
from planner.runtime.arrays import zeros
from planner.states.space import StateSpace
from rl.models.graph import Graph
from rl.models.model import Model
from rl.models.weisfeiler_leman import WeisfeilerLeman

TICKS_PER_STEP = 4096  # a search compares integers, so estimates are scaled before rounding
MIDDLE = 2.0**50  # added to every estimate, since a model may predict less than 0


class LearnedHeuristic(Heuristic):
    """The network's output on a state's Weisfeiler-Leman features, ignoring unknown colours."""

    admissible = False

    def __init__(self, model: Model, graph: Graph, space: StateSpace) -> None:
        task = space.task
        super().__init__(space, task.costs)
        self.colours = WeisfeilerLeman(graph, space, model.rounds)
        self.known = array("Q", [*model.colours.tolist(), 0])  # never empty
        self.weights = array("d", model.weights.tobytes() + bytes(8))
        self.biases = array("d", model.biases.tolist())
        self.outputs = array("d", [1.0, *model.outputs.tolist()])
        self.sums = zeros("d", len(model.biases))
        cheapest = min(filter(None, task.costs), default=1)
        self.ticks = TICKS_PER_STEP / float(cheapest * task.cost_unit)
        self.slots = zeros("i", 4 << len(model.colours).bit_length())  # hash table: row + 1
        for row in range(len(model.colours)):
            self.slots[self._slot(self.known[row])] = row + 1

    def value(self, state: int) -> float:
        """The cost to the goal that the model predicts."""
        width = len(self.biases)
        for unit in range(width):
            self.sums[unit] = self.biases[unit]
        count = self.colours.find(state)
        for at in range(count):
            row = self.slots[self._slot(self.colours.found[at])] - 1
            if row >= 0:
                for unit in range(width):
                    self.sums[unit] += self.weights[row * width + unit]
        self.colours.meter.spend(count * (4 + width))
        value = self.sums[0]
        for unit in range(1, width):
            value += self.outputs[unit] * max(self.sums[unit], 0.0)
        return value

    def rows(self, state: int) -> list[int]:
        """The places of the state's colours among the model's, with repeats."""
        count = self.colours.find(state)
        rows = [self.slots[self._slot(self.colours.found[at])] - 1 for at in range(count)]
        return [row for row in rows if row >= 0]

    def estimate(self, state: int) -> int:
        """Not a cost: it only orders states as `value` does, with goal states first."""
        if self.space.is_goal(state):
            return 0
        ticks = int(max(1.0, min(MIDDLE + self.ticks * self.value(state) + 0.5, 2 * MIDDLE)))
        return ticks

    def _slot(self, colour: int) -> int:
        mask = len(self.slots) - 1
        slot = (colour >> 1) & mask
        while self.slots[slot] and self.known[self.slots[slot] - 1] != colour:
            slot = (slot + 1) & mask
        return slot
