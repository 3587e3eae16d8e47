"""Chooses the patterns worth having: those that can use costs which the others leave.

Seipp 2019, "Pattern selection for optimal classical planning with saturated cost partitioning".
"""

from collections.abc import Iterator
from itertools import count
from random import Random

from planner.heuristics.factors import Factors
from planner.heuristics.flaws import Flaws
from planner.heuristics.projection import Projection
from planner.heuristics.projector import Projector
from planner.runtime.budget import Budget
from planner.runtime.cost_queue import CostQueue
from planner.runtime.stack import Stack

type Pattern = tuple[int, ...]

_GROWTH = 0.2  # each half of a round gets this share of all earlier work in addition
_MAX_TOO_LARGE = 3  # variables that did not fit, before a pattern is left as it is
_MAX_TRANSITIONS = 20_000_000  # of all chosen projections
_TRANSITIONS_PER_WORK = 0.02  # of one projection, for the work of its round


class PatternChoice:
    """Works in rounds of growing length. Each starts with the full costs."""

    def __init__(self, factors: Factors, goal: list[int], costs: list[int], budget: Budget) -> None:
        self._factors, self._goal, self._full_costs, self._budget = factors, goal, costs, budget
        self._projector = Projector(factors, budget)
        self._flaws = Flaws(factors, goal, budget)
        self._queue = CostQueue(budget)
        self._chosen: set[Pattern] = set()
        self._transitions = 0
        self._neighbours: dict[int, list[int]] = {}
        self._random = Random(0)

    def rounds(self, first_work: int) -> Iterator[list[Projection]]:
        """Each round's new projections."""
        spent = 0
        for number in count():
            work, before = first_work + int(_GROWTH * spent), self._budget.work
            self._budget.spend(first_work // 50)  # so that empty rounds are not free
            found = self._systematic_round(work)
            if number:
                found += self._cegar_round(work, shares_costs=number % 2 == 0)
            spent += self._budget.work - before
            yield found
            if self._transitions > _MAX_TRANSITIONS:
                return

    def _systematic_round(self, work: int) -> list[Projection]:
        costs, end = Stack(self._budget, 0, self._full_costs), self._budget.work + work
        found = []
        for pattern in self._interesting_patterns():
            if pattern not in self._chosen:
                projection = self._projector.project(pattern, int(work * _TRANSITIONS_PER_WORK))
                if projection is not None and projection.find_distances(costs, self._queue, -1):
                    projection.subtract_from(costs)
                    found.append(self._choose(projection))
            if self._budget.work > end and len(pattern) > 1:
                break
        return found

    def _cegar_round(self, work: int, shares_costs: bool) -> list[Projection]:
        """CEGAR: grows a pattern from each goal, by the variables on which its plans fail."""
        costs, end = Stack(self._budget, 0, self._full_costs), self._budget.work + work
        found = []
        for goal in self._random.sample(self._goal, len(self._goal)):
            projection = self._refined((goal,), costs, int(work * _TRANSITIONS_PER_WORK))
            if projection is not None and projection.find_distances(costs, self._queue, -1):
                if shares_costs:
                    projection.subtract_from(costs)
                if projection.pattern not in self._chosen:
                    found.append(self._choose(projection))
            if self._budget.work > end:
                break
        return found

    def _refined(self, pattern: Pattern, costs: Stack, max_transitions: int) -> Projection | None:
        projection = self._projector.project(pattern, max_transitions)
        ignored: set[int] = set()
        while projection is not None and len(ignored) < _MAX_TOO_LARGE:
            projection.find_distances(costs, self._queue, -1)
            flaws = self._flaws.find(projection, costs, ignored)
            if not flaws:
                break
            variable = self._random.choice(flaws)
            larger = self._projector.project(
                tuple(sorted((*projection.pattern, variable))), max_transitions
            )
            if larger is None:
                ignored.add(variable)
            else:
                projection = larger
        return projection

    def _choose(self, projection: Projection) -> Projection:
        self._chosen.add(projection.pattern)
        self._transitions += len(projection.sources) + projection.size
        return projection

    def _interesting_patterns(self) -> Iterator[Pattern]:
        """Smallest first: those that are causally connected, and whose variables affect a goal."""
        patterns: list[Pattern] = [(variable,) for variable in self._goal]
        yield from patterns
        while patterns:
            larger: dict[Pattern, None] = {}
            self._random.shuffle(patterns)
            for pattern in patterns:
                for variable in sorted(
                    {new for old in pattern for new in self._causal_neighbours(old)}
                ):
                    candidate = tuple(sorted({*pattern, variable}))
                    self._budget.spend(500)
                    if len(candidate) > len(pattern) and candidate not in larger:
                        larger[candidate] = None
                        yield candidate
            patterns = list(larger)

    def _causal_neighbours(self, variable: int) -> list[int]:
        """The variables that its operators need or change, and the goals that it affects."""
        if variable not in self._neighbours:
            self._neighbours[variable] = self._factors.neighbours(variable, self._goal)
        return self._neighbours[variable]
