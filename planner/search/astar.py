"""A* (Hart, Nilsson and Raphael 1968). Every A* of the planner runs this loop.

`LazyAStar` extends it for `--optimal`, with lazy evaluation, stubborn sets and symmetries.
`BestFirst` changes its priority, for weighted A* and greedy search.
"""

from planner.heuristics.blind import Blind
from planner.heuristics.heuristic import Heuristic
from planner.runtime.bucket_queue import BucketQueue
from planner.search.breadth_first import BreadthFirst
from planner.search.paths import CLOSED, DEAD_END, NEW, OPEN, Paths
from planner.search.search import Search
from planner.states.space import StateSpace


class AStar(Search):
    """Expands the open state with the lowest f = g + h, and among those the lowest h.

    g is the cost of the cheapest known path to the state, and h estimates the rest. If h is
    admissible, no plan costs less than the lowest open f, so the first goal popped is optimal.
    """

    def __init__(self, heuristic: Heuristic) -> None:
        super().__init__(heuristic.space)
        self.heuristic = heuristic
        self.uses_heuristic = type(heuristic) not in (Heuristic, Blind)
        self.proves_bound = heuristic.admissible
        self.open_list = BucketQueue(self.space.budget)
        self.paths = Paths(self.space.budget)  # each state's status, parent and g

    def find_goal(self) -> int:
        if self.paths.statuses[0] == NEW:
            self.push(0, self.heuristic.estimate(0))
        while not self.must_pause() and self.open_list.bucket_count:
            state = self.open_list.pop()
            if self.is_outdated(state):
                continue
            if self.proves_bound:
                self.lower_bound = max(self.lower_bound, self.open_list.popped_key)
            if self.space.is_goal(state):
                return state
            if self.should_expand(state):
                self._expand(state)
        return -1

    def _expand(self, state: int) -> None:
        self.paths.statuses[state] = CLOSED
        count = self.generate_successors(state)
        self.expanded += 1
        self.paths.make_room(self.space.registry.count)
        for at in range(count):
            child, operator = self.space.successors[at], self.space.operators[at]
            g = self.paths.costs[state] + self.space.costs[operator]
            status = self.paths.statuses[child]
            if status == NEW or (status != DEAD_END and g < self.paths.costs[child]):
                self.reach(child, state, operator, g)

    def parent_of(self, state: int) -> int:
        return self.paths.parents[state]

    # The variants of A* override the methods from here on.

    def reach(self, state: int, parent: int, operator: int, g: int) -> None:
        """Opens a state on its first path, or again on a cheaper one, even if it was closed."""
        self.paths.record(state, parent, g)
        self.push(state, self.heuristic.estimate(state))

    def push(self, state: int, h: int) -> None:
        if h < 0:
            self.paths.statuses[state] = DEAD_END
        else:
            self.paths.statuses[state] = OPEN
            self.open_list.push(self.priority(self.paths.costs[state], h), h, state)

    def priority(self, g: int, h: int) -> int:
        return g + h

    def is_outdated(self, state: int) -> bool:
        """Whether to skip the popped entry. A cheaper path adds an entry, and leaves the old."""
        return self.paths.statuses[state] == CLOSED

    def should_expand(self, state: int) -> bool:
        return True

    def generate_successors(self, state: int) -> int:
        return self.space.expand(state)


def blind_search(space: StateSpace, kind: type[Heuristic] = Blind) -> Search:
    """With equal costs, blind A* expands in breadth-first order, which needs no open list."""
    task = space.task
    return BreadthFirst(space) if task.has_equal_costs else AStar(kind(space, task.costs))
