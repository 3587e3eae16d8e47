"""A task's operators, derived rules and goals as formulas over integers."""

from collections.abc import Iterable, Sequence

from planner.grounding.queries import Queries
from planner.language.model import (
    Atom,
    Condition,
    DerivedRule,
    Effect,
    Junction,
    Operator,
    Quantified,
    Task,
    Variable,
)
from planner.language.normal_form import Literal, as_literal, free_variables, members, normal
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack

# An atom, whose facts are the instances, and a formula for each branch.
type Schema = tuple[int, list[int]]


class Schemas:
    """A formula is a conjunction or a disjunction, of `literals` and of other formulas, `parts`.

    If it has a guard, it is quantified: it stands for those members under each match of that
    query, which leaves out only values that cannot matter. The formula of an operator, an effect
    or a derived rule also has `changes`: literals to make true.
    """

    def __init__(self, task: Task, budget: Budget) -> None:
        self.queries = Queries(task, budget)
        self.needs_all = Stack(budget)
        self.guards = Stack(budget)  # a query, or -1
        self.literals = Rows(budget)
        self.parts = Rows(budget)
        self.free_slots = Rows(budget)  # of a quantifier: the variables that it depends on
        self.changes = Rows(budget)
        self.effects = Rows(budget)  # of an operator: the formulas of its conditional effects
        self.goals = [(goal, self._formula([goal], True)) for goal in members(normal(task.goal))]
        self.strata = [
            [schema for rule in budget.paced(stratum) for schema in self._derived(rule)]
            for stratum in task.strata
        ]
        self.operators = [self._operator(operator) for operator in budget.paced(task.operators)]

    def _operator(self, operator: Operator) -> Schema:
        self.queries.owner = operator.name, operator.position
        branches = [branch.effects for branch in operator.branches()]
        return self._schema(operator.parameters, normal(operator.precondition), branches)

    def _derived(self, rule: DerivedRule) -> list[Schema]:
        self.queries.owner = rule.head.predicate, rule.head.position
        return [
            self._schema(tuple(free_variables(rule.head)), body, [(Effect(rule.head, True),)])
            for body in members(normal(rule.body), needs_all=False)
        ]

    def _schema(
        self,
        variables: tuple[Variable, ...],
        condition: Condition,
        branches: list[tuple[Effect, ...]],
    ) -> Schema:
        instance = self.queries.new_atom(variables)
        unsettled = [
            member
            for member in members(condition)
            if not (literal := as_literal(member)) or self.queries.is_fluent(literal[0])
        ]
        formulas, heads = [], [instance]
        for branch in branches:
            groups: dict[tuple[int, tuple[Variable, ...]], list[Effect]] = {}
            changes = []
            for effect in branch:
                if effect.variables or members(effect.condition):
                    groups.setdefault((id(effect.condition), effect.variables), []).append(effect)
                else:
                    changes.append((effect.atom, effect.adds))
            effects = [self._effect(instance, group) for group in groups.values()]
            formulas.append(self._formula(unsettled, True, changes=changes, effects=effects))
            heads += [atom for atom, adds in changes if adds]
        self.queries.add(self.queries.necessary(condition), variables, heads)
        return self.queries.atom(instance), formulas

    def _effect(self, instance: Atom, group: list[Effect]) -> int:
        variables, condition = group[0].variables, normal(group[0].condition)
        necessary = self.queries.necessary(condition)
        if adds := [effect.atom for effect in group if effect.adds]:
            self.queries.add([(instance, True), *necessary], variables, adds)
        guard = self.queries.add(necessary, variables) if variables else -1
        changes = [(effect.atom, effect.adds) for effect in group]
        return self._formula(members(condition), True, guard, changes=changes)

    def _compound(self, condition: Condition) -> int:
        if isinstance(condition, Junction):
            return self._formula(condition.parts, condition.needs_all)
        assert isinstance(condition, Quantified)
        variables, part, needs_all = condition
        guard = self.queries.add(self.queries.necessary(part, not needs_all), variables)
        return self._formula(members(part, needs_all), needs_all, guard, free_variables(condition))

    def _formula(
        self,
        conditions: Iterable[Condition],
        needs_all: bool,
        guard: int = -1,
        free: Iterable[Variable] = (),
        changes: Iterable[Literal] = (),
        effects: Sequence[int] = (),
    ) -> int:
        literals, parts = [], []
        for condition in conditions:
            if literal := as_literal(condition):
                literals.append(literal)
            else:
                parts.append(self._compound(condition))
        self.needs_all.push(needs_all)
        self.guards.push(guard)
        self.literals.append(self.queries.literals(literals))
        self.parts.append(parts)
        self.free_slots.append(self.queries.slots_of(free))
        self.changes.append(self.queries.literals(changes))
        return self.effects.append(effects)
