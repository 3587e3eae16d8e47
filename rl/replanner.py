"""FF-Replan's idea (Yoon, Fern and Givan 2007): plan as if outcomes could be chosen."""

from planner.runtime.budget import STOPS
from planner.search.strategy import FAST, OPTIMAL, OPTIMAL_WORK, Strategy
from planner.states.space import StateSpace
from rl.mdp import MDP
from rl.policies import GIVE_UP, Policy

_CHEAPEST_PLAN_WORK = OPTIMAL_WORK // 100  # it plans many times


class Replanner(Policy):
    """Follows a plan while things go as planned, and plans again in any state that no plan has.

    It makes cheapest plans until one takes too much work, and quick ones from then on.
    """

    def __init__(self, mdp: MDP) -> None:
        super().__init__(mdp)
        self.expanded = 0
        self._actions: dict[int, int] = {}
        self.is_hurried = False

    def action(self, state: int) -> int:
        if state not in self._actions:
            self._actions[state] = GIVE_UP
            self._follow(state, self._plan_from(state) or [])
        return self._actions[state]

    def _plan_from(self, state: int) -> list[int] | None:
        if not self.is_hurried:
            try:
                with self.mdp.budget.stage(work_limit=_CHEAPEST_PLAN_WORK):
                    return self._search(OPTIMAL, state)
            except STOPS:
                self.is_hurried = True
        return self._search(FAST, state)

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
        mdp = self.mdp
        for operator in operators:
            branch, firsts = mdp.task.branch_of(operator), mdp.operators
            action = next(each for each in mdp.actions(state) if firsts[each] == operator - branch)
            self._actions[state] = action
            state = mdp.successor(state, action, branch)
            if state in self._actions:
                break
