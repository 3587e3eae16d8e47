"""Grounding: from a task with variables to its reachable facts and steps, as integers."""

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


class Reach(NamedTuple):
    """What grounding finds out and a ground task leaves out. It may overstate what can happen."""

    # The facts in rules that can be true, each with whether it always is. Others never change.
    facts: dict[Fact, bool]
    # Each goal's ground literals, `2 * fact + negated`, or None if it can never hold.
    goals: list[tuple[Condition, list[int] | None]]


def ground(task: Task, budget: Budget) -> GroundTask:
    check_task(task)
    with budget.doing(lambda: "grounding"):
        return _Grounder(task, budget).ground()


def ground_with_reach(task: Task, budget: Budget) -> tuple[GroundTask, Reach]:
    with budget.doing(lambda: "grounding"):
        grounder = _Grounder(task, budget)
        return grounder.ground(), grounder.reach()


class _Grounder:
    def __init__(self, task: Task, budget: Budget) -> None:
        self._task, self._budget = task, budget

    def ground(self) -> GroundTask:
        self._schemas = Schemas(self._task, self._budget)  # the task as a Datalog program
        self._instantiate(self._evaluate_datalog())
        self._check_reachability()
        self._prune()
        return self._assemble()

    def _evaluate_datalog(self) -> Joins:
        """Finds every fact and every binding of an operator that may be reachable."""
        joins = Joins(self._task, self._schemas.queries, self._budget)
        joins.saturate()
        return joins

    def _instantiate(self, joins: Joins) -> None:
        """Makes a ground rule of each binding. The joins' hash tables are then freed."""
        instances = Instances(self._schemas, joins, self._budget)
        self._rules, self._initial = instances.rules, instances.initial()
        conditions = [condition for condition, _ in self._schemas.goals]
        self._goals = list(zip(conditions, instances.goals, strict=True))
        self._tuples = joins.database.facts.rows
        self._origins = instances.conditions.origins.to_list()  # each fact's tuple, or -1
        self._predicates = list(self._schemas.queries.predicates)
        self._objects = list(self._task.objects)

    def _check_reachability(self) -> None:
        """Finds the rules that can apply. A goal that can never hold loses its literals."""
        found = Reachability(self._rules, len(self._origins), self._initial, self._budget)
        self._reachability = found
        self._goals = [
            (condition, literals if all(map(found.can_hold, literals or ())) else None)
            for condition, literals in self._budget.paced(self._goals)
        ]

    def _prune(self) -> None:
        """Keeps those rules, and the changing facts that they or the goal read, derived last."""
        found, count = self._reachability, len(self._origins)
        self._goal = list(dict.fromkeys(each for _, own in self._goals for each in own or ()))
        in_goal = {literal >> 1 for literal in self._goal if not found.is_constant(literal >> 1)}
        self._kept = [fact for fact in range(count) if fact in in_goal or found.matters(fact)]
        is_derived = found.is_derived.to_list()
        self._kept.sort(key=is_derived.__getitem__)
        self._basic_count = len(self._kept) - sum(map(is_derived.__getitem__, self._kept))
        self._numbers = numbering(self._kept, count, self._budget)
        self._rules = self._rules.selected(found.can_apply, self._numbers)

    def _assemble(self) -> GroundTask:
        task, schemas, numbers = self._task, self._schemas, self._numbers
        keys = [schemas.queries.atoms.row(atom)[0] for atom, _ in schemas.operators]
        operators = dict(zip(keys, task.operators, strict=True))
        steps = Steps(self._rules, self._tuples, operators, self._objects)
        costs, cost_unit, distinct = scaled_costs(task, steps, self._budget)
        probabilities, branch_counts = steps.chances()
        facts = [*map(self._named, self._budget.paced(self._kept))]
        goal = renumbered([literal >> 1 for literal in self._goal if not literal & 1], numbers)
        impossible = [condition for condition, literals in self._goals if literals is None]
        if impossible:
            goal.append(len(facts))
            facts.append(UNREACHABLE)
        return GroundTask(
            lifted=task,
            facts=facts,
            basic_count=self._basic_count,
            steps=steps,
            initial=renumbered(self._initial, numbers),
            goal=goal,
            negative_goal=renumbered([each >> 1 for each in self._goal if each & 1], numbers),
            rules=self._rules,
            costs=costs,
            cost_unit=cost_unit,
            cheapest=min(distinct, default=0),
            max_cost=max(distinct, default=0),
            probabilities=probabilities,
            branch_counts=branch_counts,
            impossible_goals=[condition_text(each, {}, task.language) for each in impossible],
        )

    def reach(self) -> Reach:
        found, number_of = self._reachability, self._numbers.get
        facts = {
            self._named(fact): found.is_constant(fact)
            for fact in self._budget.paced(range(len(self._origins)))
            if self._origins[fact] >= 0 and found.can_hold(2 * fact)
        }

        def changing(literals: list[int]) -> list[int]:
            kept = [each for each in literals if number_of(each >> 1) >= 0]
            return [2 * number_of(each >> 1) + (each & 1) for each in kept]

        return Reach(facts, [(goal, own and changing(own)) for goal, own in self._goals])

    def _named(self, fact: int) -> Fact:
        if self._origins[fact] < 0:
            return DISJUNCTION, str(fact)
        predicate, *arguments = self._tuples.row(self._origins[fact])
        return (self._predicates[predicate], *map(self._objects.__getitem__, arguments))
