"""Lazy greedy best-first search with preferred operators, alternating between FF and landmarks.

Richter and Westphal 2010, "The LAMA planner", with the novelty list of Correa and Seipp 2025,
"Alternation-based novelty search".
"""

from array import array

from planner.grounding.ground_task import MAX_COST, GroundTask
from planner.heuristics.ff import FF
from planner.heuristics.landmark_count import LandmarkCount
from planner.runtime.stack import Stack
from planner.runtime.tuple_table import TupleTable
from planner.search.alternation import Alternation
from planner.search.lookahead import Lookahead
from planner.search.novelty import Novelty
from planner.search.orbits import Orbits
from planner.search.paths import CLOSED, Paths
from planner.search.search import Search
from planner.states.space import StateSpace

BY_FF, BY_FF_PREFERRED, BY_LANDMARKS, BY_LANDMARKS_PREFERRED, BY_NOVELTY, BY_TYPE = range(6)


class LazyGreedy(Search):
    """Deferred evaluation: a successor is queued by its parent's estimates, and gets its own
    only when popped. The operators of FF's relaxed plan are preferred, and have extra open lists.

    FF counts a step as 1, plus up to `cost_levels` for its cost. A bold search adds lookahead and
    type-based exploration (Xie and others 2014), and does not boost the preferred lists. With a
    `weight`, the priority is g + weight * h. Unless `bound` is lowered, the search is complete.
    """

    def __init__(
        self,
        space: StateSpace,
        cost_levels: int = 0,
        is_bold: bool = False,
        orbits: Orbits | None = None,
        weight: int = 0,
    ) -> None:
        super().__init__(space)
        budget = space.budget
        self.is_bold = is_bold
        self.orbits = orbits
        self.weight = weight
        self.bound = MAX_COST + 1  # paths must cost less
        self.ff = FF(space, _rounded_costs(space.task, cost_levels))
        self.open_lists = Alternation([False, True, False, True, False, False], budget)
        self.novelty = Novelty(space)
        self.lookahead = Lookahead(self.ff)
        self.types = TupleTable(budget)
        self.type_counts = Stack(budget)
        self.paths = Paths(budget)
        self.depths = Stack(budget, 1)  # in FF's costs
        self.best_ff = self.best_landmarks = MAX_COST
        self.orbit_count = 0
        self.next_state = -1
        if self.ff.estimate(0) >= 0:
            self.landmarks = LandmarkCount(self.ff)
            self.landmarks.follow(0, 0)
            self.next_state = 0

    def find_goal(self) -> int:
        while not self.must_pause():
            state, self.next_state = self.next_state, -1
            if state < 0:
                operator = self.open_lists.pop()
                if operator < 0:
                    break
                state = self._step(self.open_lists.state, operator)
            if self.paths.statuses[state] != CLOSED and self.paths.costs[state] < self.bound:
                self.paths.statuses[state] = CLOSED
                if self.space.is_goal(state):
                    return state
                if self._is_first_of_orbit(state):
                    by_ff = self.ff.estimate(state)
                    if by_ff >= 0:
                        self._expand(state, by_ff)
        return -1

    def parent_of(self, state: int) -> int:
        return self.paths.parents[state]

    def _is_first_of_orbit(self, state: int) -> bool:
        if self.orbits is not None and self.orbits.number(state) < self.orbit_count:
            return False
        self.orbit_count += 1
        return True

    def _step(self, state: int, operator: int) -> int:
        child = self.space.successor(state, operator)
        self.space.meter.spend(50)
        if child == self.depths.count:
            self.paths.make_room(child + 1)
            self.paths.record(child, state, self.paths.costs[state] + self.space.costs[operator])
            self.depths.push(min(self.depths.items[state] + self.ff.costs[operator], 2**30))
            self.landmarks.follow(child, state)
        return child

    def _expand(self, state: int, by_ff: int) -> None:
        self.expanded += 1
        by_landmarks, depth = self.landmarks.count(state), self.depths.items[state]
        if by_ff < self.best_ff or by_landmarks < self.best_landmarks:
            self.best_ff = min(self.best_ff, by_ff)
            self.best_landmarks = min(self.best_landmarks, by_landmarks)
            self.advances += 1
            if not self.is_bold:
                self.open_lists.boost()
        self._add_entry(state)
        if self.weight:
            self.open_lists.push(BY_FF, depth + self.weight * by_ff, by_ff)
            self.open_lists.push(BY_FF_PREFERRED, depth + self.weight * by_ff, by_ff)
        else:
            self.open_lists.push(BY_FF, by_ff, 0)
            self.open_lists.push(BY_FF_PREFERRED, by_ff, 0)
            self.open_lists.push(BY_LANDMARKS, by_landmarks, 0)
            self.open_lists.push(BY_LANDMARKS_PREFERRED, by_landmarks, 0)
            novelty = self.novelty.rate(state, by_landmarks)
            self.open_lists.push(BY_NOVELTY, novelty, (by_landmarks << 32) + depth)
            if self.is_bold:
                self.open_lists.push(BY_TYPE, self._count_type(by_ff, depth), by_ff)
                self.next_state = self._look_ahead(state)

    def _add_entry(self, state: int) -> None:
        count = self.space.find_operators(state)
        operators = self.open_lists.operators
        first = operators.count
        for at in range(count):
            if self.ff.uses(self.space.operators[at]):
                operators.push(self.space.operators[at])
        preferred_end = operators.count
        for at in range(count):
            if not self.ff.uses(self.space.operators[at]):
                operators.push(self.space.operators[at])
        self.open_lists.add_entry(state, first, preferred_end)

    def _count_type(self, estimate: int, depth: int) -> int:
        self.types.push(estimate)
        self.types.push(depth)
        number = self.types.add()
        if number == self.type_counts.count:
            self.type_counts.push(0)
        self.type_counts.items[number] += 1
        return self.type_counts.items[number]

    def _look_ahead(self, state: int) -> int:
        """Where the relaxed plan leads, if that is more than a step away. Otherwise -1."""
        self.lookahead.begin()
        steps = 0
        while not self.space.is_goal(state):
            operator = self.lookahead.next_operator(state)
            if operator < 0:
                return state if steps > 1 else -1
            state = self._step(state, operator)
            steps += 1
        return state


def _rounded_costs(task: GroundTask, cost_levels: int) -> array[int]:
    """From 1 to `cost_levels + 1`. With the true costs, cheap and free steps would be plateaus."""
    if task.has_equal_costs or not cost_levels:
        return array("q", [1]) * len(task.costs)
    return array("q", [1 + round(cost_levels * (cost / task.max_cost)) for cost in task.costs])
