"""A ground task, ready for agents."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from planner.language.model import Task
from planner.mdp.bridge import MDP
from planner.mdp.rewards import Rewards
from planner.mdp.settings import state_limit_for
from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask
from rl.pomdp.penalty import AgentPenalty
from rl.simulation.hidden_world import HiddenWorld
from rl.simulation.hiding import ground_with_hidden
from rl.simulation.observation_model import ObservationModel
from rl.simulation.observed_simulator import ObservedSimulator
from rl.simulation.simulator import Simulator


@dataclass(frozen=True)
class PreparedTask:
    packed: PackedTask
    observation_model: ObservationModel | None  # if facts are hidden
    penalty: AgentPenalty  # for missing the goal
    state_limit: int
    budget: Budget
    grounding_seconds: float

    @property
    def has_chance(self) -> bool:
        return self.packed.task.lifted.has_chance

    @property
    def is_uncertain(self) -> bool:
        """Whether it is stochastic or partially observable."""
        return self.has_chance or self.observation_model is not None

    def new_simulator(self, rewards: Rewards, seed: int) -> Simulator:
        mdp = MDP(self.packed, self.budget)
        if self.observation_model is None:
            return Simulator(mdp, rewards, seed)
        return ObservedSimulator(HiddenWorld(mdp, self.observation_model), rewards, seed)


def prepare_task(
    task: Task, hide: Sequence[str], state_limit: int | None, budget: Budget
) -> PreparedTask:
    state_limit, started = state_limit_for(task.has_chance, state_limit), time.perf_counter()
    packed, observation_model = ground_with_hidden(task, hide, budget)
    penalty = AgentPenalty(packed, observation_model, budget, state_limit)
    seconds = time.perf_counter() - started
    return PreparedTask(packed, observation_model, penalty, state_limit, budget, seconds)
