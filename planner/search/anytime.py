"""Ever cheaper plans, until one is proved cheapest."""

from collections.abc import Callable, Iterator

from planner.search.fast import FastPortfolio
from planner.search.lazy_greedy import LazyGreedy
from planner.search.optimal import OptimalPortfolio
from planner.search.portfolio import TURN, Portfolio
from planner.search.search import Search
from planner.search.shortening import shortened
from planner.states.space import StateSpace

WEIGHTS = (0, 5, 3, 2, 1)  # of h in each restart, as in LAMA; 0 stands for greedy search
COST_LEVELS = 20  # more than in the fast portfolio, since here the cost matters
FIRST_WORK = 20_000_000  # of a round; it doubles after each round without a cheaper plan
MAX_NEARBY_WORK = 640_000_000  # for the plan's neighbourhood, all of which is kept in memory


class AnytimePortfolio(Portfolio):
    """After a first plan, half of the work goes into a proof, and half into cheaper plans.

    Those come from the plan's neighbourhood, and from restarts with falling weights (Richter,
    Thayer and Ruml 2010, "The joy of forgetting").
    """

    def __init__(self, space: StateSpace, on_plan: Callable[[Search], None]) -> None:
        super().__init__(space)
        self._on_plan = on_plan
        self._cost = 0

    def schedule(self) -> Iterator[None]:
        first = FastPortfolio(self.space)
        try:
            while not self.give_turn("", first):
                yield
        finally:
            self._offer(first.plan)
        del first
        budget, prover = self.space.budget, OptimalPortfolio(self.space.afresh())
        improver = self._improvements()
        while self.plan is not None and self.lower_bound < self._cost:
            before = budget.work
            next(improver)
            if self.give_turn("", prover, budget.work - before):
                self._offer(prover.plan)
                return
            yield

    def _improvements(self) -> Iterator[None]:
        work, weights = FIRST_WORK, list(WEIGHTS)
        search = None
        while True:
            cost = self._cost
            if work <= MAX_NEARBY_WORK:
                self._offer(shortened(self.space, self.plan or [], work))
            yield
            for _ in range(3 * work // TURN if weights else 0):
                search = search or LazyGreedy(self.space.afresh(), COST_LEVELS, weight=weights[0])
                search.bound = self._cost
                if self.give_turn("weighted lazy", search):
                    if search.plan is not None:
                        self._offer(shortened(self.space, search.plan, FIRST_WORK))
                    if len(weights) > 1 or search.plan is None:
                        del weights[0]
                    search = None
                    break
                yield
            work = min(work if self._cost < cost else 2 * work, 2 * MAX_NEARBY_WORK)

    def _offer(self, plan: list[int] | None) -> None:
        if plan is not None and (self.plan is None or self.space.task.cost_of(plan) < self._cost):
            self.plan, self._cost = plan, self.space.task.cost_of(plan)
            self._on_plan(self)
