"""All cheapest plans, and the k cheapest.

A plan here ends at its first goal and never returns to a state, so free steps cannot make endlessly
many. The method is Yen's (1971, "Finding the k shortest loopless paths in a network"), with each
deviation searched only when its lower bound comes up.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from typing import Literal, NamedTuple

from planner.authoring.solving import why_no_plan
from planner.authoring.surveying.state_graph import StateGraph
from planner.errors import SettingError
from planner.grounding.grounder import ground
from planner.language.model import Step, Task, check_task, codes
from planner.markup import MOST_ROWS, Shown, short_table
from planner.runtime.budget import INTERPRETED_WORK, STOPS, Budget, stop_reason
from planner.search.solving import obstacle
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace
from planner.wording import cost_text, counted, first_lines, no_plan_text

DEFAULT_MOST_PLANS = 100
_FIRST_STATES = 1000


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
            (number, cost_text(cost), " ".join(first_lines(codes(steps) or [], MOST_ROWS)))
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
    if k is not None and k < 1:
        raise SettingError(f"the number of plans must be 1 or more, not {k}")
    budget, result = budget or Budget(), Plans()
    try:
        _fill(result, task, k or DEFAULT_MOST_PLANS, only_optimal or k is None, budget)
    except STOPS as stop:
        result.explanation = stop_reason(stop)
    else:
        result.status = "solved" if result.plans else "unsolvable"
    result.plans.sort(key=lambda plan: _order(task, plan))
    if result.status == "unsolvable":
        result.explanation = why_no_plan(task, budget)
    return result


def _order(task: Task, plan: Plan) -> tuple[Fraction | int, int, list[str]]:
    return sum(map(task.cost_of, plan.steps)), len(plan.steps), [step.code for step in plan.steps]


def _fill(result: Plans, task: Task, most: int, only_optimal: bool, budget: Budget) -> None:
    whole = ground(task, budget)
    packed = PackedTask(whole, budget)
    result.complete = obstacle(packed) is not None
    graph = StateGraph(StateSpace(packed, budget))
    with budget.doing(lambda: f"listing plans: {graph.state_count:,} states"):
        while not result.complete:
            graph.explore(max(_FIRST_STATES, 2 * result.expanded))
            result.expanded = graph.successors.count
            if graph.first_goal < 0 and not graph.is_complete:
                continue
            ways: list[_Way] = []
            for way in _Ways(graph, budget):
                if only_optimal and ways and way.cost > ways[0].cost:
                    result.complete = True
                    break
                if not graph.is_goal.get(way.states[-1]):
                    break  # a plan as cheap may lie beyond what is explored
                if len(ways) == most:
                    return
                ways.append(way)
                plan = Plan(*whole.checked_plan(way.operators, budget))
                # A later round may order equal plans otherwise, so it replaces the whole list.
                result.plans[len(ways) - 1 :] = [plan]
            else:
                result.complete = True
            if len(ways) == most:
                return


class _Way(NamedTuple):
    cost: int
    states: tuple[int, ...]
    operators: tuple[int, ...]


class _Ways:
    """The loopless ways from the start to a goal or an unexpanded state, cheapest first."""

    def __init__(self, graph: StateGraph, budget: Budget) -> None:
        self._graph = graph
        self._budget = budget
        self._costs = graph.space.task.costs
        self._distances = graph.distances()
        self._latest_first = count(0, -1)

    def __iter__(self) -> Iterator[_Way]:
        # An entry stands for the ways that begin with `length` steps of one way, and go on by
        # none of the banned operators. Once searched, its way is the cheapest of them.
        banned: frozenset[int] = frozenset()
        queue = [(0, True, 0, _Way(0, (0,), ()), 0, banned)]
        while queue:
            _, is_open, _, way, length, banned = heapq.heappop(queue)
            if is_open:
                if best := self._cheapest(way, length, banned):
                    is_unknown = not self._graph.is_goal.get(best.states[-1])
                    order = is_unknown or next(self._latest_first)
                    heapq.heappush(queue, (best.cost, False, order, best, length, banned))
                continue
            yield way
            spent = sum(self._costs[operator] for operator in way.operators[:length])
            for at in range(length, len(way.operators)):
                banned |= {way.operators[at]}
                edges = self._edges(way.states[at], banned)
                if bounds := [self._costs[op] + self._distances[to] for op, to in edges]:
                    order = next(self._latest_first)
                    heapq.heappush(queue, (spent + min(bounds), True, order, way, at, banned))
                spent, banned = spent + self._costs[way.operators[at]], frozenset()

    def _edges(self, state: int, banned: frozenset[int]) -> list[tuple[int, int]]:
        operators = self._graph.operators.row(state)
        self._budget.spend(INTERPRETED_WORK * (1 + len(operators)))
        edges = zip(operators, self._graph.successors.row(state), strict=True)
        return [(op, to) for op, to in edges if op not in banned and self._distances[to] >= 0]

    def _cheapest(self, way: _Way, length: int, banned: frozenset[int]) -> _Way | None:
        """A*, guided by the distances that hold when no state is closed to it."""
        fork = way.states[length]
        parents = {way.states[at + 1]: (way.states[at], way.operators[at]) for at in range(length)}
        closed = set(way.states[:length])
        spent = sum(self._costs[operator] for operator in way.operators[:length])
        queue = [(spent + self._distances[fork], 0, spent, fork, parents.get(fork, (0, 0)))]
        while queue:
            total, _, spent, state, parent = heapq.heappop(queue)
            if state in closed:
                continue
            closed.add(state)
            parents[state] = parent
            if self._graph.is_goal.get(state) or state >= self._graph.successors.count:
                states, operators = [state], []
                while states[-1]:
                    operators.append(parents[states[-1]][1])
                    states.append(parents[states[-1]][0])
                return _Way(total, tuple(states[::-1]), tuple(operators[::-1]))
            for operator, to in self._edges(state, banned if state == fork else frozenset())[::-1]:
                cost, order = spent + self._costs[operator], next(self._latest_first)
                entry = (cost + self._distances[to], order, cost, to, (state, operator))
                heapq.heappush(queue, entry)
        return None
