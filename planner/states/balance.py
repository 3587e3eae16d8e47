"""Proves by induction that at most one fact of a group is ever true."""

from array import array

from planner.grounding.ground_task import GroundTask


class BalanceCheck:
    """`group_of` gives each fact's group, or -1. Afterwards `broken` marks the groups that fail.

    A group is balanced if each operator that adds a member also needs and deletes another.
    `operator` and `fact` are the first add that was not, or -1. No conditional effect may add a
    member.
    """

    def __init__(self, task: GroundTask, group_of: array[int], group_count: int) -> None:
        self.preconditions = task.rules.preconditions
        self.adds = task.rules.adds
        self.deletes = task.rules.deletes
        self.group_of = group_of
        self.broken = array("i", [0]) * group_count
        self.operator = -1
        self.fact = -1
        true_at_start = set()
        for fact in task.initial:
            if group_of[fact] in true_at_start:
                self.broken[group_of[fact]] = 1
            elif group_of[fact] >= 0:
                true_at_start.add(group_of[fact])
        for operator in range(len(task.steps)):
            self._check(operator)

    def _check(self, operator: int) -> None:
        for at in range(self.adds.starts[operator], self.adds.starts[operator + 1]):
            fact = self.adds.items[at]
            group = self.group_of[fact]
            if group >= 0 and not self.broken[group] and not self._is_balanced(operator, fact):
                self.broken[group] = 1
                if self.operator < 0:
                    self.operator = operator
                    self.fact = fact

    def _is_balanced(self, operator: int, added: int) -> bool:
        group = self.group_of[added]
        needed = -1
        for at in range(
            self.preconditions.starts[operator], self.preconditions.starts[operator + 1]
        ):
            if self.group_of[self.preconditions.items[at]] == group:
                if needed >= 0:
                    return True  # it needs two members, so it never applies
                needed = self.preconditions.items[at]
        for at in range(self.adds.starts[operator], self.adds.starts[operator + 1]):
            if self.adds.items[at] != added and self.group_of[self.adds.items[at]] == group:
                return False
        return needed == added or self.deletes.contains(operator, needed)
