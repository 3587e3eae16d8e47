"""Agents that are given the rules, and so plan instead of learning."""

import time
from dataclasses import replace

from planner.mdp.policies.policy import Policy
from planner.mdp.policies.rows import SHOWN_STATES, PolicyRow, policy_rows
from planner.mdp.solvers.planning import PLANNER_WORK
from rl.agents.agent import Account, Agent, AgentPolicy, Deterministic, Model, Pause
from rl.agents.given import Given


class InformedAgent(Agent):
    """A subclass defines `plan`. Its time includes the evaluation, during which it may plan on."""

    name = ""
    given: Given | str = Given.MODEL
    needs_full_observability = False
    has_mixed_policy = False
    states = 0  # that it has looked at
    ended_because = "it is given the task's rules, and has nothing to learn"
    _policy: Policy | None = None

    def plan(self) -> Policy:
        raise NotImplementedError

    def prepare(self) -> None:
        penalty = self.settings.dead_end_penalty or self.task.penalty.amount
        self.settings = replace(self.settings, dead_end_penalty=penalty)

    def train(self, pause: Pause | None) -> str:
        self._started = time.perf_counter()
        with self.task.budget.doing(lambda: f"{self.settings.agent}: planning"):
            self._policy = self.plan()
        return self.ended_because

    def policy(self, model: Model) -> AgentPolicy | None:
        work_limit = self.task.budget.unless_timed(PLANNER_WORK)
        return Deterministic(self._policy, work_limit) if self._policy else None

    def policy_rows(self, model: Model) -> list[PolicyRow] | None:
        if self._policy and self.task.is_uncertain:
            return policy_rows(self._policy, SHOWN_STATES)[0]
        return None

    def depends_on_seed(self) -> bool:
        return False

    def account(self) -> Account:
        return Account(seconds=time.perf_counter() - self._started, states=self.states)
