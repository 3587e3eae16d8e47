"""The searches by name, and which of them a user's options ask for."""

import math
from array import array
from collections.abc import Callable, Collection
from typing import NamedTuple

from planner.errors import SettingError
from planner.heuristics import HEURISTICS
from planner.heuristics.heuristic import Heuristic, with_checked_estimates
from planner.runtime.lazy import find
from planner.search.best_first import BestFirst, blind_search
from planner.search.search import Search
from planner.states.space import StateSpace

SearchChoice = str | type[Search]
HeuristicChoice = str | type[Heuristic]
Builder = Callable[[StateSpace], Search]
DEFAULT_WEIGHT = 2.0
OPTIMAL_WORK = 500_000_000  # of the first stage in the default mode: about a second, compiled


class Strategy(NamedTuple):
    """One search with its heuristic, or a portfolio. Without a builder, it is best-first search."""

    name: str
    heuristic: HeuristicChoice | None = None
    weight: float = 1  # of the heuristic. It is infinite unless the way so far counts.
    builder: Builder | None = None
    work_limit: float = math.inf
    time_share: float = 1  # of what is left of a time limit

    def __str__(self) -> str:
        weight = f" (weight {self.weight:g})" if self.name == "wastar" else ""
        guide = f" with {_name(self.heuristic)}" if self.heuristic else ""
        return f"{self.name}{weight}{guide}"

    @property
    def is_foreign(self) -> bool:
        """Whether a user's class takes part."""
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
        if self.weight == 1 and kind.looks_twice:
            from planner.search.lazy_astar import LazyAStar

            return LazyAStar(kind(space, task.costs))
        # Greedy search counts steps: cheap and free ones would be plateaus for it.
        costs = array("q", [1]) * len(task.costs) if self.weight == math.inf else task.costs
        return BestFirst(kind(space, costs), self.weight)


def _own_class(name: str, place: str, weight: float = math.inf) -> Strategy:
    """Its module is imported only if it runs."""
    return Strategy(name, None, weight, lambda space: find(__package__, place)(space))


SEARCHES = {
    strategy.name: strategy
    for strategy in (
        _own_class("bfs", "breadth_first.BreadthFirst", weight=1),
        Strategy("ucs"),
        Strategy("astar", "hmax"),
        Strategy("wastar", "ff", DEFAULT_WEIGHT),
        Strategy("gbfs", "ff", math.inf),
        _own_class("lazy", "lazy_greedy.LazyGreedy"),
        _own_class("width", "width.Width"),
    )
}
OPTIMAL = _own_class("optimal", "optimal.OptimalPortfolio", weight=1)
FAST = _own_class("fast", "fast.FastPortfolio")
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
