"""A table's policy, for following it in another MDP of the task, where states have other numbers.

`own_space` and `own_world` are those in which the agent has learnt.
"""

from planner.mdp.bridge import MDP
from planner.mdp.policies.policy import AT_RANDOM, GIVE_UP, Policy
from planner.runtime.arrays import zeros
from planner.runtime.random_numbers import RandomNumbers
from planner.states.space import StateSpace
from rl.agents.tabular import TabularAgent
from rl.simulation.hidden_world import HiddenWorld


class GreedyPolicy(Policy):
    """The agent's best action. In a state that it has never seen, the first."""

    def __init__(self, mdp: MDP, agent: TabularAgent, own_space: StateSpace) -> None:
        super().__init__(mdp)
        self.agent = agent
        self.own_space = own_space

    def action(self, state: int) -> int:
        own = self.own_space.find(self.mdp.space, state)
        if not 0 <= own < self.agent.state_count:
            return self.mdp.first_actions[state]
        place = self.agent.best_actions[own] - self.agent.first_actions[own]
        return self.mdp.first_actions[state] + place


class MixedPolicy(Policy):
    """Each action with the agent's `share`. In a state that it has never seen, all alike."""

    def __init__(self, mdp: MDP, agent: TabularAgent, own_space: StateSpace) -> None:
        super().__init__(mdp)
        self.agent = agent
        self.own_space = own_space
        self.shares = zeros("d", len(mdp.task.costs))  # of the actions of the state at hand

    def action(self, state: int) -> int:
        own = self.own_space.find(self.mdp.space, state)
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
        return self.agent.share(own, self.agent.first_actions[own] + place)


class ObservingPolicy(MixedPolicy):
    """The policy of an agent that sees observations, as a policy over the true states.

    An idle action changes neither the state nor what the agent does next. So it is left out: the
    other actions share its chance, and `delay` has the mean cost of idling until one is taken.
    """

    def __init__(
        self, world: HiddenWorld, agent: TabularAgent, own_world: HiddenWorld, is_greedy: bool
    ) -> None:
        super().__init__(world.mdp, agent, own_world.mdp.space)
        self.world = world
        self.own_world = own_world
        self.is_greedy = is_greedy
        self.costs = world.mdp.task.costs
        self.is_counted = zeros("b", world.observation_model.action_count)
        self.idle_costs = zeros("d", agent.state_count + 1)  # by observation; 0 until worked out

    def action(self, state: int) -> int:
        model, own = self.world.observation_model, self.own_world.find(self.world, state)
        first, end = self.mdp.first_actions[state], self.mdp.first_actions[state + 1]
        moving, idling = 0.0, self._all_idle(own if own < self.agent.state_count else -1)
        for true_action in range(first, end):
            action = model.action_of[self.mdp.operators[true_action]]
            share = 0.0
            if not self.is_counted[action]:  # several steps may share one action
                share = self._own_share(own, action, model.action_count)
            self.shares[true_action - first], self.is_counted[action] = share, 1
            moving += share
            idling -= share * self.costs[model.idle_operators[action]]
        for true_action in range(first, end):
            self.is_counted[model.action_of[self.mdp.operators[true_action]]] = 0
            self.shares[true_action - first] /= moving or 1.0
        self.delay = max(idling, 0.0) / moving if moving else 0.0
        return AT_RANDOM if moving else GIVE_UP

    def _all_idle(self, own: int) -> float:
        """The mean cost of a step at that observation, if every action were idle."""
        model = self.world.observation_model
        if not self.idle_costs[own + 1]:
            self.mdp.budget.spend(model.action_count)
            for action in range(model.action_count):
                share = self._own_share(own, action, model.action_count)
                self.idle_costs[own + 1] += share * self.costs[model.idle_operators[action]]
        return self.idle_costs[own + 1]

    def _own_share(self, own: int, place: int, count: int) -> float:
        if self.is_greedy and 0 <= own < self.agent.state_count:
            return self.agent.first_actions[own] + place == self.agent.best_actions[own]
        return MixedPolicy._own_share(self, own, place, count)
