"""Evaluates agents' policies, in an MDP of its own so that they learn nothing from it."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice

from planner.errors import LimitReached
from planner.mdp.bridge import MDP
from planner.mdp.policies.chain import Chain
from planner.mdp.policies.evaluation import (
    FAILURE,
    ROLLOUTS,
    Evaluation,
    evaluate,
    evaluate_chain,
    sample,
)
from planner.mdp.policies.policy import Policy, plan_of_policy
from planner.mdp.policies.rows import SHOWN_STATES, PolicyRow, policy_rows
from planner.mdp.rewards import MAX_PLAN_LENGTH, penalty_of
from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask
from rl.agents.table_policies import GreedyPolicy, MixedPolicy, ObservingPolicy
from rl.agents.tabular import TabularAgent
from rl.pomdp.penalty import penalty_for
from rl.simulation.hidden_world import HiddenWorld
from rl.simulation.observation_model import ObservationModel
from rl.simulation.observed import Observed

MAX_RANDOM_STATES = 20_000  # a random walk's linear system is the hardest kind
_MAX_EXTREME_STATES = 300
_MAX_MEAN_COST = 1e300  # so that means over seeds stay finite
_MAX_REMEMBERED = 10_000
_CURVE_ROLLOUTS = 50  # for a point of a mixed policy's curve
_MIN_SHOWN_CHANCE = 0.01


class PolicyEvaluator:
    def __init__(
        self,
        packed: PackedTask,
        observation_model: ObservationModel | None,
        state_limit: int,
        budget: Budget,
    ) -> None:
        self.packed = packed
        self.observation_model = observation_model
        self.budget = budget
        self.has_chance = packed.task.lifted.has_chance
        self.is_uncertain = self.has_chance or observation_model is not None  # for an agent
        self.state_limit = state_limit
        self.mdp = MDP(packed, budget)  # a fuller one may replace it, before any evaluation
        self.penalty = penalty_for(packed, observation_model, budget, state_limit)
        self._random_walk: Evaluation | None = None
        self._known: dict[bytes, Evaluation] = {}

    def new_mdp(self) -> MDP:
        """For an agent to learn in."""
        mdp = MDP(self.packed, self.budget)
        return Observed(HiddenWorld(mdp, self.observation_model)) if self.observation_model else mdp

    def needs_time(self, agent: TabularAgent) -> bool:
        return self.is_uncertain or agent.acts_at_random or agent.has_mixed_policy

    def evaluate(self, agent: TabularAgent, with_run: bool = False) -> Evaluation:
        """With hidden facts a table is judged as it acts, exploring included.

        Its greedy policy would repeat for ever any action that leaves the observation as it is.
        """
        if agent.acts_at_random:
            if self._random_walk is None:
                policy = self._mixed(agent) if self.observation_model else Policy(self.mdp)
                self._random_walk = replace(self._evaluate_mixed(policy, True), operators=None)
            return self._random_walk
        if self.observation_model or agent.has_mixed_policy:
            return self._evaluate_mixed(self._mixed(agent), with_run)
        if self.has_chance:
            policy = GreedyPolicy(self.mdp, agent)
            return evaluate(policy, self.state_limit, with_run, self._of_chain)
        operators = plan_of_policy(agent.mdp, agent.best_actions, agent.state_count)
        if operators is None:
            return FAILURE
        cost = self.packed.task.true_cost(self.packed.task.cost_of(operators))
        return Evaluation(1.0, cost, cost, operators=operators)

    def without_exploring(self, agent: TabularAgent) -> Evaluation | None:
        """A table's greedy policy, where `evaluate` does not judge that."""
        if not self.observation_model or agent.acts_at_random or agent.has_mixed_policy:
            return None
        return self._evaluate_mixed(self._mixed(agent, is_greedy=True), is_final=True)

    def rows(self, agent: TabularAgent) -> list[PolicyRow] | None:
        """The start of its policy, where a plan would not tell it."""
        if agent.acts_at_random or not (self.is_uncertain or agent.has_mixed_policy):
            return None
        if not (self.observation_model or agent.has_mixed_policy):
            return policy_rows(GreedyPolicy(self.mdp, agent), SHOWN_STATES)[0]
        mdp, rows = agent.mdp, []
        acting = (state for state in range(agent.state_count) if not mdp.is_terminal(state))
        for state in islice(acting, SHOWN_STATES):
            shares = {action: agent.share(state, action) for action in mdp.actions(state)}
            least = _MIN_SHOWN_CHANCE if agent.has_mixed_policy else 1
            rows += [
                PolicyRow(mdp.facts(state), mdp.task.steps[mdp.operators[action]], shares[action])
                for action in sorted(shares, key=shares.__getitem__, reverse=True)
                if shares[action] >= least or action == agent.best_actions[state]
            ]
        return rows

    @cached_property
    def _own_world(self) -> HiddenWorld:
        assert self.observation_model
        return HiddenWorld(self.mdp, self.observation_model)

    def _mixed(self, agent: TabularAgent, is_greedy: bool = False) -> Policy:
        if isinstance(agent.mdp, Observed):
            return ObservingPolicy(self._own_world, agent, agent.mdp.world, is_greedy)
        return MixedPolicy(self.mdp, agent)

    def _evaluate_mixed(self, policy: Policy, is_final: bool) -> Evaluation:
        """One that arrives only by a long row of unlikely actions is beyond the usual solver."""
        chain = Chain(policy, min(self.state_limit, MAX_RANDOM_STATES))
        if chain.is_complete:
            with suppress(LimitReached):
                found = evaluate_chain(chain, with_run=is_final)
                if 0 <= found.spent <= penalty_of(self.packed.task, MAX_PLAN_LENGTH):
                    return found
            if chain.states.count <= _MAX_EXTREME_STATES:
                found = evaluate_chain(chain, with_run=is_final, is_extreme=True)
                if found.cost is not None and found.cost < _MAX_MEAN_COST:
                    return found
        return sample(policy, ROLLOUTS if is_final else _CURVE_ROLLOUTS)

    def _of_chain(self, chain: Chain, with_run: bool) -> Evaluation:
        """Greedy policies repeat, within a run and across seeds."""
        if with_run or chain.actions.count > _MAX_REMEMBERED:
            return evaluate_chain(chain, with_run)
        key = chain.actions.view().tobytes()
        if key not in self._known:
            if len(self._known) == _MAX_REMEMBERED:
                self._known.clear()
            self._known[key] = evaluate_chain(chain, with_run)
        return self._known[key]
