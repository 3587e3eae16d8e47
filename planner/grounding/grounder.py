"""Numbers the reachable facts and steps, and compiles away what never changes."""

from collections.abc import Callable, Iterable

from planner.errors import InputError, SettingError
from planner.grounding.costs import scaled_costs
from planner.grounding.ground_task import GroundTask
from planner.grounding.reachability import Reachability
from planner.grounding.schema import Row, Schema, literals
from planner.language.model import Fact, Step, Task, fact_text
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows


def ground(task: Task, budget: Budget) -> GroundTask:
    if not isinstance(task, Task):
        raise SettingError(f"{task!r} is not a task: read its files with `planner.load` first")
    with budget.doing(lambda: "grounding"):
        return _ground(task, budget)


def _ground(task: Task, budget: Budget) -> GroundTask:
    if task.strata:
        raise InputError("derived predicates are not supported", task.strata[0][0].head.position)
    schemas = [Schema(operator) for operator in budget.paced(task.operators)]
    reachability = Reachability(task, schemas, budget)
    changing = reachability.reached.difference(reachability.initial) | reachability.deleted
    numbers: dict[Fact, int] = {}

    def read(facts: Iterable[Fact]) -> set[int]:
        return {numbers.setdefault(fact, len(numbers)) for fact in facts if fact in changing}

    def written(facts: Iterable[Fact]) -> set[int]:
        return {numbers[fact] for fact in facts if fact in numbers}

    def rows(row_of: Callable[[Schema, Row], set[int]]) -> Rows:
        return Rows(
            sorted(row_of(schema, instance))
            for schema in schemas
            for instance in budget.paced(schema.instances)
        )

    preconditions = rows(lambda schema, row: read([pick(row) for pick in schema.needs]))
    negative = rows(lambda schema, row: read([pick(row) for pick in schema.forbids]))
    goals = dict.fromkeys((atom.fact({}), holds) for atom, holds in literals(task.goal, None))
    impossible = [
        (fact, holds)
        for fact, holds in goals
        if not (fact in reachability.reached if holds else reachability.can_be_false(fact))
    ]
    changing.update(fact for fact, _ in impossible)  # kept, so that no state passes the goal test
    goal = sorted(read(fact for fact, holds in goals if holds))
    negative_goal = sorted(read(fact for fact, holds in goals if not holds))
    costs, cost_unit = scaled_costs(task, schemas, budget)
    return GroundTask(
        lifted=task,
        facts=list(numbers),
        steps=[
            Step(schema.operator, instance[: len(schema.operator.parameters)])
            for schema in schemas
            for instance in budget.paced(schema.instances)
        ],
        initial=sorted(written(reachability.initial)),
        goal=goal,
        negative_goal=negative_goal,
        preconditions=preconditions,
        negative_preconditions=negative,
        adds=rows(lambda schema, row: written([pick(row) for pick in schema.adds])),
        deletes=rows(lambda schema, row: written(schema.deleted(row))),
        costs=costs,
        cost_unit=cost_unit,
        impossible_goals=[("" if holds else "!") + fact_text(fact) for fact, holds in impossible],
    )
