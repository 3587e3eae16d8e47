"""A task as it seems to an agent that takes its observations for states."""

from planner.mdp.bridge import MDP
from rl.simulation.hidden_world import HiddenWorld


class Observed(MDP):
    """Has only the shape of an MDP, which is all that a table needs: the `world` takes the steps.

    A state is an observation, and its operators and steps are the screen's actions.
    """

    def __init__(self, world: HiddenWorld) -> None:
        self.world = world
        super().__init__(world.mdp.packed, world.mdp.budget)
        self.task = self.task._replace(steps=world.observation_model.actions)  # type: ignore[arg-type]

    def add_state(self) -> None:
        count = (
            self.world.observation_model.action_count if self.world.goes_on(self.state_count) else 0
        )
        self.budget.spend(100 * count)
        self._make_room(count)
        for action in range(count):
            self._add_action(action)
        self._end_state(self.world.has_arrived(self.state_count))

    def fact_numbers(self, state: int) -> list[int]:
        return self.world.fact_numbers(state)

    def size(self) -> int:
        return super().size() + self.world.mdp.size()
