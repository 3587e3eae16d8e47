"""Top-k planning: the k cheapest plans, or all plans of the least cost."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from planner.authoring.listing.region import Region
from planner.authoring.listing.top_k import TopKPlans
from planner.errors import SettingError
from planner.grounding.ground_task import GroundTask
from planner.grounding.grounder import ground
from planner.heuristics import HEURISTICS
from planner.language.model import Step, Task, check_task
from planner.runtime.arguments import check_flag, checked_count
from planner.runtime.budget import STOPS, Budget, checked_budget, stop_reason
from planner.search.solution import Result
from planner.search.solving import obstacle
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace
lazy from planner.authoring.explaining.explanation import cause_of_no_plan
lazy from planner.heuristics.scp import preparation_work

DEFAULT_MAX_PLANS = 100
_FIRST_WORK = 200_000  # of the first turn, enough for a classroom task; turns then double
_BLIND_WORK = 5_000_000  # in shorter turns, a heuristic would not repay its preparation


@dataclass(frozen=True)
class Plan:
    plan: tuple[Step, ...]
    cost: int | float

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.plan


@dataclass(repr=False, kw_only=True)
class Plans(Result):
    """The plans in order of cost, and as `plan` the first. None that is left out is cheaper."""

    plans: list[Plan] = field(default_factory=list)
    complete: bool = False  # it is proved that there is no further plan of the kind asked for
    expanded: int = 0


def cheapest_plans(
    task: Task, k: int | None = None, *, only_optimal: bool = False, budget: Budget | None = None
) -> Plans:
    """The `k` cheapest plans. Without `k`, or if `only_optimal`, just those of the least cost."""
    check_task(task)
    if task.has_chance:
        raise SettingError("with chance the answer is a policy, so there are no plans to list")
    if k is not None:
        k = checked_count("the number of plans", k)
    check_flag("only_optimal", only_optimal)
    budget, result = checked_budget(budget), Plans()
    try:
        _Listing(result, k or DEFAULT_MAX_PLANS, only_optimal or k is None, budget).run(task)
    except STOPS as stop:
        result.explanation = stop_reason(stop)
    else:
        result.status = "solved" if result.plans else "unsolvable"
    result.plans.sort(key=lambda plan: _order(task, plan.steps))
    if result.plans:
        result.plan, result.cost, result.optimal = result.plans[0].steps, result.plans[0].cost, True
    elif result.status == "unsolvable":
        result.explanation = str(cause_of_no_plan(task, budget))
    return result


def _order(task: Task, steps: tuple[Step, ...]) -> tuple[Fraction | int, int, list[str]]:
    return sum(map(task.cost_of, steps)), len(steps), [step.code for step in steps]


class _Listing:
    """Runs A* with several heuristics in ever longer turns, until one has explored enough."""

    def __init__(self, result: Plans, max_plans: int, only_optimal: bool, budget: Budget) -> None:
        self._result, self._max_plans, self._only_optimal = result, max_plans, only_optimal
        self._budget = budget

    def run(self, task: Task) -> None:
        budget, result = self._budget, self._result
        packed = PackedTask(ground(task, budget), budget)
        result.complete = obstacle(packed) is not None
        regions: dict[str, Region] = {}
        work = _FIRST_WORK
        with budget.doing(lambda: f"listing plans: {result.expanded:,} states expanded"):
            while not result.complete:
                for name in _heuristics(packed.task, work):
                    if name not in regions:
                        space = StateSpace(packed, budget)
                        regions[name] = Region(HEURISTICS[name](space, packed.task.costs))
                    regions[name].explore(work)
                    result.expanded = sum(region.expanded for region in regions.values())
                    if self._lists_enough(regions[name]):
                        return
                work *= 2

    def _lists_enough(self, region: Region) -> bool:
        result, horizon = self._result, region.horizon
        plans: list[Plan] = []
        bound = math.inf  # of the plans that are asked for
        has_more = False
        for way in TopKPlans(region) if region.has_goal else ():
            if way.cost > min(bound, horizon) or len(plans) == self._max_plans:
                has_more = way.cost <= bound
                break
            plans.append(Plan(*region.space.task.checked_plan(way.operators, self._budget)))
            bound = way.cost if self._only_optimal else bound
            if len(plans) >= len(result.plans):  # another region may order equal plans otherwise
                result.plans = plans
        result.complete = not has_more and (horizon == math.inf or bound < horizon)
        return result.complete or len(plans) == self._max_plans


def _heuristics(task: GroundTask, work: int) -> Iterator[str]:
    """The heuristics whose preparation pays in a turn of that length."""
    yield "blind"
    if work >= _BLIND_WORK:
        yield "lmcut"
        if work >= preparation_work(task) / 2:
            yield "scp"
