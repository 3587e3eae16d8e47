"""States from which no steps lead to the goal."""

from functools import cached_property

from planner.heuristics import HEURISTICS
from planner.heuristics.heuristic import Heuristic
from planner.mdp.state_graph import StateGraph


class DeadEnds:
    """All dead ends of a complete graph. Of a partial one, those that it or h-max proves."""

    def __init__(self, graph: StateGraph) -> None:
        self._graph = graph
        self.may_arrive = graph.may_arrive().to_list()

    def __contains__(self, state: int) -> bool:
        """`state` is any state of the graph's space."""
        if state < len(self.may_arrive) and not self.may_arrive[state]:
            return True
        return not self._graph.is_complete and self._heuristic.estimate(state) < 0

    @cached_property
    def _heuristic(self) -> Heuristic:
        space = self._graph.space
        return HEURISTICS["hmax"](space, space.task.costs)
