"""The states of a whole task with the steps between them, as far as they have been explored."""

from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.states.space import StateSpace


class StateGraph:
    """States are numbered breadth first, and the first `successors.count` are expanded.

    Row `s` of `successors` and of `operators` has the edges from state `s`. With chance, each
    outcome is an edge. Nothing else may add states to the space while it is being explored.
    """

    def __init__(self, space: StateSpace, ends_at_goals: bool = True) -> None:
        self.space = space
        self.meter = space.budget
        self.ends_at_goals = ends_at_goals
        self.successors = Rows(space.budget)
        self.operators = Rows(space.budget)
        self.is_goal = Stack(space.budget)
        self.parents = Stack(space.budget)
        self.arrivals = Stack(space.budget)  # the operator from the parent
        self.first_goal = -1
        self._add_state(-1, -1)

    @property
    def state_count(self) -> int:
        return self.is_goal.count

    @property
    def is_complete(self) -> bool:
        return self.successors.count == self.is_goal.count

    def explore(self, state_limit: int) -> None:
        """Goes on until that many states are expanded, or all."""
        while self.successors.count < min(self.is_goal.count, state_limit):
            state = self.successors.count
            if not (self.ends_at_goals and self.is_goal.items[state]):
                self._expand(state)
            self.operators.end_row()
            self.successors.end_row()

    def way_to(self, state: int) -> list[int]:
        """The operators of a way with the fewest steps."""
        way = []
        while state > 0:
            way.append(self.arrivals.items[state])
            state = self.parents.items[state]
        way.reverse()
        return way

    def first_uses(self) -> list[int]:
        """For each ground operator, the first expanded state in which it applies, or -1."""
        states = Stack(self.space.budget, members=[-1] * len(self.space.task.costs))
        for state in range(self.operators.count - 1, -1, -1):
            for at in range(self.operators.starts[state], self.operators.starts[state + 1]):
                states.items[self.operators.items[at]] = state
        return states.to_list()

    def may_arrive(self) -> Stack:
        """0 for each state that is proved a dead end: it leads to no goal, and nowhere unknown."""
        predecessors = self.successors.inverted(self.is_goal.count)
        marks = Stack(self.space.budget, self.is_goal.count)
        queue = Stack(self.space.budget)
        for state in range(self.is_goal.count):
            if self.is_goal.items[state] or state >= self.successors.count:
                marks.items[state] = 1
                queue.push(state)
        while queue.count:
            state = queue.pop()
            for at in range(predecessors.starts[state], predecessors.starts[state + 1]):
                if not marks.items[predecessors.items[at]]:
                    marks.items[predecessors.items[at]] = 1
                    queue.push(predecessors.items[at])
        return marks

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
            self.successors.push(self.space.successors[at])
            self.operators.push(self.space.operators[at])

    def _add_state(self, parent: int, operator: int) -> None:
        state = self.is_goal.count
        self.parents.push(parent)
        self.arrivals.push(operator)
        self.is_goal.push(self.space.is_goal(state))
        if self.is_goal.items[state] and self.first_goal < 0:
            self.first_goal = state
