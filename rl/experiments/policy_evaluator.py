"""Evaluates agents' policies, in an MDP of its own so that they learn nothing from it."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from planner.errors import LimitReached
from planner.mdp.bridge import MDP
from planner.mdp.policies import evaluation
from planner.mdp.policies.chain import Chain
from planner.mdp.policies.evaluation import FAILURE, ROLLOUTS, Evaluation, evaluate_chain, sample
from planner.mdp.policies.policy import Policy
from planner.mdp.rewards import MAX_PLAN_LENGTH, penalty_of
from rl.agents.agent import AgentPolicy, Deterministic, Model, Plan, Stochastic, Uniform
from rl.agents.prepared_task import PreparedTask
from rl.simulation.hidden_world import HiddenWorld

MAX_RANDOM_STATES = 20_000  # a random walk's linear system is the hardest kind
_MAX_EXTREME_STATES = 300
_MAX_MEAN_COST = 1e300  # so that means over seeds stay finite
_MAX_REMEMBERED = 10_000
_CURVE_ROLLOUTS = 50  # for a point of a mixed policy's curve


class PolicyEvaluator:
    def __init__(self, task: PreparedTask, explored: MDP | None = None) -> None:
        self.task = task
        self._explored = explored
        self._random_walk: Evaluation | None = None
        self._known: dict[bytes, Evaluation] = {}

    @cached_property
    def model(self) -> Model:
        """Ask an agent for its policy in this."""
        task = self.task
        mdp = self._explored or MDP(task.packed, task.budget)
        return HiddenWorld(mdp, task.observation_model) if task.observation_model else mdp

    def evaluate(self, agents_policy: AgentPolicy, *, is_final: bool) -> Evaluation:
        """A final evaluation takes more rollouts, and also finds an episode that succeeds."""
        task = self.task
        match agents_policy:
            case Plan(operators):
                if operators is None:
                    return FAILURE
                cost = task.packed.task.true_cost(task.packed.task.cost_of(operators))
                return Evaluation(1.0, cost, cost, operators=operators)
            case Deterministic(policy, work_limit):
                limit = self._hard_chain_limit() if task.observation_model else task.state_limit
                with task.budget.stage(work_limit=work_limit):
                    return evaluation.evaluate(policy, limit, is_final, self._evaluate_remembering)
            case Stochastic(policy):
                return self._evaluate_stochastic(policy, is_final)
            case Uniform(policy):
                if self._random_walk is None:
                    found = self._evaluate_stochastic(policy, is_final=True)
                    self._random_walk = replace(found, operators=None)
                return self._random_walk

    def _hard_chain_limit(self) -> int:
        return min(self.task.state_limit, MAX_RANDOM_STATES)

    def _evaluate_stochastic(self, policy: Policy, is_final: bool) -> Evaluation:
        """If only a long run of unlikely actions succeeds, the usual solver loses all accuracy."""
        chain = Chain(policy, self._hard_chain_limit())
        if chain.is_complete:
            with suppress(LimitReached):
                found = evaluate_chain(chain, with_run=is_final)
                if 0 <= found.spent <= penalty_of(self.task.packed.task, MAX_PLAN_LENGTH):
                    return found
            if chain.states.count <= _MAX_EXTREME_STATES:
                found = evaluate_chain(chain, with_run=is_final, is_extreme=True)
                if found.cost is not None and found.cost < _MAX_MEAN_COST:
                    return found
        return sample(policy, ROLLOUTS if is_final else _CURVE_ROLLOUTS)

    def _evaluate_remembering(self, chain: Chain, with_run: bool) -> Evaluation:
        """Greedy policies repeat, within a run and across seeds."""
        if with_run or chain.actions.count > _MAX_REMEMBERED:
            return evaluate_chain(chain, with_run)
        key = chain.actions.view().tobytes()
        if key not in self._known:
            if len(self._known) == _MAX_REMEMBERED:
                self._known.clear()
            self._known[key] = evaluate_chain(chain, with_run)
        return self._known[key]
