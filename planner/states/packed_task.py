"""A ground task, prepared for packed states."""

from collections.abc import Iterable

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.states.fact_uses import operator_index
from planner.states.layout import Layout
from planner.states.patterns import Patterns


class PackedTask:
    """A ground task's conditions and effects on packed states. State spaces can share one."""

    def __init__(self, task: GroundTask, budget: Budget) -> None:
        rules = task.rules
        self.task = task
        self.layout = layout = Layout(task, budget)
        self.conditions = Patterns(layout, rules.preconditions, rules.negative_preconditions)
        budget.spend(rules.preconditions.size)
        self.effects = Patterns(layout, rules.adds, rules.deletes)
        budget.check()
        self.goal = Patterns(layout, Rows(budget, [task.goal]), Rows(budget, [task.negative_goal]))
        self.start = self.state_pattern(task.initial, budget)
        self.index = operator_index(task, list(layout.group_sizes), budget)
        budget.check()
        self.conditional_effects = rules.effects_by_operator()

    def state_pattern(self, facts: Iterable[int], budget: Budget) -> Patterns:
        return Patterns(self.layout, Rows(budget, [facts]), Rows(budget, [()]))
