"""A* that puts off a heuristic's hard work until a state is due (Tolpin and others 2013).

It can also prune by stubborn sets, and by symmetries (Domshlak, Katz and Shleyfman 2012).
"""

from planner.heuristics.heuristic import Heuristic
from planner.runtime.arrays import grown, zeros
from planner.runtime.bucket_queue import BucketQueue
from planner.runtime.stack import Stack
from planner.search.orbits import Orbits
from planner.search.paths import CLOSED, DEAD_END, NEW, OPEN, PUT_BACK, Paths
from planner.search.search import Search
from planner.search.stubborn_sets import StubbornSets

TRIAL_ORBITS = 5000
MIN_PRUNED = 0.05  # of the states by then, or symmetries are dropped


class LazyAStar(Search):
    """A state is queued on a glance, and reconsidered when it comes up.

    Of the states that are symmetric, only the one with the cheapest path is expanded.
    """

    def __init__(
        self,
        heuristic: Heuristic,
        stubborn_sets: StubbornSets | None = None,
        orbits: Orbits | None = None,
    ) -> None:
        super().__init__(heuristic.space)
        self.heuristic = heuristic
        self.stubborn_sets = stubborn_sets
        self.orbits = orbits
        self.leaders = Stack(self.space.budget)  # of each orbit
        self.pruned = 0
        self.open_list = BucketQueue(self.space.budget)
        self.paths = Paths(self.space.budget)
        self.estimates = zeros("q", 1024)
        self._queue(0, 0, OPEN)

    def find_goal(self) -> int:
        while not self.must_pause() and self.open_list.bucket_count:
            state = self.open_list.pop()
            self.space.meter.spend(30)
            known = self.estimates[state]
            if (
                self.paths.statuses[state] < OPEN
                or self.open_list.popped_key != self.paths.costs[state] + known
            ):
                continue  # it was queued again
            self.lower_bound = max(self.lower_bound, self.open_list.popped_key)
            if self.space.is_goal(state):
                return state
            if self.paths.statuses[state] == OPEN and not self._leads_its_orbit(state):
                self.paths.statuses[state] = CLOSED
                continue
            estimate = self.heuristic.reconsider(state, known)
            if estimate == known:
                self._expand(state)
            else:
                self._queue(state, estimate, PUT_BACK)
        return -1

    def parent_of(self, state: int) -> int:
        return self.paths.parents[state]

    def _expand(self, state: int) -> None:
        self.paths.statuses[state] = CLOSED
        self.expanded += 1
        count = self.space.find_operators(state)
        if self.stubborn_sets is not None:
            count = self.stubborn_sets.prune(state, count)
        self.space.apply_operators(state, count)
        self.paths.make_room(self.space.registry.count)
        if self.space.registry.count > len(self.estimates):
            self.estimates = grown(self.estimates, self.space.registry.count, self.space.budget)
        for at in range(count):
            child, operator = self.space.successors[at], self.space.operators[at]
            path_cost = self.paths.costs[state] + self.space.costs[operator]
            status = self.paths.statuses[child]
            if status == NEW or (status != DEAD_END and path_cost < self.paths.costs[child]):
                self._arrive(child, state, operator, path_cost)

    def _arrive(self, state: int, parent: int, operator: int, path_cost: int) -> None:
        self.paths.record(state, parent, path_cost)
        estimate = self.heuristic.glance(state, parent, operator)
        if estimate >= 0:
            inherited = self.estimates[parent] - self.space.costs[operator]
            estimate = max(estimate, inherited, self.estimates[state])
        self._queue(state, estimate, OPEN)

    def _queue(self, state: int, estimate: int, status: int) -> int:
        if estimate < 0:
            self.paths.statuses[state] = DEAD_END
            return 0
        self.paths.statuses[state] = status
        self.estimates[state] = estimate
        self.space.meter.spend(20)
        return self.open_list.push(self.paths.costs[state] + estimate, estimate, state)

    def _leads_its_orbit(self, state: int) -> bool:
        if self.orbits is None:
            return True
        orbit = self.orbits.number(state)
        if orbit == self.leaders.count:
            self.leaders.push(state)
            if orbit == TRIAL_ORBITS and self.pruned < MIN_PRUNED * TRIAL_ORBITS:
                self.orbits = None
        leader = self.leaders.items[orbit]
        if leader == state:
            return True
        self.pruned += 1
        if (
            self.paths.statuses[leader] == DEAD_END
            or self.paths.costs[leader] <= self.paths.costs[state]
        ):
            return False
        self.paths.statuses[leader] = CLOSED
        self.leaders.items[orbit] = state
        return True
