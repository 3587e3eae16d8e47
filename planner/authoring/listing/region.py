"""The states that A* has expanded when it goes on past its goals."""

import math

from planner.heuristics.heuristic import Heuristic
from planner.mdp.dijkstra import Dijkstra
from planner.mdp.graph import Graph
from planner.search.lazy_astar import LazyAStar
from planner.search.paths import CLOSED


class Region(LazyAStar):
    """Every plan that costs less than `horizon` lies within it."""

    def __init__(self, heuristic: Heuristic) -> None:
        super().__init__(heuristic)
        self.has_goal = False

    @property
    def horizon(self) -> float:
        return self.open_list.first_key() if self.open_list.bucket_count else math.inf

    def explore(self, work: int) -> None:
        """Searches for that much work, but pauses at the first goal: one plan may be enough."""
        self.pause_at = self.space.meter.work + work
        while self.find_goal() >= 0:
            if not self.has_goal:
                self.has_goal = True
                break

    def edges(self, state: int) -> list[tuple[int, int]]:
        """Of an expanded state: each operator, and where it leads."""
        space = self.space
        return [(space.operators[at], space.successors[at]) for at in range(space.expand(state))]

    def distances(self) -> memoryview[int]:
        """Each state's least cost to a goal within the region, or -1."""
        space = self.space
        graph = Graph(space.budget)
        for state in range(space.registry.count):
            is_expanded = self.paths.statuses[state] == CLOSED
            graph.is_goal.push(not is_expanded and space.is_goal(state))
            for at in range(space.expand(state) if is_expanded else 0):
                graph.add_edge(state, space.operators[at], space.successors[at])
        return Dijkstra(graph, space.task.costs).values
