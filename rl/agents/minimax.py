"""Minimax (Shannon 1950): chance is an opponent, who picks the worst outcome of every step."""

from contextlib import suppress
from dataclasses import replace

from planner.errors import LimitReached
from planner.mdp.bridge import MDP
from planner.mdp.dijkstra import WorstCaseDijkstra
from planner.mdp.policies.policy import Policy, TablePolicy
from planner.mdp.solvers.alpha_beta import AlphaBeta
from planner.mdp.solvers.planning import PLANNER_WORK
from planner.runtime.budget import STOPS
from rl.agents.agent import Account, Guarantee
from rl.agents.informed import InformedAgent

DEPTHS = [2**power for power in range(9)]  # Python's stack is not much deeper
_SEARCH_WORK = PLANNER_WORK // 10


class Minimax(InformedAgent):
    """Alpha-beta with iterative deepening. It gives up where no action guarantees the goal.

    A search of one depth says nothing of longer policies. So after each, the states seen so far
    are solved as if every untried outcome were a goal. That is a lower bound on the worst case.
    """

    name = "minimax"
    needs_full_observability = True
    _guarantee: Guarantee | None = None

    def prepare(self) -> None:
        """It needs no penalty, since it takes no risk at any price."""

    def has_proved_optimal(self, operators: list[int]) -> bool:
        return not self.task.has_chance and bool(self._guarantee and self._guarantee.is_least)

    def account(self) -> Account:
        return replace(super().account(), guarantee=self._guarantee)

    def plan(self) -> Policy:
        budget = self.task.budget
        mdp = MDP(self.task.packed, budget)
        search = AlphaBeta(mdp)
        with suppress(LimitReached), budget.stage(time_share=1 / 2, work_limit=_SEARCH_WORK):
            for depth in DEPTHS:
                cost = search.deepen(depth)
                if WorstCaseDijkstra(mdp, mdp.task.costs).values[0] == cost:
                    return self._concluded(search, cost, search.policy(), is_least=True)
        try:  # the search was too deep or too wide, so try all outcomes
            mdp.explore_all(self.task.state_limit)
            solved = WorstCaseDijkstra(mdp, mdp.task.costs)
        except STOPS:
            if search.guaranteed(0) < 0:
                raise
            return self._concluded(search, search.guaranteed(0), search.policy(), is_least=False)
        return self._concluded(search, solved.values[0], solved.policy, is_least=True)

    def _concluded(
        self, search: AlphaBeta, cost: int, actions: memoryview[int], is_least: bool
    ) -> Policy:
        true_cost = None if cost < 0 else search.mdp.task.true_cost(cost)
        self._guarantee = Guarantee(cost >= 0, true_cost, is_least and cost >= 0, search.nodes)
        if cost < 0:
            self.ended_because = "it gives up where success cannot be guaranteed"
        self.states = search.mdp.state_count
        return TablePolicy(search.mdp, actions)
