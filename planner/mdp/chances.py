"""Draws the outcomes of steps."""

from planner.grounding.ground_task import GroundTask
from planner.runtime.random_numbers import RandomNumbers


class Chances:
    def __init__(self, task: GroundTask) -> None:
        self.branch_counts = task.branch_counts
        self.probabilities = task.probabilities

    def draw(self, operator: int, random: RandomNumbers) -> int:
        """Samples a branch of the step whose first ground operator is `operator`."""
        branch = 0
        if self.branch_counts[operator] > 1:
            left = random.fraction()
            for earlier in range(operator, operator + self.branch_counts[operator] - 1):
                left -= self.probabilities[earlier]
                branch += left >= 0
        return branch
