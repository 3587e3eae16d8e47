"""Which facts need a bit of their own, and the successor generator's index of operators."""

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack


def facts_needing_a_bit(task: GroundTask, budget: Budget) -> list[int]:
    """Those that cannot share a field.

    One mask can neither test that a member is false, nor delete it only if it is the true one.
    """
    rules = task.rules
    is_alone = Stack(budget, len(task.facts))
    for fact in task.negative_goal:
        is_alone.items[fact] = 1
    for at in range(rules.negative_preconditions.size):
        is_alone.items[rules.negative_preconditions.items[at]] = 1
    budget.check()
    for rule in range(rules.count):
        for at in range(rules.deletes.starts[rule], rules.deletes.starts[rule + 1]):
            fact = rules.deletes.items[at]
            if rules.is_effect(rule) or not rules.preconditions.contains(rule, fact):
                is_alone.items[fact] = 1
    return [fact for fact in range(is_alone.count) if is_alone.items[fact]]


def operator_index(task: GroundTask, group_sizes: list[int], budget: Budget) -> Rows:
    """For each fact, the operators to test where it is true. A last row has those to test always.

    The precondition chosen is the one least likely to hold: of the largest group, and then needed
    by the fewest rules. Derived facts are in no group, and are never chosen.
    """
    preconditions = task.rules.preconditions
    always = len(task.facts)
    sizes = Stack(budget, 0, [*group_sizes, 0])
    users = Stack(budget, always + 1)
    for at in range(preconditions.size):
        users.items[preconditions.items[at]] += 1
    keys = Rows(budget)
    for operator in range(task.rules.operator_count):
        best = always
        for at in range(preconditions.starts[operator], preconditions.starts[operator + 1]):
            fact = preconditions.items[at]
            if sizes.items[fact] > sizes.items[best] or (
                sizes.items[fact] == sizes.items[best] and users.items[fact] < users.items[best]
            ):
                best = fact
        keys.push(best)
        keys.end_row()
    return keys.inverted(always + 1)
