"""Cumulative regret: the sum over an agent's steps of V*(s) - Q*(s, a)."""

from planner.mdp.bridge import MDP
from planner.runtime.stack import Stack
from rl.agents.tabular import TabularAgent


class Regret:
    """`gaps` has V*(s) - Q*(s, a) for each action of a fully explored MDP."""

    def __init__(self, whole: MDP, gaps: memoryview[float]) -> None:
        self.whole = whole
        self.gaps = gaps
        self.first_actions = Stack(whole.budget)  # in the whole MDP, of the agent's states

    def total(self, agent: TabularAgent) -> float:
        for state in range(self.first_actions.count, agent.state_count):
            same = self.whole.space.find(agent.mdp.space, state)
            self.first_actions.push(self.whole.first_actions[same])
        regret = 0.0
        for state in range(agent.state_count):
            shift = self.first_actions.items[state] - agent.mdp.first_actions[state]
            for action in range(agent.mdp.first_actions[state], agent.mdp.first_actions[state + 1]):
                regret += agent.visits[action] * self.gaps[action + shift]
        return regret
