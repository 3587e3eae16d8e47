"""A ground task, prepared for packed states."""

from collections import Counter

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.states.layout import Layout
from planner.states.patterns import Patterns


class PackedTask:
    """A ground task's conditions and effects on packed states. State spaces can share one."""

    def __init__(self, task: GroundTask, budget: Budget) -> None:
        self.task = task
        self.layout = Layout(task, budget)
        self.conditions = Patterns(self.layout, task.preconditions, task.negative_preconditions)
        self.effects = Patterns(self.layout, task.adds, task.deletes)
        self.goal = Patterns(self.layout, Rows([task.goal]), Rows([task.negative_goal]))
        self.start = Patterns(self.layout, Rows([task.initial]), Rows([()]))
        self.index = _operator_index(task, self.layout, self.conditions, budget)


def _operator_index(task: GroundTask, layout: Layout, conditions: Patterns, budget: Budget) -> Rows:
    """For each fact, the operators to test where it is true. A last row has those to test always.

    The precondition chosen is the one least likely to hold: of the largest group, and then needed
    by the fewest operators.
    """
    users = Counter(task.preconditions.items)
    likelihoods = [(-size, users[fact]) for fact, size in enumerate(layout.group_sizes)]
    always = len(task.facts)
    keys = Rows(
        ()
        if conditions.is_impossible(operator)
        else (min(task.preconditions.row(operator), key=likelihoods.__getitem__, default=always),)
        for operator in budget.paced(range(len(task.steps)))
    )
    return keys.inverted(always + 1)
