"""FF-Replan's idea (Yoon, Fern and Givan 2007): plan on the all-outcomes determinization."""

import copy
import heapq
import math
from array import array
from contextlib import suppress

from planner.mdp.bridge import MDP
from planner.mdp.policies.policy import GIVE_UP, Policy
from planner.runtime.budget import STOPS, Budget
from planner.search.strategy import FAST, OPTIMAL, OPTIMAL_WORK, Strategy
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace

_CHEAPEST_PLAN_WORK = OPTIMAL_WORK // 100  # for one optimal search: small, since it plans often
_ALL_CHEAPEST_WORK = OPTIMAL_WORK // 2  # for all of them, so that it soon turns to quick plans
_MAX_NEARBY = 200  # states in which to look for an earlier plan
_WEIGHTED_ASTAR = Strategy("wastar", "ff", 1.5)
_WEIGHTED_ASTAR_WORK = 5  # as a multiple of the quick search's
_COST_RESOLUTION = 20  # units in the cheapest step that is not free
_MAX_STEP_COST = 10**12  # in those units, so that no path's cost overflows


def weighted_determinization(packed: PackedTask, budget: Budget) -> PackedTask:
    """An outcome of chance p also costs the 1/p - 1 tries that fail before it, on average.

    A failed try is never free, or a free gamble would be as good as a sure step.
    """
    task = packed.task
    least = min(filter(None, task.costs), default=1)
    scale = min(_COST_RESOLUTION / least, _MAX_STEP_COST / 1000 / (task.max_cost or 1))

    def weighted(cost: int, chance: float) -> int:
        failures = 1 / chance - 1 if chance else math.inf
        return round(min(scale * (cost + (cost or least) * failures), _MAX_STEP_COST))

    budget.spend(50 * len(task.costs))
    costs = array("q", map(weighted, task.costs, task.probabilities, strict=True))
    packed = copy.copy(packed)
    packed.task = task._replace(
        costs=costs, cheapest=min(costs, default=0), max_cost=max(costs, default=0)
    )
    return packed


class Replanner(Policy):
    """Follows a plan while things go as planned, and plans again in any state that no plan has.

    It makes cheapest plans until one, or all together, take too much work. From then on it joins
    an earlier plan if one is near, and otherwise makes a quick one. All costs here are those of
    the `weighted_determinization`.
    """

    def __init__(self, mdp: MDP) -> None:
        super().__init__(mdp)
        self.expanded = 0
        self._weighted = weighted_determinization(mdp.packed, mdp.budget)
        self._actions: dict[int, int] = {}
        self._cost_left: dict[int, int] = {}  # in the states that a plan has
        self._hurries_at = mdp.budget.work + _ALL_CHEAPEST_WORK
        self._tries_weighted_astar = True
        self.is_hurried = False

    @property
    def planned_states(self) -> int:
        return len(self._cost_left)

    def action(self, state: int) -> int:
        if state not in self._actions:
            self._actions[state] = GIVE_UP
            self._follow(state, self._plan_from(state) or [])
        return self._actions[state]

    def _plan_from(self, state: int) -> list[int] | None:
        self.is_hurried |= self.mdp.budget.work > self._hurries_at
        if not self.is_hurried:
            try:
                with self.mdp.budget.stage(work_limit=_CHEAPEST_PLAN_WORK):
                    return self._search(OPTIMAL, state)
            except STOPS:
                self.is_hurried = True
        return self._path_to_plan(state) or self._quick_plan(state)

    def _quick_plan(self, state: int) -> list[int] | None:
        """The fast search mostly ignores costs, so weighted A* tries to beat an improbable plan."""
        task, budget = self._weighted.task, self.mdp.budget
        started = budget.work
        plan = self._search(FAST, state)
        if plan and self._tries_weighted_astar and any(task.probabilities[at] < 0.5 for at in plan):
            work = _CHEAPEST_PLAN_WORK + _WEIGHTED_ASTAR_WORK * (budget.work - started)
            self._tries_weighted_astar = False  # for good, if it is too slow for this task
            with suppress(*STOPS), budget.stage(work_limit=work):
                plan = min(plan, self._search(_WEIGHTED_ASTAR, state) or plan, key=task.cost_of)
                self._tries_weighted_astar = True
        return plan

    def _path_to_plan(self, start: int) -> list[int] | None:
        """The cheapest path to an earlier plan, by A*. Ties go to the least cost left."""
        mdp, task = self.mdp, self._weighted.task
        paths: dict[int, list[int]] = {start: []}
        costs, queue = {start: 0}, [(0, math.inf, start)]
        for _ in range(_MAX_NEARBY):
            if not queue:
                break
            _, cost_left, state = heapq.heappop(queue)
            if cost_left < math.inf:
                return paths[state]
            self.expanded += 1
            for action in mdp.budget.paced(mdp.actions(state)):
                for branch in range(mdp.branch_count(action)):
                    operator = mdp.operators[action] + branch
                    after = mdp.successor(state, action, branch)
                    cost = costs[state] + task.costs[operator]
                    if cost < costs.get(after, math.inf):
                        costs[after], paths[after] = cost, [*paths[state], operator]
                        left = 0 if mdp.is_goal[after] else self._cost_left.get(after, math.inf)
                        estimate = task.cheapest if left == math.inf else 0
                        heapq.heappush(queue, (cost + estimate, left, after))
        return None

    def _search(self, strategy: Strategy, state: int) -> list[int] | None:
        packed, budget = self._weighted, self.mdp.budget
        budget.spend(100_000)  # of setting a search up
        start = packed.state_pattern(self.mdp.fact_numbers(state), budget)
        search = strategy.build(StateSpace(packed, budget, start))
        try:
            return search.run()
        finally:
            self.expanded += search.expanded

    def _follow(self, state: int, operators: list[int]) -> None:
        """Notes the plan's actions, up to where it meets an earlier plan."""
        mdp, passed = self.mdp, []
        for operator in operators:
            branch, firsts = mdp.task.branch_of(operator), mdp.operators
            action = next(each for each in mdp.actions(state) if firsts[each] == operator - branch)
            self._actions[state] = action
            passed.append((state, operator))
            state = mdp.successor(state, action, branch)
            if state in self._actions:
                break
        cost_left = self._cost_left.get(state, 0)
        for each, operator in reversed(passed):
            cost_left += self._weighted.task.costs[operator]
            self._cost_left[each] = cost_left
