"""A POMDP: the true MDP, together with what is observed in each of its states."""

from planner.mdp.bridge import MDP
from planner.runtime.stack import Stack
from planner.runtime.tuple_table import TupleTable
from rl.simulation.observation_model import ObservationModel

GOES_ON, ARRIVED, STUCK = range(3)


class HiddenWorld:
    """An observation is the visible facts, and whether the episode has ended, and how.

    Observations are numbered as they occur. An `action` is one of the observation model's, and a
    true action one of the MDP's.
    """

    def __init__(self, mdp: MDP, observation_model: ObservationModel) -> None:
        self.mdp = mdp
        self.observation_model = observation_model
        self.table = TupleTable(mdp.budget)
        self.observations = Stack(mdp.budget)  # of each state, plus one
        self.observation(0)

    def observation(self, state: int) -> int:
        while self.observations.count <= state:
            self.observations.push(0)
        if not self.observations.items[state]:
            space = self.mdp.space
            if self.observation_model.may_clash:
                self.observation_model.check_actions(space, state)
            is_stuck = self.mdp.is_terminal(state)
            self.table.push(ARRIVED if self.mdp.is_goal[state] else STUCK if is_stuck else GOES_ON)
            for at in range(space.find_facts(state)):
                if self.observation_model.is_visible[space.facts[at]]:
                    self.table.push(space.facts[at])
            self.observations.items[state] = self.table.add() + 1
        return self.observations.items[state] - 1

    def find(self, other: HiddenWorld, state: int) -> int:
        """The number here of what is observed in another world's state, or -1."""
        seen, rows = other.observation(state), other.table.rows
        for at in range(rows.starts[seen], rows.starts[seen + 1]):
            self.table.push(rows.items[at])
        return self.table.find()

    def goes_on(self, observation: int) -> bool:
        return self.table.rows.row(observation)[0] == GOES_ON

    def has_arrived(self, observation: int) -> bool:
        return self.table.rows.row(observation)[0] == ARRIVED

    def facts(self, observation: int) -> tuple[str, ...]:
        return self.mdp.task.named(self.table.rows.row(observation)[1:])

    def true_action(self, state: int, action: int) -> int:
        """What the action does in the state, or -1 if it is idle there."""
        for own in range(self.mdp.first_actions[state], self.mdp.first_actions[state + 1]):
            if self.observation_model.action_of[self.mdp.operators[own]] == action:
                return own
        return -1

    def paid_operator(self, state: int, action: int) -> int:
        """The ground operator whose cost the action has in the state."""
        own = self.true_action(state, action)
        return self.observation_model.idle_operators[action] if own < 0 else self.mdp.operators[own]
