"""The costs of ground operators as exact integers."""

import math
from array import array
from fractions import Fraction
from operator import itemgetter

from planner.errors import LimitReached
from planner.grounding.ground_task import MAX_COST, ROUND_COSTS
from planner.grounding.steps import Steps
from planner.language.model import Atom, Task, plain_number
from planner.runtime.budget import Budget


def scaled_costs(
    task: Task, steps: Steps, budget: Budget
) -> tuple[array[int], Fraction, list[int]]:
    """Each step's cost in units, the largest unit that divides them all, and the distinct ones."""
    distinct: dict[Fraction, int] = {}
    runs: list[tuple[list[int], int]] = []  # the steps' places in `distinct`, and their repeats

    def kind_of(step: int) -> int:
        return distinct.setdefault(task.cost_of(steps[step]), len(distinct))

    for operator, numbers in budget.paced(steps.by_operator()):
        terms = {term for entry in operator.cost if isinstance(entry, Atom) for term in entry.terms}
        columns = [at for at, each in enumerate(operator.parameters, 1) if each in terms]
        if not columns:
            runs.append(([kind_of(numbers[0])], len(numbers)))
            continue
        known: dict[object, int] = {}
        own = []
        entry_of = itemgetter(*columns)
        for step in budget.paced(numbers):
            entry = entry_of(steps.instance(step))
            if entry not in known:
                known[entry] = kind_of(step)
            own.append(known[entry])
        runs.append((own, 1))
    units, unit = _in_units(list(distinct), budget)
    costs = array("q")
    for kinds, repeats in budget.paced(runs):
        costs += array("q", map(units.__getitem__, kinds)) * repeats
    return costs, unit, units


def _in_units(costs: list[Fraction], budget: Budget) -> tuple[list[int], Fraction]:
    divisor = math.gcd(*(cost.numerator for cost in costs)) or 1
    scale = 1
    for cost in budget.paced(costs):
        scale = math.lcm(scale, cost.denominator)
    units = []
    for cost in budget.paced(costs):
        units.append(cost.numerator // divisor * (scale // cost.denominator))
        if units[-1] > MAX_COST:
            raise LimitReached(
                f"the cost {plain_number(cost)} has more than 18 digits when written as precisely "
                f"as the others. {ROUND_COSTS}"
            )
    return units, Fraction(divisor, scale)
