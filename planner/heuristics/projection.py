"""A pattern database (Edelkamp 2001): the task projected onto a few variables, its pattern."""

from array import array

from planner.runtime.budget import Budget
from planner.runtime.cost_queue import CostQueue
from planner.runtime.stack import Stack

INFINITE = 2**30  # of distances and costs; finite ones stop just below


class Projection:
    """An abstract state is the pattern's values as digits, the first variable's lowest.

    Operators with the same transitions share a label. The transitions into state `s` are entries
    `starts[s]` to `starts[s + 1]` of `sources` and `labels`. `Projector` fills all this in.
    """

    def __init__(self, pattern: tuple[int, ...], size: int, budget: Budget) -> None:
        self.pattern = pattern
        self.size = size
        self.meter = budget
        self.variables = array("i", pattern)
        self.multipliers = array("i", pattern)
        self.starts = array("i", [0]) * (size + 1)
        self.distances = array("i", [0]) * size
        self.goals = self.sources = self.labels = self.label_costs = array("i")
        self.operators = self.operator_labels = array("i")  # those that change the pattern

    def rank(self, values: Stack) -> int:
        rank = 0
        for at in range(len(self.variables)):
            rank += self.multipliers[at] * values.items[self.variables[at]]
        return rank

    def find_distances(self, costs: Stack, queue: CostQueue, farthest: int) -> int:
        """Fills `distances` to the goal, and returns the highest finite one.

        Unless `farthest` is -1, it stops at that state, and caps all distances at that state's.
        """
        self._set_label_costs(costs)
        queue.clear()
        for state in range(self.size):
            self.distances[state] = INFINITE
        for at in range(len(self.goals)):
            self.distances[self.goals[at]] = 0
            queue.push(0, self.goals[at])
        highest = 0
        work = 30 + self.size + len(self.operators)
        while True:
            state = queue.pop()
            if state < 0:
                break
            if queue.cost == self.distances[state]:
                highest = queue.cost
                if state == farthest:
                    for other in range(self.size):
                        self.distances[other] = min(self.distances[other], highest)
                    break
                self._relax_into(state, highest, queue)
                work += 6 + self.starts[state + 1] - self.starts[state]
        self.meter.spend(work)
        return highest

    def plan_from(self, state: int) -> list[int]:
        """The labels of a cheapest plan with the fewest steps, by the last distances."""
        next_states, entries = array("i", [-1]) * self.size, array("i", [-1]) * self.size
        return self._trace(state, next_states, entries, Stack(self.meter))

    def _trace(
        self, start: int, next_states: array[int], entries: array[int], queue: Stack
    ) -> list[int]:
        for at in range(len(self.goals)):
            next_states[self.goals[at]] = 0
            queue.push(self.goals[at])
        done = 0
        while done < queue.count and next_states[start] < 0:
            state = queue.items[done]
            for at in range(self.starts[state], self.starts[state + 1]):
                source, cost = self.sources[at], self.label_costs[self.labels[at]]
                if (
                    next_states[source] < 0
                    and self.distances[source] == self.distances[state] + cost
                ):
                    next_states[source], entries[source] = state, at
                    queue.push(source)
            done += 1
        self.meter.spend(5000 + len(self.sources))
        labels = []
        while entries[start] >= 0:
            labels.append(self.labels[entries[start]])
            start = next_states[start]
        return labels

    def saturate(self) -> None:
        """Leaves in `label_costs` the least costs that keep all distances. Some are negative."""
        for label in range(len(self.label_costs)):
            self.label_costs[label] = -INFINITE
        for state in range(self.size):
            distance = self.distances[state]
            if distance < INFINITE:
                for at in range(self.starts[state], self.starts[state + 1]):
                    before = self.distances[self.sources[at]]
                    if before < INFINITE and before - distance > self.label_costs[self.labels[at]]:
                        self.label_costs[self.labels[at]] = before - distance
        self.meter.spend(20 + self.size + len(self.sources))

    def subtract_from(self, costs: Stack) -> None:
        """Subtracts the saturated costs, which leaves the rest for other projections."""
        self.saturate()
        for at in range(len(self.operators)):
            operator = self.operators[at]
            rest = costs.items[operator] - self.label_costs[self.operator_labels[at]]
            costs.items[operator] = min(rest, INFINITE - 1)
        self.meter.spend(len(self.operators))

    def _set_label_costs(self, costs: Stack) -> None:
        for label in range(len(self.label_costs)):
            self.label_costs[label] = INFINITE - 1
        for at in range(len(self.operators)):
            label = self.operator_labels[at]
            self.label_costs[label] = min(self.label_costs[label], costs.items[self.operators[at]])

    def _relax_into(self, state: int, distance: int, queue: CostQueue) -> None:
        for at in range(self.starts[state], self.starts[state + 1]):
            through = min(distance + self.label_costs[self.labels[at]], INFINITE - 1)
            if through < self.distances[self.sources[at]]:
                self.distances[self.sources[at]] = through
                queue.push(through, self.sources[at])
