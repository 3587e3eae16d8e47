"""A POMDP agent: it tracks a belief with the Bayes filter, and plans with it."""

from dataclasses import replace
from itertools import islice

from planner.mdp.bridge import MDP
from planner.mdp.policies.policy import Policy, TablePolicy
from planner.mdp.policies.rows import SHOWN_STATES, PolicyRow
from rl.agents.agent import Account, Model
from rl.agents.informed import InformedAgent
from rl.pomdp.belief_tracker import BeliefTracker
from rl.simulation.hidden_world import HiddenWorld
lazy from rl.pomdp.qmdp import BeliefChain, QmdpPolicy, solve_fully_observed  # loads SciPy


class BeliefAgent(InformedAgent):
    """Solves the belief MDP if it is small, and otherwise uses QMDP."""

    name = "belief"
    _qmdp: QmdpPolicy | None = None  # only with hidden facts

    def plan(self) -> Policy:
        task, settings = self.task, self.settings
        mdp = MDP(task.packed, task.budget)
        mdp.explore_all(task.state_limit)
        self.states = mdp.state_count
        penalty = settings.dead_end_penalty or 0.0
        if task.observation_model is None:  # it is sure of the state
            return TablePolicy(mdp, solve_fully_observed(mdp, penalty)[3].astype("i").data)
        world = HiddenWorld(mdp, task.observation_model)
        self._qmdp = QmdpPolicy(BeliefTracker(world, settings.particles, settings.seed), penalty)
        return Policy(BeliefChain(self._qmdp))

    def depends_on_seed(self) -> bool:
        return self._qmdp is not None and self._qmdp.tracker.has_sampled

    def account(self) -> Account:
        return replace(super().account(), used_particles=self.depends_on_seed())

    def policy_rows(self, model: Model) -> list[PolicyRow] | None:
        """With hidden facts: the first beliefs in which it has acted while it was evaluated."""
        if self._qmdp is None:
            return super().policy_rows(model)
        tracker, world, rows = self._qmdp.tracker, self._qmdp.tracker.world, []
        for belief, action in islice(self._qmdp.taken.items(), SHOWN_STATES):
            seen = world.facts(world.observation(belief.states[0]))
            hidden = [f"{fact}:{p:.3g}" for fact, p in tracker.hidden_facts(belief).items()]
            if action >= 0:
                rows.append(PolicyRow((*seen, *hidden), world.observation_model.actions[action]))
        return list({row.state: row for row in rows}.values())

    def plan_of(self, operators: list[int]) -> list[int]:
        if self._qmdp is None:
            return operators
        mdp, state, kept = self._qmdp.tracker.world.mdp, 0, []
        for operator in operators:
            branch = mdp.task.branch_of(operator)
            for action in mdp.actions(state):
                if mdp.operators[action] == operator - branch:
                    state = mdp.successor(state, action, branch)
                    kept.append(operator)
                    break
        return kept
