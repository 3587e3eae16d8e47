"""The list of plans, from the first search whose region is known to hold them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from planner.authoring.listing.region import Region
from planner.authoring.listing.top_k import TopKPlans
from planner.errors import SettingError
from planner.grounding.ground_task import GroundTask
from planner.grounding.grounder import ground
from planner.heuristics import HEURISTICS
from planner.language.model import Step, Task, check_task, codes
from planner.markup import MAX_ROWS, Shown, short_table
from planner.runtime.arguments import check_flag, checked_budget, checked_count
from planner.runtime.budget import STOPS, Budget, stop_reason
from planner.search.solving import obstacle
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace
from planner.wording import cost_text, counted, first_lines, no_plan_text
lazy from planner.authoring.explaining.explanation import why_no_plan

DEFAULT_MOST_PLANS = 100
_FIRST_WORK = 200_000
_BLIND_WORK = 5_000_000  # in shorter turns, blind search is alone


class Plan(NamedTuple):
    steps: tuple[Step, ...]
    cost: int | float


@dataclass(repr=False)
class Plans(Shown):
    """The plans in order of cost. No plan that is left out is cheaper than the last."""

    status: Literal["solved", "unsolvable", "limit"] = "limit"
    plans: list[Plan] = field(default_factory=list)
    complete: bool = False  # it is proved that there is no further plan of the kind asked for
    expanded: int = 0
    explanation: str | None = None  # why there is no plan, or which limit was reached

    def as_json(self) -> dict[str, object]:
        plans = [{"plan": codes(steps), "cost": cost} for steps, cost in self.plans]
        first = plans[0] if plans else {"plan": None, "cost": None}
        return {**vars(self), **first, "optimal": bool(plans), "plans": plans}

    def gist(self) -> str:
        if not self.plans:
            return no_plan_text(self.status, self.explanation)
        costs = dict.fromkeys(cost_text(self.plans[at].cost) for at in (0, -1))
        ending = ", complete" * self.complete + f"\n{self.explanation}" * bool(self.explanation)
        return f"{counted(len(self.plans), 'plan')}, cost {' to '.join(costs)}{ending}"

    def html_parts(self) -> Iterator[str]:
        rows = [
            (number, cost_text(cost), " ".join(first_lines(codes(steps) or [], MAX_ROWS)))
            for number, (steps, cost) in enumerate(self.plans, 1)
        ]
        yield short_table(("", "Cost", "Steps"), rows)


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
        _Listing(result, k or DEFAULT_MOST_PLANS, only_optimal or k is None, budget).run(task)
    except STOPS as stop:
        result.explanation = stop_reason(stop)
    else:
        result.status = "solved" if result.plans else "unsolvable"
    result.plans.sort(key=lambda plan: _order(task, plan.steps))
    if result.status == "unsolvable":
        result.explanation = why_no_plan(task, budget)
    return result


def _order(task: Task, steps: tuple[Step, ...]) -> tuple[Fraction | int, int, list[str]]:
    return sum(map(task.cost_of, steps)), len(steps), [step.code for step in steps]


class _Listing:
    """Which heuristic does best is not known beforehand, so each gets ever longer turns."""

    def __init__(self, result: Plans, most: int, only_optimal: bool, budget: Budget) -> None:
        self._result, self._most, self._only_optimal = result, most, only_optimal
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
            if way.cost > min(bound, horizon) or len(plans) == self._most:
                has_more = way.cost <= bound
                break
            plans.append(Plan(*region.space.task.checked_plan(way.operators, self._budget)))
            bound = way.cost if self._only_optimal else bound
            if len(plans) >= len(result.plans):  # another region may order equal plans otherwise
                result.plans = plans
        result.complete = not has_more and (horizon == math.inf or bound < horizon)
        return result.complete or len(plans) == self._most


def _heuristics(task: GroundTask, work: int) -> Iterator[str]:
    """Those whose preparation is worth a turn of that length."""
    yield "blind"
    if work >= _BLIND_WORK:
        from planner.heuristics.scp import preparation_work

        yield "lmcut"
        if work >= preparation_work(task) / 2:
            yield "scp"
