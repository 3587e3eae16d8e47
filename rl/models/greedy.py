"""The greedy policy of a learned heuristic."""

from collections import Counter
from collections.abc import Sequence

from planner.errors import LimitReached
from planner.mdp.bridge import MDP
from planner.mdp.policies.policy import Policy
from planner.mdp.rewards import CHANCE_PENALTY_STEPS, penalty_of
from planner.runtime.budget import Budget
from planner.search.search import Search
from planner.states.space import StateSpace
from rl.models.graph import Graph
from rl.models.learned_heuristic import LearnedHeuristic
from rl.models.model import Model

MAX_POLICY_STEPS = 10_000


class ModelPolicy(Policy):
    """Takes the action with the least cost plus expected estimate. Ties go to the first."""

    def __init__(self, model: Model, graph: Graph, budget: Budget) -> None:
        super().__init__(MDP(graph.packed, budget))
        self._heuristic = LearnedHeuristic(model, graph, self.mdp.space)
        self._unit = float(self.mdp.task.cost_unit)
        self._penalty = penalty_of(self.mdp.task, CHANCE_PENALTY_STEPS)
        self._chosen: dict[int, int] = {}
        self.expanded = 0

    def action(self, state: int) -> int:
        if state not in self._chosen:
            self._chosen[state] = self._best(state, self.mdp.actions(state))
        return self._chosen[state]

    def walk(self) -> list[int]:
        """A plan, in a deterministic task. To escape cycles, it prefers least visited states."""
        mdp, state, visits = self.mdp, 0, Counter[int]()
        operators: list[int] = []
        while not mdp.is_goal[state]:
            if mdp.is_terminal(state):
                raise LimitReached("its policy came to a dead end")
            if len(operators) == MAX_POLICY_STEPS:
                raise LimitReached(
                    f"its policy has not reached the goal after {MAX_POLICY_STEPS:,} steps"
                )
            visits[state] += 1
            ahead = {a: mdp.successor(state, a, 0) for a in mdp.actions(state)}
            alive = [a for a, to in ahead.items() if mdp.is_goal[to] or not mdp.is_terminal(to)]
            fewest = min((visits[ahead[a]] for a in alive), default=0)
            action = self._best(state, [a for a in alive or ahead if visits[ahead[a]] == fewest])
            operators.append(mdp.operators[action])
            state = ahead[action]
        return operators

    def _best(self, state: int, actions: Sequence[int]) -> int:
        self.expanded += 1
        return min(self.mdp.budget.paced(actions), key=lambda action: self._rank(state, action))

    def _rank(self, state: int, action: int) -> tuple[bool, float]:
        """An action that is sure to change nothing comes last."""
        mdp, moves = self.mdp, False
        cost = mdp.task.costs[mdp.operators[action]] * self._unit
        for branch in range(mdp.branch_count(action)):
            after = mdp.successor(state, action, branch)
            moves = moves or after != state
            if not mdp.is_goal[after]:
                later = self._penalty if mdp.is_terminal(after) else self._heuristic.value(after)
                cost += mdp.probability(action, branch) * later
            else:  # estimates may be below 0, and must not beat arriving
                cost += mdp.probability(action, branch) * min(self._heuristic.value(after), 0.0)
        return not moves, round(cost, 9)


class ModelWalk(Search):
    """The greedy policy as a search algorithm, for deterministic tasks."""

    def __init__(self, model: Model, graph: Graph, space: StateSpace) -> None:
        super().__init__(space)
        self._policy = ModelPolicy(model, graph, space.budget)

    def advance(self, work: int) -> bool:
        try:
            self.plan = self._policy.walk()
        finally:
            self.expanded = self._policy.expanded
        return True
