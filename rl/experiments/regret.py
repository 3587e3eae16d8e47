"""Cumulative regret: the sum over an agent's steps of V*(s) - Q*(s, a)."""

from planner.mdp.bridge import MDP
from planner.runtime.stack import Stack
from rl.simulation.simulator import Simulator


class Regret:
    """Of one run. `gaps` has V*(s) - Q*(s, a) for each action of a fully explored MDP."""

    def __init__(self, whole: MDP, gaps: memoryview[float]) -> None:
        self.whole = whole
        self.gaps = gaps
        self.first_actions = Stack(whole.budget)  # in the whole MDP, of the simulator's states

    def total(self, simulator: Simulator) -> float:
        """The first call must come before the first step, since it starts the count of visits."""
        if not simulator.counts_visits:
            simulator.count_visits(self.whole.action_count)
        mdp, regret = simulator.mdp, 0.0
        for state in range(self.first_actions.count, mdp.state_count):
            same = self.whole.space.find(mdp.space, state)
            self.first_actions.push(self.whole.first_actions[same])
        for state in range(mdp.state_count):
            shift = self.first_actions.items[state] - mdp.first_actions[state]
            for action in range(mdp.first_actions[state], mdp.first_actions[state + 1]):
                regret += simulator.visits[action] * self.gaps[action + shift]
        return regret
