"""A `TabularAgent` as an experiment sees it: trained in episodes, then asked for its policy."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from planner.mdp.policies.policy import Policy, plan_of_policy
from planner.mdp.policies.rows import SHOWN_STATES, PolicyRow, policy_rows
from planner.mdp.rewards import MAX_PLAN_LENGTH, Rewards, penalty_of
from planner.runtime.budget import MEGABYTE
from rl.agents.agent import (
    Account,
    Agent,
    AgentPolicy,
    Deterministic,
    Model,
    Pause,
    Plan,
    Progress,
    Stochastic,
    Uniform,
)
from rl.agents.episodes import Episodes
from rl.agents.optimality_proof import proved_least_cost
from rl.agents.q_learning import QLearning
from rl.agents.q_shaped import QShaped
from rl.agents.q_table import QTable, record_updates
from rl.agents.shared_estimates import SharedEstimates, SharingHeuristic
from rl.agents.table_policies import GreedyPolicy, MixedPolicy, ObservingPolicy
from rl.agents.tabular import TabularAgent
from rl.agents.walks import Walk, take_walk
from rl.settings import DEFAULT_STEPS, DEFAULT_TABLE_MEGABYTES
from rl.simulation.hidden_world import HiddenWorld
from rl.simulation.observed_simulator import ObservedSimulator

_DEFAULT_WORK = 5_000_000_000  # about ten seconds, which only an expensive heuristic uses up
_CHECKS_PER_DOUBLING = 64  # a run overshoots the step at which it could stop by at most 1/64
_TRAINING_SHARE = 0.7  # of a time limit, if the evaluation needs time too
_MIN_SHOWN_CHANCE = 0.01


@dataclass
class TableLearner(Agent):
    _kind: type[TabularAgent]
    _is_users: bool
    _walks: Sequence[Walk]
    _traced_updates: int
    _estimates: SharedEstimates | None
    _sharing: SharingHeuristic | None = None
    _least_cost: int | None = None  # in cost units, once it is proved

    @property
    def _has_only_a_plan(self) -> bool:
        kind = self._kind
        return not (self.task.is_uncertain or kind.acts_at_random or kind.has_mixed_policy)

    def prepare(self) -> None:
        kind, task, objective = self._kind, self.task, self.settings.objective
        default_alpha = kind.chance_alpha if task.is_uncertain else kind.certain_alpha
        alpha = self.settings.alpha or default_alpha or None
        penalty = self._penalty() if objective.minimises_cost else None
        self.settings = settings = replace(self.settings, alpha=alpha, dead_end_penalty=penalty)
        self._seconds = -time.perf_counter()
        rewards = Rewards(task.packed.task, objective, penalty or 0.0)
        self._simulator = task.new_simulator(rewards, settings.seed)
        self._table = table = kind(self._simulator, settings)
        if self._estimates and type(table) is QShaped:
            table.heuristic = self._sharing = SharingHeuristic(table.heuristic, self._estimates)
        self._episodes = Episodes(table, self._simulator)
        self._updates = record_updates(self._episodes, self._traced_updates)
        self._can_prove = kind is QLearning and not task.is_uncertain and objective.return_is_cost

    def _penalty(self) -> float:
        """A penalty that is never averaged into a value may be huge, and so needs no search."""
        task = self.task
        if self.settings.dead_end_penalty:
            return self.settings.dead_end_penalty
        is_averaged = (
            not self._kind.is_off_policy
            or task.observation_model is not None
            or (task.has_chance and task.penalty.may_have_dead_ends)
        )
        return task.penalty.amount if is_averaged else penalty_of(task.packed.task, MAX_PLAN_LENGTH)

    def train(self, pause: Pause | None) -> str:
        budget, settings, episodes = self.task.budget, self.settings, self._episodes
        work = budget.unless_timed(_DEFAULT_WORK) if settings.steps is None else math.inf
        share = 1 if self._has_only_a_plan else _TRAINING_SHARE
        name = f"{settings.agent}, seed {settings.seed}"
        with (
            budget.doing(lambda: f"{name}: {episodes.steps:,} steps"),
            budget.stage(time_share=share, work_limit=work),
            budget.watching(self._is_users),
        ):
            try:
                return self._run_episodes(pause)
            finally:
                saved = self._sharing.saved_seconds if self._sharing else 0.0
                self._seconds += time.perf_counter() + saved

    def _run_episodes(self, pause: Pause | None) -> str:
        episodes, limit = self._episodes, self.settings.steps
        if limit is None:
            limit = 0 if self._walks else DEFAULT_STEPS
        for walk in self._walks:
            take_walk(episodes, walk)
        while True:
            soon = episodes.steps + 1 + episodes.steps // _CHECKS_PER_DOUBLING
            next_check = self._pause_clock_for(pause) if pause else soon
            if self._can_prove and self._least_cost is None:
                self._least_cost = proved_least_cost(self._table, self._simulator)
            if reason := self._reason_to_stop(limit):
                return reason
            episodes.run(min(next_check, limit))

    def _pause_clock_for(self, pause: Pause) -> int:
        episodes, started = self._episodes, time.perf_counter()
        totals = episodes.steps, episodes.ended, episodes.failed, episodes.total_cost
        next_pause = pause(Progress(self._simulator, *totals))
        self._seconds -= time.perf_counter() - started
        return next_pause

    def _reason_to_stop(self, limit: int) -> str | None:
        settings, mdp = self.settings, self._simulator.mdp
        if mdp.is_terminal(0):
            return f"{'the goal holds' if mdp.is_goal[0] else 'no action applies'} at the start"
        if settings.early_stop and self._least_cost is not None:
            return "its plan is proven cheapest"
        if settings.early_stop and not (mdp.untried_count or mdp.goal_count or settings.hide):
            return "it has tried every action in every state, and never met the goal"
        if self._episodes.steps >= limit:
            has_only_walked = self._walks and not limit
            return "the given walks are done" if has_only_walked else "its steps are used up"
        if settings.steps is None and self._simulator.size() > DEFAULT_TABLE_MEGABYTES * MEGABYTE:
            return f"its table has outgrown {DEFAULT_TABLE_MEGABYTES} MB, the default budget"
        return None

    def policy(self, model: Model) -> AgentPolicy:
        """With hidden facts it includes exploration.

        The greedy policy would repeat for ever any action that leaves the observation as it is.
        """
        table, own = self._table, self._simulator.mdp
        if isinstance(model, HiddenWorld):
            policy = self._observing(model, is_greedy=False)
            return Uniform(policy) if table.acts_at_random else Stochastic(policy)
        if table.acts_at_random:
            return Uniform(Policy(model))
        if table.has_mixed_policy:
            return Stochastic(MixedPolicy(model, table, own.space))
        if self.task.has_chance:
            return Deterministic(GreedyPolicy(model, table, own.space))
        return Plan(plan_of_policy(own, table.best_actions, table.state_count))

    def policy_without_exploring(self, model: Model) -> AgentPolicy | None:
        table = self._table
        if isinstance(model, HiddenWorld) and not (table.acts_at_random or table.has_mixed_policy):
            return Stochastic(self._observing(model, is_greedy=True))
        return None

    def _observing(self, world: HiddenWorld, is_greedy: bool) -> Policy:
        assert isinstance(self._simulator, ObservedSimulator)
        return ObservingPolicy(world, self._table, self._simulator.world, is_greedy)

    def policy_rows(self, model: Model) -> list[PolicyRow] | None:
        table, simulator, rows = self._table, self._simulator, []
        if table.acts_at_random or self._has_only_a_plan:
            return None
        if isinstance(policy := self.policy(model), Deterministic):
            return policy_rows(policy.policy, SHOWN_STATES)[0]
        least = _MIN_SHOWN_CHANCE if table.has_mixed_policy else 1
        for state in islice(filter(table.actions, range(table.state_count)), SHOWN_STATES):
            shares = {action: table.share(state, action) for action in table.actions(state)}
            rows += [
                PolicyRow(simulator.facts(state), simulator.step_of(action), shares[action])
                for action in sorted(shares, key=shares.__getitem__, reverse=True)
                if shares[action] >= least or action == table.best_actions[state]
            ]
        return rows

    def has_proved_optimal(self, operators: list[int]) -> bool:
        cost = self.task.packed.task.cost_of(operators)
        return self._has_only_a_plan and cost in (0, self._least_cost)

    def account(self) -> Account:
        return Account(
            seconds=self._seconds,
            states=self._table.state_count,
            steps=self._episodes.steps,
            episodes=self._episodes.count,
            update_count=self._table.update_count,
            start_value=self._table.start_value(),
            free_step_charge=self._simulator.rewards.charge,
            updates=self._updates,
            q_table=QTable(self._table, self._simulator),
        )
