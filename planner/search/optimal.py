"""A cheapest plan: admissible searches race, and the one that proves most gets most turns."""

import math
from bisect import bisect_left
from collections.abc import Generator, Iterator

from planner.heuristics import HEURISTICS
from planner.search.astar import blind_search
from planner.search.portfolio import Portfolio
from planner.search.search import Search
from planner.states.mutexes import mutex_work
from planner.states.space import StateSpace

HEAD_START = 10_000_000  # of work for blind search, which needs no preparation
SYMMETRY_WORK = 60_000_000
EVEN_WORK = 40_000_000  # differences that are small beside this say little
# Of the leader's turns, however far behind they are. Pattern databases get better with time.
MIN_SHARES = {"lmcut": 0.03, "scp": 0.15}


class OptimalPortfolio(Portfolio):
    """A racer joins once the work so far is in proportion to its preparation."""

    def schedule(self) -> Iterator[None]:
        self._racers = [_Racer("astar with blind", blind_search(self.space), 0)]
        head_start = HEAD_START + min(mutex_work(self.space.task) / 4, 5 * HEAD_START)
        if (yield from self._race(head_start)):
            return
        from planner.heuristics.scp import MAX_PREPARATION, preparation_work
        from planner.search.symmetries import find_symmetries

        pruned = self.pruned_space(MAX_PREPARATION)
        symmetries = find_symmetries(pruned.task, pruned.budget, SYMMETRY_WORK)
        self._enter("lmcut", pruned.afresh(), symmetries)
        if (preparation := preparation_work(pruned.task)) <= MAX_PREPARATION:
            if (yield from self._race(self._racers[0].work + preparation / 2)):
                return
            self._enter("scp", pruned, symmetries)
        yield from self._race(math.inf)

    def _race(self, work: float) -> Generator[None, None, bool]:
        """Until the racers have done that much work together. Returns whether one finished."""
        budget, racers = self.space.budget, self._racers
        while sum(racer.work for racer in racers) < work:
            racer, before = min(reversed(racers), key=lambda each: each.turns), budget.work
            if self.give_turn(racer.name, racer.search):
                self.plan = self.plan_of(racer.search)
                return True
            racer.record(budget.work - before, racers)
            yield
        return False

    def _enter(self, name: str, space: StateSpace, symmetries: list[dict[int, int]]) -> None:
        # Most small tasks end in the head start, and are spared these imports.
        from planner.search.lazy_astar import LazyAStar
        from planner.search.stubborn_sets import StubbornSets
        from planner.search.symmetries import orbits_of

        orbits = orbits_of(space, symmetries)
        search = LazyAStar(HEURISTICS[name](space, space.task.costs), StubbornSets(space), orbits)
        racer = _Racer(f"astar with {name}", search, MIN_SHARES[name])
        racer.turns = min(other.turns for other in self._racers)
        self._racers.append(racer)


class _Racer:
    """Keeps the work by which a search had proved each bound."""

    def __init__(self, name: str, search: Search, least_share: float) -> None:
        self.name, self.search, self._least_share = name, search, least_share
        self.work = 0
        self.turns = 0.0  # its work, counted higher while it is behind
        self._bounds, self._works = [0], [0]

    def record(self, work: int, racers: list[_Racer]) -> None:
        self.work += work
        if self.search.lower_bound > self._bounds[-1]:
            self._bounds.append(self.search.lower_bound)
            self._works.append(self.work)
        lag = max(self._lag_behind(other) for other in racers)
        if len(racers) > 1:
            self.turns += work / max(lag**-2, self._least_share)

    def _lag_behind(self, other: _Racer) -> float:
        """How many times the other's work it took for their last bound, or will for the next."""
        common = min(self._bounds[-1], other._bounds[-1])
        return max(
            (self._work_for(common) + EVEN_WORK) / (other._work_for(common) + EVEN_WORK),
            (self.work + EVEN_WORK) / (other._work_for(self._bounds[-1] + 1) + EVEN_WORK),
        )

    def _work_for(self, bound: int) -> float:
        place = bisect_left(self._bounds, bound)
        return self._works[place] if place < len(self._works) else math.inf
