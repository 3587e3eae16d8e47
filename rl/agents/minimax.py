"""Takes chance for an opponent (Shannon 1950), who picks the worst outcome of every step."""

from contextlib import suppress

from planner.errors import LimitReached
from planner.mdp.bridge import MDP
from planner.mdp.dijkstra import Dijkstra
from planner.mdp.policies.policy import Policy, TablePolicy
from planner.mdp.solvers.alpha_beta import AlphaBeta
from planner.mdp.solvers.planning import PLANNER_WORK
from planner.runtime.budget import STOPS
from rl.agents.informed import Guarantee, InformedAgent

DEPTHS = [2**power for power in range(9)]  # Python's stack is not much deeper
_SEARCH_WORK = PLANNER_WORK // 10


class Minimax(InformedAgent):
    """Searches ever deeper. Where nothing guarantees the goal all actions are as bad: it gives up.

    A search of one depth says nothing of longer policies. So after each, the states seen so far
    are solved as if every untried outcome were a goal. No policy does better than that.
    """

    name = "minimax"
    needs_full_sight = True

    def policy(self, state_limit: int) -> Policy:
        mdp = MDP(self.packed, self.budget)
        search = AlphaBeta(mdp)
        with suppress(LimitReached), self.budget.stage(time_share=1 / 2, work_limit=_SEARCH_WORK):
            for depth in DEPTHS:
                cost = search.deepen(depth)
                if Dijkstra(mdp, mdp.task.costs).values[0] == cost:
                    return self._concluded(search, cost, search.policy(), is_least=True)
        try:  # the search was too deep or too wide, so try all outcomes
            mdp.explore_all(state_limit)
            solved = Dijkstra(mdp, mdp.task.costs)
        except STOPS:
            if search.guaranteed(0) < 0:
                raise
            return self._concluded(search, search.guaranteed(0), search.policy(), is_least=False)
        return self._concluded(search, solved.values[0], solved.policy, is_least=True)

    def _concluded(
        self, search: AlphaBeta, cost: int, actions: memoryview[int], is_least: bool
    ) -> Policy:
        true_cost = None if cost < 0 else self.packed.task.true_cost(cost)
        self.guarantee = Guarantee(cost >= 0, true_cost, is_least and cost >= 0, search.nodes)
        self.states = search.mdp.state_count
        return TablePolicy(search.mdp, actions)
