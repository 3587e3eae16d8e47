"""An agent's policy, in another MDP of its task."""

from planner.mdp.bridge import MDP
from planner.mdp.policies.policy import AT_RANDOM, GIVE_UP, Policy
from planner.runtime.arrays import zeros
from planner.runtime.random_numbers import RandomNumbers
from rl.agents.tabular import TabularAgent
from rl.simulation.hidden_world import HiddenWorld


class GreedyPolicy(Policy):
    """An agent's best actions, in another MDP of its task. Where it never was, the first."""

    def __init__(self, mdp: MDP, agent: TabularAgent) -> None:
        super().__init__(mdp)
        self.agent = agent

    def action(self, state: int) -> int:
        own = self.agent.mdp.space.find(self.mdp.space, state)
        if not 0 <= own < self.agent.state_count:
            return self.mdp.first_actions[state]
        place = self.agent.best_actions[own] - self.agent.mdp.first_actions[own]
        return self.mdp.first_actions[state] + place


class MixedPolicy(Policy):
    """Where the agent never was, it acts at random."""

    def __init__(self, mdp: MDP, agent: TabularAgent) -> None:
        super().__init__(mdp)
        self.agent = agent
        self.shares = zeros("d", len(mdp.task.costs))  # of the actions of the state at hand

    def action(self, state: int) -> int:
        own = self.agent.mdp.space.find(self.mdp.space, state)
        count = self.mdp.first_actions[state + 1] - self.mdp.first_actions[state]
        for place in range(count):
            self.shares[place] = self._own_share(own, place, count)
        return AT_RANDOM

    def share(self, state: int, action: int) -> float:
        return self.shares[action - self.mdp.first_actions[state]]

    def draw(self, state: int, random: RandomNumbers) -> int:
        first, left = self.mdp.first_actions[state], random.fraction()
        chosen = first
        for action in range(first, self.mdp.first_actions[state + 1]):
            if left >= 0 and self.shares[action - first] > 0:
                chosen = action
                left -= self.shares[action - first]
        return chosen

    def _own_share(self, own: int, place: int, count: int) -> float:
        if not 0 <= own < self.agent.state_count:
            return 1.0 / count
        return self.agent.share(own, self.agent.mdp.first_actions[own] + place)


class ObservingPolicy(MixedPolicy):
    """That of an agent with hidden facts, in the true states.

    An idle action changes neither the state nor what the agent does next. So it is left out: the
    other actions share its chance, and `delay` has the mean cost of idling until one is taken.
    """

    def __init__(
        self, world: HiddenWorld, agent: TabularAgent, own_world: HiddenWorld, is_greedy: bool
    ) -> None:
        super().__init__(world.mdp, agent)
        self.world = world
        self.own_world = own_world
        self.is_greedy = is_greedy
        self.costs = world.mdp.task.costs
        self.is_counted = zeros("b", world.observation_model.action_count)
        self.idle_costs = zeros("d", agent.state_count + 1)  # by observation; 0 until worked out

    def action(self, state: int) -> int:
        observation_model, own = (
            self.world.observation_model,
            self.own_world.find(self.world, state),
        )
        first, end = self.mdp.first_actions[state], self.mdp.first_actions[state + 1]
        moving, idling = 0.0, self._all_idle(own if own < self.agent.state_count else -1)
        for meant in range(first, end):
            action = observation_model.action_of[self.mdp.operators[meant]]
            share = (
                0.0
                if self.is_counted[action]
                else self._own_share(own, action, observation_model.action_count)
            )
            self.shares[meant - first], self.is_counted[action] = share, 1
            moving += share
            idling -= share * self.costs[observation_model.idle_operators[action]]
        for meant in range(first, end):
            self.is_counted[observation_model.action_of[self.mdp.operators[meant]]] = 0
            self.shares[meant - first] /= moving or 1.0
        self.delay = max(idling, 0.0) / moving if moving else 0.0
        return AT_RANDOM if moving else GIVE_UP

    def _all_idle(self, own: int) -> float:
        """The mean cost of a step at that observation, if every action were idle."""
        observation_model = self.world.observation_model
        if not self.idle_costs[own + 1]:
            self.mdp.budget.spend(observation_model.action_count)
            for action in range(observation_model.action_count):
                share = self._own_share(own, action, observation_model.action_count)
                self.idle_costs[own + 1] += (
                    share * self.costs[observation_model.idle_operators[action]]
                )
        return self.idle_costs[own + 1]

    def _own_share(self, own: int, place: int, count: int) -> float:
        if self.is_greedy and 0 <= own < self.agent.state_count:
            return self.agent.mdp.first_actions[own] + place == self.agent.best_actions[own]
        return MixedPolicy._own_share(self, own, place, count)
