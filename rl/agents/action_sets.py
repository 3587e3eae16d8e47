"""All that a tabular agent knows of its task: which actions each state has."""

from planner.runtime.arrays import grown, zeros
from planner.runtime.budget import Budget


class ActionSets:
    """State s has the actions from `first[s]` up to `first[s + 1]`: none if it is terminal."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.first = zeros("i", 1024)

    def add(self, state: int, action_count: int) -> None:
        """States are added in the order of their numbers."""
        if state + 1 == len(self.first):
            self.first = grown(self.first, state + 2, self.budget)
        self.first[state + 1] = self.first[state] + action_count

    def count(self, state: int) -> int:
        return self.first[state + 1] - self.first[state]
