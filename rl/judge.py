"""Evaluates agents' policies, in an MDP of its own so that they learn nothing from it."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask
from rl.agents import AgentKind
from rl.agents.tabular import TabularAgent
from rl.chain import Chain
from rl.evaluation import (
    FAILURE,
    SHOWN_STATES,
    Evaluation,
    PolicyRow,
    evaluate_chain,
    policy_rows,
    sample,
)
from rl.mdp import MDP
from rl.policies import GreedyPolicy, Policy, plan_of_policy
from rl.rewards import modest_penalty

_MOST_RANDOM_STATES = 20_000  # a random walk's linear system is the hardest kind
_MOST_REMEMBERED = 10_000


class Judge:
    def __init__(
        self, packed: PackedTask, state_limit: int, budget: Budget, mdp: MDP | None = None
    ) -> None:
        self.packed = packed
        self.budget = budget
        self.has_chance = packed.task.lifted.has_chance
        self._state_limit = state_limit
        self._mdp = mdp
        self._random_walk: Evaluation | None = None
        self._known: dict[bytes, Evaluation] = {}

    @cached_property
    def modest_penalty(self) -> float:
        return modest_penalty(self.packed, self.budget)

    def needs_time(self, kind: AgentKind) -> bool:
        return self.has_chance or kind.acts_at_random

    def evaluate(self, agent: TabularAgent, with_run: bool = False) -> Evaluation:
        if agent.acts_at_random:
            if self._random_walk is None:
                limit = min(self._state_limit, _MOST_RANDOM_STATES)
                found = self._evaluate(Policy(self._own_mdp()), limit, with_run=False)
                self._random_walk = replace(found, operators=None)
            return self._random_walk
        if self.has_chance:
            return self._evaluate(GreedyPolicy(self._own_mdp(), agent), self._state_limit, with_run)
        operators = plan_of_policy(agent.mdp, agent.best_actions, agent.state_count)
        if operators is None:
            return FAILURE
        cost = self.packed.task.true_cost(self.packed.task.cost_of(operators))
        return Evaluation(1.0, cost, cost, operators=operators)

    def rows(self, agent: TabularAgent) -> list[PolicyRow] | None:
        """The start of its policy, where a plan would not tell it."""
        if agent.acts_at_random or not self.has_chance:
            return None
        return policy_rows(GreedyPolicy(self._own_mdp(), agent), SHOWN_STATES, self.budget)[0]

    def _own_mdp(self) -> MDP:
        if self._mdp is None:
            self._mdp = MDP(self.packed, self.budget)
        return self._mdp

    def _evaluate(self, policy: Policy, state_limit: int, with_run: bool) -> Evaluation:
        chain = Chain(policy, state_limit)
        if not chain.is_complete:
            return sample(policy)
        if with_run or chain.actions.count > _MOST_REMEMBERED:
            return evaluate_chain(chain, with_run)
        key = chain.actions.view().tobytes()  # policies repeat, within a run and across seeds
        if key not in self._known:
            if len(self._known) == _MOST_REMEMBERED:
                self._known.clear()
            self._known[key] = evaluate_chain(chain, with_run)
        return self._known[key]
