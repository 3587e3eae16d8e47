"""Breadth-first search."""

from planner.grounding.ground_task import MAX_COST
from planner.runtime.arrays import grown, zeros
from planner.search.search import Search
from planner.states.space import StateSpace

BLOCK = 16  # states that share one stored parent


class BreadthFirst(Search):
    """Finds a plan with the fewest steps.

    The registry numbers states in order of discovery, so it is the queue. A later state never has
    an earlier parent, so one parent is stored for each block of states, and `parent_of` scans on.
    """

    def __init__(self, space: StateSpace) -> None:
        super().__init__(space)
        self.first_parents = zeros("i", 1024)
        self.cheapest = space.task.cheapest
        self.layer_end = 0
        self.uses_heuristic = False

    def find_goal(self) -> int:
        if self.space.is_goal(0):
            return 0
        while not self.must_pause() and self.expanded < self.space.registry.count:
            state, known = self.expanded, self.space.registry.count
            if state == self.layer_end:
                self.layer_end = known
                self.lower_bound = min(self.lower_bound + self.cheapest, MAX_COST)
            self.space.expand(state)
            self.expanded += 1
            for child in range(known, self.space.registry.count):
                if child % BLOCK == 0:
                    self._remember(child // BLOCK, state)
                if self.space.is_goal(child):
                    return child
        return -1

    def parent_of(self, state: int) -> int:
        parent = self.first_parents[state // BLOCK]
        while self.space.cheapest_operator(parent, state) < 0:
            parent += 1
        return parent

    def _remember(self, block: int, parent: int) -> None:
        if block == len(self.first_parents):
            self.first_parents = grown(self.first_parents, block + 1, self.space.budget)
        self.first_parents[block] = parent
