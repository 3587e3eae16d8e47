"""The default penalty for failing, where facts may be hidden."""

from contextlib import suppress

lazy import numpy as np

from planner.mdp.solvers.penalty import MARGIN, DefaultPenalty
from planner.runtime.budget import STOPS, Budget
from planner.states.packed_task import PackedTask
from rl.pomdp.belief_tracker import BeliefTracker
from rl.settings import DEFAULT_PARTICLES
from rl.simulation.hidden_world import HiddenWorld
from rl.simulation.observation_model import ObservationModel
lazy from planner.mdp.solvers.least_penalty import least_penalty
lazy from rl.pomdp.belief_mdp import belief_mdp


class AgentPenalty(DefaultPenalty):
    """With hidden facts it is chosen for the belief MDP, if that is small enough to solve.

    An agent without memory may need far longer than the best policy, so the rough amount is a
    minimum.
    """

    def __init__(
        self,
        packed: PackedTask,
        observation_model: ObservationModel | None,
        budget: Budget,
        state_limit: int | None = None,
    ) -> None:
        super().__init__(packed, budget, state_limit)
        self._observation_model = observation_model

    def _unrounded(self) -> float:
        if self._observation_model is None:
            return super()._unrounded()
        least = self._least_over_beliefs(self._observation_model) or self._least()
        return max(MARGIN * least, self._rough())

    def _least_over_beliefs(self, model: ObservationModel) -> float:
        """0 if it is unknown or not needed. Without chance a belief has only one state."""
        if not (self._has_chance and self._mdp and self.may_have_dead_ends):
            return 0.0
        with suppress(*STOPS):
            tracker = BeliefTracker(HiddenWorld(self._mdp, model), DEFAULT_PARTICLES, 0)
            if found := belief_mdp(tracker, np.asarray(self._rewards.of_operator)):
                return least_penalty(found.graph, found.rewards, self._budget)
        return 0.0
