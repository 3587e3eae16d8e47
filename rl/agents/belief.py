"""Acts on the values of the states that it believes in."""

from itertools import islice
from typing import TYPE_CHECKING

from planner.mdp.bridge import MDP
from planner.mdp.policies.policy import Policy, TablePolicy
from planner.mdp.policies.rows import SHOWN_STATES, PolicyRow
from rl.agents.informed import InformedAgent
from rl.pomdp.bayes_filter import BayesFilter
from rl.simulation.hidden_world import HiddenWorld

if TYPE_CHECKING:
    from rl.pomdp.qmdp import QmdpPolicy


class BeliefAgent(InformedAgent):
    """Solves over its beliefs, or else weighs the values of full sight by its belief."""

    name = "belief"
    _chooser: QmdpPolicy | None = None

    @property
    def has_sampled(self) -> bool:
        return self._chooser is not None and self._chooser.filter.has_sampled

    def policy(self, state_limit: int) -> Policy:
        from rl.pomdp.qmdp import Believing, QmdpPolicy, full_sight  # SciPy takes long to import

        mdp = MDP(self.packed, self.budget)
        mdp.explore_all(state_limit)
        self.states = mdp.state_count
        penalty = self.settings.dead_end_penalty or 0.0
        if self.observation_model is None:  # it is sure of the state
            return TablePolicy(mdp, full_sight(mdp, penalty)[3].astype("i").data)
        beliefs = BayesFilter(
            HiddenWorld(mdp, self.observation_model), self.settings.particles, self.settings.seed
        )
        self._chooser = QmdpPolicy(beliefs, penalty)
        return Policy(Believing(self._chooser))

    def rows(self, policy: Policy) -> list[PolicyRow]:
        """With hidden facts: the first beliefs in which it has acted while it was judged."""
        if self._chooser is None:
            return super().rows(policy)
        beliefs, world, rows = self._chooser.filter, self._chooser.filter.world, []
        for belief, action in islice(self._chooser.taken.items(), SHOWN_STATES):
            seen = world.mdp.task.named(world.fact_numbers(world.observation(belief.states[0])))
            hidden = [f"{fact}:{p:.3g}" for fact, p in beliefs.hidden_facts(belief).items()]
            if action >= 0:
                rows.append(PolicyRow((*seen, *hidden), world.observation_model.actions[action]))
        return list({row.state: row for row in rows}.values())

    def applied(self, operators: list[int]) -> list[int]:
        if self._chooser is None:
            return operators
        mdp, state, kept = self._chooser.filter.world.mdp, 0, []
        for operator in operators:
            branch = mdp.task.branch_of(operator)
            for action in mdp.actions(state):
                if mdp.operators[action] == operator - branch:
                    state = mdp.successor(state, action, branch)
                    kept.append(operator)
                    break
        return kept
