"""FF-Replan's idea (Yoon, Fern and Givan 2007): plan as if outcomes could be chosen."""

from planner.runtime.budget import STOPS
from planner.search.strategy import FAST, OPTIMAL, OPTIMAL_WORK, Strategy
from planner.states.space import StateSpace
from rl.bridge.mdp import MDP
from rl.policies.policy import GIVE_UP, Policy

_CHEAPEST_PLAN_WORK = OPTIMAL_WORK // 100  # it plans many times
_ALL_CHEAPEST_WORK = OPTIMAL_WORK // 2
_MOST_NEARBY = 200  # states in which to look for an earlier plan


class Replanner(Policy):
    """Follows a plan while things go as planned, and plans again in any state that no plan has.

    It makes cheapest plans until one, or all together, take too much work. From then on it joins
    an earlier plan if one is near, and otherwise makes a quick one.
    """

    def __init__(self, mdp: MDP) -> None:
        super().__init__(mdp)
        self.expanded = 0
        self._actions: dict[int, int] = {}
        self._steps_left: dict[int, int] = {}  # in the states that a plan has
        self._hurries_at = mdp.budget.work + _ALL_CHEAPEST_WORK
        self.is_hurried = False

    def action(self, state: int) -> int:
        if state not in self._actions:
            self._actions[state] = GIVE_UP
            self._follow(state, self._plan_from(state) or [])
        return self._actions[state]

    def _plan_from(self, state: int) -> list[int] | None:
        self.is_hurried = self.is_hurried or self.mdp.budget.work > self._hurries_at
        if not self.is_hurried:
            try:
                with self.mdp.budget.stage(work_limit=_CHEAPEST_PLAN_WORK):
                    return self._search(OPTIMAL, state)
            except STOPS:
                self.is_hurried = True
        return self._way_back(state) or self._search(FAST, state)

    def _way_back(self, start: int) -> list[int] | None:
        """The fewest operators that lead to a plan. Of equals, those with the least left of it."""
        mdp, layer = self.mdp, [start]
        ways: dict[int, list[int]] = {start: []}
        while layer and len(ways) < _MOST_NEARBY:
            self.expanded += len(layer)
            reached = []
            for state in layer:
                for action in mdp.budget.paced(mdp.actions(state)):
                    for branch in range(mdp.branch_count(action)):
                        if (after := mdp.successor(state, action, branch)) not in ways:
                            ways[after] = [*ways[state], mdp.operators[action] + branch]
                            reached.append(after)
            if met := [each for each in reached if each in self._steps_left or mdp.is_goal[each]]:
                return ways[min(met, key=lambda each: self._steps_left.get(each, 0))]
            layer = reached
        return None

    def _search(self, strategy: Strategy, state: int) -> list[int] | None:
        packed, budget = self.mdp.packed, self.mdp.budget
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
            passed.append(state)
            state = mdp.successor(state, action, branch)
            if state in self._actions:
                break
        for steps, each in enumerate(reversed(passed), self._steps_left.get(state, 0) + 1):
            self._steps_left[each] = steps
