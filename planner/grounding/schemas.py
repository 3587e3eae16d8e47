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
        # Each of these has an atom, whose facts are its instances, and a formula.
        self.strata = [
            [schema for rule in budget.paced(stratum) for schema in self._derived(rule)]
            for stratum in task.strata
        ]
        self.operators = [self._operator(operator) for operator in budget.paced(task.operators)]

    def _operator(self, operator: Operator) -> tuple[int, int]:
        self.queries.owner = operator.name, operator.position
        instance = self.queries.new_atom(operator.parameters)
        groups: dict[tuple[int, tuple[Variable, ...]], list[Effect]] = {}
        plain = []
        for effect in operator.effects:
            if effect.variables or members(effect.condition):
                groups.setdefault((id(effect.condition), effect.variables), []).append(effect)
            else:
                plain.append((effect.atom, effect.adds))
        effects = [self._effect(instance, group) for group in groups.values()]
        condition = normal(operator.precondition)
        return self._schema(instance, operator.parameters, condition, plain, effects)

    def _derived(self, rule: DerivedRule) -> list[tuple[int, int]]:
        self.queries.owner = rule.head.predicate, rule.head.position
        variables = tuple(free_variables(rule.head))
        return [
            self._schema(self.queries.new_atom(variables), variables, body, [(rule.head, True)], ())
            for body in members(normal(rule.body), needs_all=False)
        ]

    def _schema(
        self,
        instance: Atom,
        variables: tuple[Variable, ...],
        condition: Condition,
        changes: list[Literal],
        effects: Sequence[int],
    ) -> tuple[int, int]:
        adds = [atom for atom, holds in changes if holds]
        self.queries.add(self.queries.necessary(condition), variables, [instance, *adds])
        unsettled = [
            member
            for member in members(condition)
            if not (literal := as_literal(member)) or self.queries.is_fluent(literal[0])
        ]
        return self.queries.atom(instance), self._formula(
            unsettled, True, changes=changes, effects=effects
        )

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
