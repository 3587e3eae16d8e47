"""The costs of ground operators as exact integers."""

from __future__ import annotations

import math
from array import array
from fractions import Fraction

from planner.errors import InputError, LimitReached
from planner.grounding.ground_task import MOST_COST, ROUND_COSTS
from planner.grounding.schema import Row, Schema
from planner.language.model import Atom, Step, Task, fact_text, plain_number
from planner.runtime.budget import Budget


def scaled_costs(task: Task, schemas: list[Schema], budget: Budget) -> tuple[array[int], Fraction]:
    """Each instance's cost in units, and the unit: the largest that divides them all."""
    exact = [
        _cost(task, schema, instance).as_integer_ratio()
        for schema in schemas
        for instance in budget.paced(schema.instances)
    ]
    distinct = set(exact)
    divisor = math.gcd(*(numerator for numerator, _ in distinct)) or 1
    scale = 1
    for _, denominator in budget.paced(distinct):
        scale = math.lcm(scale, denominator)
    units = {}
    for numerator, denominator in budget.paced(distinct):
        units[numerator, denominator] = numerator // divisor * (scale // denominator)
        if units[numerator, denominator] > MOST_COST:
            raise LimitReached(
                f"the cost {plain_number(Fraction(numerator, denominator))} has more than 18 "
                f"digits when written as precisely as the others. {ROUND_COSTS}"
            )
    return array("q", map(units.__getitem__, exact)), Fraction(divisor, scale)


def _cost(task: Task, schema: Schema, instance: Row) -> Fraction:
    cost = schema.operator.cost
    if not isinstance(cost, Atom):
        return cost
    assert schema.cost_entry
    entry = schema.cost_entry(instance)
    if entry not in task.values:
        step = Step(schema.operator, instance[: len(schema.operator.parameters)])
        raise InputError(
            f"the step `{step}` costs `{fact_text(entry)}`, which has no value",
            cost.position,
            f"Add `{fact_text(entry)} = ...` to the Initial Situation, or rule the step out in IF.",
        )
    return task.values[entry]
