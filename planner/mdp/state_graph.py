"""The state graph of a whole task, explored breadth first as far as a limit allows."""

from planner.mdp.dijkstra import Dijkstra
from planner.mdp.graph import Graph
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.states.space import StateSpace


class StateGraph(Graph):
    """The first `expanded_count` states have their edges.

    Nothing else may add states to the space while it is being explored.
    """

    def __init__(self, space: StateSpace, ends_at_goals: bool = True) -> None:
        super().__init__(space.budget)
        self.space = space
        self.meter = space.budget
        self.ends_at_goals = ends_at_goals
        self.expanded_count = 0
        self.parents = Stack(space.budget)
        self.arrivals = Stack(space.budget)  # the operator from the parent
        self.first_goal = -1
        self._add_state(-1, -1)

    @property
    def is_complete(self) -> bool:
        return self.expanded_count == self.is_goal.count

    def explore(self, state_limit: int) -> None:
        """Goes on until that many states are expanded, or all."""
        while self.expanded_count < min(self.is_goal.count, state_limit):
            if not (self.ends_at_goals and self.is_goal.items[self.expanded_count]):
                self._expand(self.expanded_count)
            self.expanded_count += 1

    def way_to(self, state: int) -> list[int]:
        """The operators of a shortest path from the start."""
        way = []
        while state > 0:
            way.append(self.arrivals.items[state])
            state = self.parents.items[state]
        way.reverse()
        return way

    def first_uses(self) -> list[int]:
        """For each ground operator, the first expanded state in which it applies, or -1."""
        states = Stack(self.space.budget, members=[-1] * len(self.space.task.costs))
        for edge in range(self.edge_count - 1, -1, -1):
            states.items[self.operators[edge]] = self.sources[edge]
        return states.to_list()

    def may_arrive(self) -> Stack:
        """0 for each proven dead end: a state that leads neither to a goal nor to the frontier."""
        flags = Stack(self.budget, self.is_goal.count)
        for state in range(flags.count):
            flags.items[state] = self.is_goal.items[state] or state >= self.expanded_count
        steps = Dijkstra(self, goals=flags).values
        for state in range(flags.count):
            flags.items[state] = steps[state] >= 0
        return flags

    def truth_patterns(self, conditions: Rows) -> dict[bytes, int]:
        """Which of the conditions hold together, each pattern with the first state that has it.

        A condition is a row of literals, `2 * fact + negated`.
        """
        patterns: dict[bytes, int] = {}
        flags = bytearray(conditions.count)
        for state in range(self.is_goal.count):
            self.meter.spend(20 + 2 * conditions.size)
            self.space.view.look_at(state)
            for row in range(conditions.count):
                flags[row] = self._all_hold(conditions, row)
            patterns.setdefault(bytes(flags), state)
        return patterns

    def _all_hold(self, conditions: Rows, row: int) -> bool:
        for at in range(conditions.starts[row], conditions.starts[row + 1]):
            if self.space.view.holds(conditions.items[at] >> 1) == conditions.items[at] & 1:
                return False
        return True

    def _expand(self, state: int) -> None:
        for at in range(self.space.expand(state)):
            if self.space.successors[at] == self.is_goal.count:
                self._add_state(state, self.space.operators[at])
            self.add_edge(state, self.space.operators[at], self.space.successors[at])

    def _add_state(self, parent: int, operator: int) -> None:
        state = self.is_goal.count
        self.parents.push(parent)
        self.arrivals.push(operator)
        self.is_goal.push(self.space.is_goal(state))
        if self.is_goal.items[state] and self.first_goal < 0:
            self.first_goal = state
