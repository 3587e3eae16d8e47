"""The simulator behind an observation model, for an agent that cannot see every fact."""

from collections.abc import Sequence

from planner.language.model import Step
from planner.mdp.rewards import Rewards
from rl.simulation.hidden_world import HiddenWorld
from rl.simulation.simulator import Simulator


class ObservedSimulator(Simulator):
    """Shows observations in place of states. `state` is still the true one.

    Each observation has its own numbers for the observation model's actions, as a state has for
    its steps. So an agent for states works on observations unchanged.
    """

    def __init__(self, world: HiddenWorld, rewards: Rewards, seed: int) -> None:
        super().__init__(world.mdp, rewards, seed)
        self.world = world
        self.model = world.observation_model

    def step(self, action: int) -> int:
        action %= self.model.action_count
        true_action = self.world.true_action(self.state, action)
        if true_action < 0:
            self.idle(self.model.idle_operators[action])
        else:
            Simulator.step(self, true_action)
        return self.world.observation(self.state)

    def action_count(self, state: int) -> int:
        count = self.model.action_count if self.world.goes_on(state) else 0
        self.mdp.budget.spend(100 * count)
        return count

    def is_goal(self, state: int) -> bool:
        return self.world.has_arrived(state)

    def facts(self, state: int) -> tuple[str, ...]:
        return self.world.facts(state)

    def steps(self) -> Sequence[Step]:
        return self.model.actions

    def step_number(self, action: int) -> int:
        return action % self.model.action_count

    def size(self) -> int:
        per_observation = 8 * self.mdp.packed.layout.width + 24 * (1 + self.model.action_count)
        return self.mdp.size() + self.world.table.rows.count * per_observation
