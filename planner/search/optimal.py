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
lazy from planner.heuristics import scp
lazy from planner.search.lazy_astar import LazyAStar
lazy from planner.search.stubborn_sets import StubbornSets
lazy from planner.search.symmetries import find_symmetries, orbits_of

# In units of work, of which a million take about a millisecond.
HEAD_START = 10_000_000  # for blind search, which ends small tasks before others are prepared
SYMMETRY_WORK = 60_000_000  # at most, since many tasks have no symmetry to find
EVEN_WORK = 40_000_000  # added to both sides of a comparison, so that early luck counts little
# Of the leader's turns, however far behind they are. Pattern databases get better with time.
MIN_SHARES = frozendict(lmcut=0.03, scp=0.15)


class OptimalPortfolio(Portfolio):
    """Blind A* starts. A* with LM-cut, and then with pattern databases, joins once the work so
    far justifies its preparation.
    """

    def schedule(self) -> Iterator[None]:
        self._racers = [_Racer("astar with blind", blind_search(self.space), 0)]
        head_start = HEAD_START + min(mutex_work(self.space.task) / 4, 5 * HEAD_START)
        if (yield from self._race(head_start)):
            return
        pruned = self.pruned_space(scp.MAX_PREPARATION)
        symmetries = find_symmetries(pruned.task, pruned.budget, SYMMETRY_WORK)
        self._enter("lmcut", pruned.afresh(), symmetries)
        if (preparation := scp.preparation_work(pruned.task)) <= scp.MAX_PREPARATION:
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
        orbits = orbits_of(space, symmetries)
        search = LazyAStar(HEURISTICS[name](space, space.task.costs), StubbornSets(space), orbits)
        racer = _Racer(f"astar with {name}", search, MIN_SHARES[name])
        racer.turns = min(other.turns for other in self._racers)
        self._racers.append(racer)


class _Racer:
    """A member of the portfolio, with the work that it needed to prove each lower bound."""

    def __init__(self, name: str, search: Search, min_share: float) -> None:
        self.name, self.search, self._min_share = name, search, min_share
        self.work = 0
        self.turns = 0.0  # its work, weighted by its lag: the lowest runs next
        self._bounds, self._works = [0], [0]

    def record(self, work: int, racers: list[_Racer]) -> None:
        self.work += work
        if self.search.lower_bound > self._bounds[-1]:
            self._bounds.append(self.search.lower_bound)
            self._works.append(self.work)
        lag = max(self._lag_behind(other) for other in racers)
        if len(racers) > 1:
            self.turns += work / max(lag**-2, self._min_share)

    def _lag_behind(self, other: _Racer) -> float:
        """Its work over the other's, for their last common bound or for its own next one."""
        common = min(self._bounds[-1], other._bounds[-1])
        return max(
            (self._work_for(common) + EVEN_WORK) / (other._work_for(common) + EVEN_WORK),
            (self.work + EVEN_WORK) / (other._work_for(self._bounds[-1] + 1) + EVEN_WORK),
        )

    def _work_for(self, bound: int) -> float:
        place = bisect_left(self._bounds, bound)
        return self._works[place] if place < len(self._works) else math.inf
