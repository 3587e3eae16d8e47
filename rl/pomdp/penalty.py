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


def penalty_for(
    packed: PackedTask,
    observation_model: ObservationModel | None,
    budget: Budget,
    state_limit: int | None = None,
) -> DefaultPenalty:
    if observation_model is None:
        return DefaultPenalty(packed, budget, state_limit)
    return _HiddenPenalty(packed, observation_model, budget, state_limit)


class _HiddenPenalty(DefaultPenalty):
    """The penalty is chosen for the belief MDP, if that is small enough to solve.

    An agent without memory may need far longer than the best policy, so the rough amount is a
    minimum.
    """

    def __init__(
        self,
        packed: PackedTask,
        observation_model: ObservationModel,
        budget: Budget,
        state_limit: int | None,
    ) -> None:
        super().__init__(packed, budget, state_limit)
        self._observation_model = observation_model

    def _unrounded(self) -> float:
        return max(MARGIN * (self._least_over_beliefs() or self._least()), self._rough())

    def _least_over_beliefs(self) -> float:
        """0 if it is unknown or not needed. Without chance a belief has only one state."""
        if not (self._has_chance and self._mdp and self.may_have_dead_ends):
            return 0.0
        with suppress(*STOPS):
            beliefs = BeliefTracker(
                HiddenWorld(self._mdp, self._observation_model), DEFAULT_PARTICLES, 0
            )
            if found := belief_mdp(beliefs, np.asarray(self._rewards.of_operator)):
                return least_penalty(found.graph, found.rewards, self._budget)
        return 0.0
