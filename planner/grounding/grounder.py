"""Finds the reachable facts and steps, and compiles away what never changes."""

from typing import NamedTuple

from planner.grounding.costs import scaled_costs
from planner.grounding.ground_task import GroundTask, numbering, renumbered
from planner.grounding.instances import Instances
from planner.grounding.joins import Joins
from planner.grounding.reachability import Reachability
from planner.grounding.schemas import Schemas
from planner.grounding.steps import Steps
from planner.language.model import Condition, Fact, Task, check_task
from planner.language.notation import condition_text
from planner.runtime.budget import Budget

UNREACHABLE = ("(unreachable)",)  # stands in the goal for the parts of it that can never hold
DISJUNCTION = "(or)"


def ground(task: Task, budget: Budget) -> GroundTask:
    check_task(task)
    with budget.doing(lambda: "grounding"):
        return _ground(task, budget, None)


class Reach(NamedTuple):
    """What grounding finds out and a ground task leaves out. It may overstate what can happen."""

    # The facts in rules that can be true, each with whether it always is. Others never change.
    facts: dict[Fact, bool]
    # Each goal's ground literals, `2 * fact + negated`, or None if it can never hold.
    goals: list[tuple[Condition, list[int] | None]]


def ground_with_reach(task: Task, budget: Budget) -> tuple[GroundTask, Reach]:
    reach = Reach({}, [])
    with budget.doing(lambda: "grounding"):
        return _ground(task, budget, reach), reach


def _ground(task: Task, budget: Budget, reach: Reach | None) -> GroundTask:
    schemas = Schemas(task, budget)
    joins = Joins(task, schemas.queries, budget)
    joins.saturate()
    instances = Instances(schemas, joins, budget)
    rules, goals, initial = instances.rules, instances.goals, instances.initial()
    origins, tuples = instances.conditions.origins.to_list(), joins.database.facts.rows
    del instances, joins  # and their hash tables
    reachability = Reachability(rules, len(origins), initial, budget)

    impossible, goal = [], {}
    for (condition, _), literals in zip(schemas.goals, budget.paced(goals), strict=True):
        if literals is None or not all(map(reachability.can_hold, literals)):
            impossible.append(condition_text(condition, {}, task.language))
        else:
            goal.update(dict.fromkeys(literals))
    in_goal = {literal >> 1 for literal in goal if not reachability.is_constant(literal >> 1)}
    kept = [fact for fact in range(len(origins)) if fact in in_goal or reachability.matters(fact)]
    is_derived = reachability.is_derived.to_list()
    kept.sort(key=is_derived.__getitem__)
    numbers = numbering(kept, len(origins), budget)
    rules = rules.selected(reachability.can_apply, numbers)

    predicates, objects = list(schemas.queries.predicates), list(task.objects)

    def named(fact: int) -> Fact:
        if origins[fact] < 0:
            return DISJUNCTION, str(fact)
        predicate, *arguments = tuples.row(origins[fact])
        return (predicates[predicate], *map(objects.__getitem__, arguments))

    if reach is not None:
        for fact in budget.paced(range(len(origins))):
            if origins[fact] >= 0 and reachability.can_hold(2 * fact):
                reach.facts[named(fact)] = reachability.is_constant(fact)
        for (condition, _), literals in zip(schemas.goals, goals, strict=True):
            own = None
            if literals is not None and all(map(reachability.can_hold, literals)):
                changing = [each for each in literals if each >> 1 in in_goal]
                own = [2 * numbers.get(each >> 1) + (each & 1) for each in changing]
            reach.goals.append((condition, own))

    keys = [schemas.queries.atoms.row(atom)[0] for atom, _ in schemas.operators]
    steps = Steps(rules, tuples, dict(zip(keys, task.operators, strict=True)), objects)
    costs, cost_unit, distinct = scaled_costs(task, steps, budget)
    probabilities, branch_counts = steps.chances()
    positive_goal = renumbered([literal >> 1 for literal in goal if not literal & 1], numbers)
    return GroundTask(
        lifted=task,
        facts=[*map(named, budget.paced(kept)), *[UNREACHABLE] * bool(impossible)],
        basic_count=len(kept) - sum(map(is_derived.__getitem__, kept)),
        steps=steps,
        initial=renumbered(initial, numbers),
        goal=positive_goal + [len(kept)] * bool(impossible),
        negative_goal=renumbered([literal >> 1 for literal in goal if literal & 1], numbers),
        rules=rules,
        costs=costs,
        cost_unit=cost_unit,
        cheapest=min(distinct, default=0),
        max_cost=max(distinct, default=0),
        probabilities=probabilities,
        branch_counts=branch_counts,
        impossible_goals=impossible,
    )
