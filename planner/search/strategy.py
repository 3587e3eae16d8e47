"""The searches by name, and which of them a user's options ask for."""

import math
from array import array
from collections.abc import Callable, Collection
from typing import NamedTuple

from planner.errors import SettingError
from planner.heuristics import HEURISTICS
from planner.heuristics.heuristic import Heuristic, with_checked_estimates
from planner.search.astar import AStar, blind_search
from planner.search.breadth_first import BreadthFirst
from planner.search.search import Search
from planner.states.space import StateSpace
lazy from planner.search.best_first import BestFirst
lazy from planner.search.fast import FastPortfolio
lazy from planner.search.lazy_astar import LazyAStar
lazy from planner.search.lazy_greedy import LazyGreedy
lazy from planner.search.optimal import OptimalPortfolio
lazy from planner.search.width import Width

type SearchChoice = str | type[Search]
type HeuristicChoice = str | type[Heuristic]
DEFAULT_WEIGHT = 2.0
OPTIMAL_WORK = 500_000_000  # of the first stage in the default mode: about a second, compiled


class Strategy(NamedTuple):
    """One search with its heuristic, or a portfolio. Without a builder, it is best-first search."""

    name: str
    heuristic: HeuristicChoice | None = None
    weight: float = 1  # of the heuristic. It is infinite in a search that ignores g.
    builder: Callable[[StateSpace], Search] | None = None
    work_limit: float = math.inf
    time_share: float = 1  # of what is left of a time limit

    def __str__(self) -> str:
        weight = f" (weight {self.weight:g})" if self.name == "wastar" else ""
        heuristic = f" with {_name(self.heuristic)}" if self.heuristic else ""
        return f"{self.name}{weight}{heuristic}"

    @property
    def is_foreign(self) -> bool:
        """Whether the search or the heuristic is a user's own class."""
        return isinstance(self.heuristic, type) or isinstance(self.builder, type)

    def is_optimal(self, has_equal_costs: bool) -> bool:
        if self.name == "bfs":
            return has_equal_costs
        return self.weight == 1 and _heuristic_class(self.heuristic).admissible

    def build(self, space: StateSpace) -> Search:
        if self.builder:
            return self.builder(space)
        task, kind = space.task, _heuristic_class(self.heuristic)
        if isinstance(self.heuristic, type):
            kind = with_checked_estimates(kind)
        if self.weight == 1 and self.heuristic in (None, "blind"):
            return blind_search(space, kind)
        if self.weight == 1:
            return (LazyAStar if kind.has_cheap_estimate else AStar)(kind(space, task.costs))
        # Greedy search counts steps: cheap and free ones would be plateaus for it.
        costs = array("q", [1]) * len(task.costs) if self.weight == math.inf else task.costs
        return BestFirst(kind(space, costs), self.weight)


# The lambdas put off each import until its search runs.
SEARCHES = frozendict(
    bfs=Strategy("bfs", builder=lambda space: BreadthFirst(space)),
    ucs=Strategy("ucs"),
    astar=Strategy("astar", "hmax"),
    wastar=Strategy("wastar", "ff", DEFAULT_WEIGHT),
    gbfs=Strategy("gbfs", "ff", math.inf),
    lazy=Strategy("lazy", None, math.inf, lambda space: LazyGreedy(space)),
    width=Strategy("width", None, math.inf, lambda space: Width(space)),
)
OPTIMAL = Strategy("optimal", builder=lambda space: OptimalPortfolio(space))
FAST = Strategy("fast", None, math.inf, lambda space: FastPortfolio(space))
DEFAULT_STAGES = [OPTIMAL._replace(work_limit=OPTIMAL_WORK, time_share=1 / 3), FAST]


def stages(
    optimal: bool,
    fast: bool,
    search: SearchChoice | None,
    heuristic: HeuristicChoice | None,
    weight: float | None,
) -> list[Strategy]:
    """The strategies to try in turn."""
    if optimal and fast:
        raise SettingError("choose either optimal or fast, not both")
    if search or heuristic or weight is not None:
        strategy = _named(
            search or ("astar" if optimal and weight is None else None), heuristic, weight, fast
        )
        if optimal and not strategy.is_optimal(has_equal_costs=True):
            admissible = " or ".join(name for name, kind in HEURISTICS.items() if kind.admissible)
            raise SettingError(
                f"{strategy} cannot prove a plan cheapest: use ucs, or astar with {admissible}"
            )
        return [strategy]
    if optimal or fast:
        return [OPTIMAL if optimal else FAST]
    return DEFAULT_STAGES


def _named(
    search: SearchChoice | None, heuristic: HeuristicChoice | None, weight: float | None, fast: bool
) -> Strategy:
    _check_choice(search, Search, SEARCHES)
    _check_choice(heuristic, Heuristic, HEURISTICS)
    is_new = isinstance(heuristic, type) and heuristic not in HEURISTICS.values()
    if heuristic and is_new and "admissible" not in vars(heuristic):
        # An inherited True would let A* call a plan cheapest without a proof.
        raise SettingError(f"{_name(heuristic)} must set `admissible` to True or False")
    if isinstance(search, type):
        if heuristic or weight is not None:
            raise SettingError(f"{_name(search)} takes no heuristic or weight: it makes its own")
        return Strategy(_name(search), None, math.inf, search)
    if not search and weight is not None:
        search = "wastar"
    elif not search:
        search = "astar" if _heuristic_class(heuristic).admissible and not fast else "gbfs"
    strategy = SEARCHES[search]
    if heuristic and not strategy.heuristic:
        raise SettingError(f"{search} takes no heuristic: use astar, wastar or gbfs")
    if weight is None:
        weight = strategy.weight
    elif search != "wastar":
        raise SettingError(f"{search} takes no weight: use wastar")
    elif not 1 <= weight < math.inf:
        raise SettingError(f"the weight must be a number from 1 up, not {weight:g}")
    return strategy._replace(heuristic=heuristic or strategy.heuristic, weight=weight)


def _check_choice(choice: object, base: type, names: Collection[str]) -> None:
    if isinstance(choice, type) and issubclass(choice, base):
        return
    kind = base.__name__.lower()
    if choice and not isinstance(choice, str):
        raise SettingError(
            f"a {kind} is a name or a subclass of `planner.{base.__name__}`, not {choice!r}"
        )
    if choice and choice not in names:
        raise SettingError(f"there is no {kind} {choice!r}: choose from {', '.join(names)}")


def _heuristic_class(choice: HeuristicChoice | None) -> type[Heuristic]:
    return HEURISTICS[choice] if isinstance(choice, str) else choice or Heuristic


def _name(choice: SearchChoice | HeuristicChoice) -> str:
    return choice if isinstance(choice, str) else choice.__name__
