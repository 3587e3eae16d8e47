"""Three extensions of `AStar`, each of which keeps its plans optimal.

- Lazy evaluation (Tolpin and others 2013): a state is queued by a cheap estimate, and gets the
  full one only when it is popped.
- Stubborn sets: of steps whose order does not matter, only some orders are tried.
- Symmetries (Domshlak, Katz and Shleyfman 2012): of symmetric states, only one is expanded.
"""

from planner.heuristics.heuristic import Heuristic
from planner.runtime.arrays import grown, zeros
from planner.runtime.stack import Stack
from planner.search.astar import AStar
from planner.search.orbits import Orbits
from planner.search.paths import CLOSED, DEAD_END, OPEN, REQUEUED
from planner.search.stubborn_sets import StubbornSets

TRIAL_ORBITS = 5000  # after so many, symmetries are switched off unless they have paid
MIN_PRUNED = 0.05  # states for each orbit, for them to have paid


class LazyAStar(AStar):
    def __init__(
        self,
        heuristic: Heuristic,
        stubborn_sets: StubbornSets | None = None,
        orbits: Orbits | None = None,
    ) -> None:
        super().__init__(heuristic)
        self.stubborn_sets = stubborn_sets
        self.orbits = orbits
        self.representatives = Stack(self.space.budget)  # of each orbit: its state with least g
        self.pruned = 0
        self.estimates = zeros("q", 1024)  # each state's highest h so far
        self.push(0, 0)

    def reach(self, state: int, parent: int, operator: int, g: int) -> None:
        if state >= len(self.estimates):
            self.estimates = grown(self.estimates, state + 1, self.space.budget)
        self.paths.record(state, parent, g)
        h = self.heuristic.cheap_estimate(state, parent, operator)
        if h >= 0:
            pathmax = self.estimates[parent] - self.space.costs[operator]
            h = max(h, pathmax, self.estimates[state])
        self.push(state, h)

    def push(self, state: int, h: int) -> None:
        if h >= 0:
            self.estimates[state] = h
            self.space.meter.spend(20)
        AStar.push(self, state, h)

    def is_outdated(self, state: int) -> bool:
        """Here h can rise too, so an entry counts only if it has the state's current f."""
        self.space.meter.spend(30)
        f = self.paths.costs[state] + self.estimates[state]
        return self.paths.statuses[state] < OPEN or self.open_list.popped_key != f

    def should_expand(self, state: int) -> bool:
        """Not if a symmetric state stands for it, nor yet if the full estimate raises its f."""
        if self.paths.statuses[state] == OPEN and not self._represents_its_orbit(state):
            self.paths.statuses[state] = CLOSED
            return False
        h = self.heuristic.full_estimate(state, self.estimates[state])
        if h == self.estimates[state]:
            return True
        self.push(state, h)
        if h >= 0:
            self.paths.statuses[state] = REQUEUED
        return False

    def generate_successors(self, state: int) -> int:
        count = self.space.find_operators(state)
        if self.stubborn_sets is not None:
            count = self.stubborn_sets.prune(state, count)
        return self.space.apply_operators(state, count)

    def _represents_its_orbit(self, state: int) -> bool:
        """An orbit is a set of symmetric states. The one with the cheapest path stands for all."""
        if self.orbits is None:
            return True
        orbit = self.orbits.number(state)
        if orbit == self.representatives.count:
            self.representatives.push(state)
            if orbit == TRIAL_ORBITS and self.pruned < MIN_PRUNED * TRIAL_ORBITS:
                self.orbits = None
        other = self.representatives.items[orbit]
        if other == state:
            return True
        self.pruned += 1
        is_dead_end = self.paths.statuses[other] == DEAD_END
        if is_dead_end or self.paths.costs[other] <= self.paths.costs[state]:
            return False
        self.paths.statuses[other] = CLOSED
        self.representatives.items[orbit] = state
        return True
