"""The true MDP behind a screen."""

from array import array

from planner.mdp.bridge import MDP
from planner.runtime.random_numbers import RandomNumbers
from planner.runtime.stack import Stack
from planner.runtime.tuple_table import TupleTable
from rl.simulation.observation_model import ObservationModel

GOES_ON, ARRIVED, STUCK = range(3)
MIN_CHANCE = 1e-300  # what is possible must never be rounded to 0


class HiddenWorld:
    """An observation is the visible facts, and whether the episode has ended, and how.

    Observations are numbered as they occur. Here an `action` is one of the screen's.
    """

    def __init__(self, mdp: MDP, observation_model: ObservationModel) -> None:
        self.mdp = mdp
        self.observation_model = observation_model
        self.table = TupleTable(mdp.budget)
        self.observations = Stack(mdp.budget)  # of each state, plus one
        self.state = 0  # of the episode that `take` goes on with
        self.operator = 0  # that its last step paid for
        self.observation(0)

    def observation(self, state: int) -> int:
        while self.observations.count <= state:
            self.observations.push(0)
        if not self.observations.items[state]:
            space = self.mdp.space
            if self.observation_model.may_clash:
                self.observation_model.look_at(space, state)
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

    def fact_numbers(self, observation: int) -> list[int]:
        return self.table.rows.row(observation)[1:]

    def meaning(self, state: int, action: int) -> int:
        """The MDP's action, or -1 where it is idle."""
        for own in range(self.mdp.first_actions[state], self.mdp.first_actions[state + 1]):
            if self.observation_model.action_of[self.mdp.operators[own]] == action:
                return own
        return -1

    def paid_operator(self, state: int, action: int) -> int:
        """The one whose cost the action has there."""
        own = self.meaning(state, action)
        return self.observation_model.idle_operators[action] if own < 0 else self.mdp.operators[own]

    def take(self, action: int, random: RandomNumbers) -> int:
        """Returns the next observation."""
        own = self.meaning(self.state, action)
        if own < 0:
            self.operator = self.observation_model.idle_operators[action]
        else:
            self.operator = self.mdp.operators[own]
            self.state = self.mdp.successor(self.state, own, self.mdp.draw(own, random))
        return self.observation(self.state)

    def forward(
        self, states: array[int], chances: array[float], action: int, observation: int
    ) -> dict[int, float]:
        """The chance of each next state together with the observation, or with -1 of any."""
        joint: dict[int, float] = {}
        self.mdp.budget.spend(100 * len(states))
        for at in range(len(states)):
            own = self.meaning(states[at], action)
            for branch in range(1 if own < 0 else self.mdp.branch_count(own)):
                state, chance = states[at], chances[at]
                if own >= 0:
                    state = self.mdp.successor(state, own, branch)
                    chance *= self.mdp.probability(own, branch)
                if observation < 0 or self.observation(state) == observation:
                    joint[state] = joint.get(state, 0.0) + max(chance, MIN_CHANCE)
        return joint
