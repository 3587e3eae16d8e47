"""A classical problem of the unified-planning library, as a lifted model.

The library's PDDL writer would not do: it fails on constant conditions, and omits some costs.
"""

import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Context
from fractions import Fraction
from itertools import count, product
from typing import Any

from planner.errors import InputError
from planner.language.model import (
    ALWAYS,
    EQUALS,
    Atom,
    Condition,
    Effect,
    Fact,
    Junction,
    Not,
    Operator,
    Quantified,
    Task,
    Term,
    Variable,
    value_marker,
)
from planner.runtime.budget import Budget
from planner.source import NOWHERE, Source

type Scope = Mapping[Any, Variable]  # for the library's parameters and variables

# Sums of costs are exact, which leaves no room for all the digits of a float.
_COST_DIGITS = Context(prec=10)
_ARITHMETIC: frozendict[str, Callable[..., Any]] = frozendict(
    PLUS=lambda *terms: sum(terms),
    TIMES=lambda *factors: math.prod(factors),
    MINUS=operator.sub,
    DIV=lambda dividend, divisor: dividend / divisor if divisor else None,
    LE=operator.le,
    LT=operator.lt,
    EQUALS=operator.eq,
)


class ProblemReader:
    """`items` has the library's action or object for each name in the task.

    A negative cost is left out of its table, so that only a step that can be taken is refused.
    """

    def __init__(self, problem: Any, budget: Budget) -> None:
        self.items: dict[str, Any] = {}
        self.has_negative_cost = False
        self.rounded_cost: Fraction | None = None  # one of those that had too many digits
        self._problem, self._budget = problem, budget
        self._names: dict[Any, str] = {}
        self._initial: dict[Fact, int] = {}
        self._values: dict[Fact, Fraction] = {}

    def task(self) -> Task:
        problem, paced = self._problem, self._budget.paced
        if len(problem.quality_metrics) > 1:
            raise InputError("a plan can be cheapest by only one metric, and there are several")
        objects = {
            self._name(each): frozenset(kind.name for kind in each.type.ancestors)
            for each in paced(problem.all_objects)
        }
        self._read_start()
        operators = tuple(map(self._operator, paced(problem.actions)))
        goal = Junction(tuple(self._condition(each, {}) for each in problem.goals))
        source = Source("", "")
        return Task(objects, self._initial, source, goal, operators, self._values, language="pddl")

    def _name(self, item: Any) -> str:
        """One word in lower case, and no other item's."""
        if item not in self._names:
            name = stem = re.sub(r"[^\w-]", "_", item.name.casefold())
            numbers = count(2)
            while name in self.items:
                name = f"{stem}_{next(numbers)}"
            self._names[item], self.items[name] = name, item
        return self._names[item]

    def _read_start(self) -> None:
        problem, paced = self._problem, self._budget.paced
        for fluent, default in problem.fluents_defaults.items():
            if default.is_true():
                ranges = [map(self._name, problem.objects(each.type)) for each in fluent.signature]
                for names in paced(product(*ranges)):
                    self._initial[self._name(fluent), *names] = 0
        for entry, value in paced(problem.explicit_initial_values.items()):
            if value.is_true():
                self._initial[self._atom(entry, {}).fact({})] = 0
            elif value.is_false():
                self._initial.pop(self._atom(entry, {}).fact({}), None)

    def _operator(self, action: Any) -> Operator:
        name, scope = self._name(action), _extended({}, action.parameters)
        parameters = tuple(scope.values())
        needs = [self._condition(each, scope) for each in action.preconditions]
        cost: Fraction | Atom = Fraction(1)
        for metric in self._problem.quality_metrics:
            if metric.is_minimize_action_costs():
                if (formula := metric.get_action_cost(action)) is None:
                    raise InputError(f"the metric has no cost for `{action.name}`, and no default")
                cost = self._cost(formula, f"cost of {name}", scope)
        if isinstance(cost, Atom):
            needs.append(cost._replace(predicate=value_marker(cost.predicate)))
        return Operator(
            name=name,
            parameters=parameters,
            header=("(", name, *(piece for each in parameters for piece in (" ", each)), ")"),
            precondition=Junction(tuple(needs)),
            effects=tuple(e for effect in action.effects for e in self._effects(effect, scope)),
            cost=(cost,),
            position=NOWHERE,
        )

    def _effects(self, effect: Any, outer: Scope) -> Iterator[Effect]:
        scope = _extended(outer, effect.forall)
        variables = tuple(scope[each] for each in effect.forall)
        atom, condition = self._atom(effect.fluent, scope), self._condition(effect.condition, scope)
        if effect.value.is_bool_constant():
            yield Effect(atom, effect.value.is_true(), variables, condition)
            return
        value = self._condition(effect.value, scope)
        yield Effect(atom, True, variables, Junction((condition, value)))
        yield Effect(atom, False, variables, Junction((condition, Not(value))))

    def _condition(self, node: Any, scope: Scope) -> Condition:
        self._budget.spend(1000)
        if node.is_fluent_exp() or (node.is_equals() and node.arg(0).type.is_user_type()):
            return self._atom(node, scope)
        if node.is_exists() or node.is_forall():
            inner = _extended(scope, node.variables())
            variables = tuple(inner[each] for each in node.variables())
            return Quantified(variables, self._condition(node.arg(0), inner), node.is_forall())
        if node.is_constant() or node.node_type.name in _ARITHMETIC:
            return ALWAYS if self._number(node, {}) else Junction((), False)
        parts = tuple(self._condition(each, scope) for each in node.args)
        if node.is_not():
            return Not(parts[0])
        if node.is_implies():
            return Junction((Not(parts[0]), parts[1]), False)
        if node.is_iff():
            return Junction((Junction(parts), Junction(tuple(map(Not, parts)))), False)
        return Junction(parts, node.is_and())

    def _atom(self, node: Any, scope: Scope) -> Atom:
        predicate = EQUALS if node.is_equals() else self._name(node.fluent())
        return Atom(predicate, tuple(self._term(each, scope) for each in node.args), NOWHERE)

    def _term(self, node: Any, scope: Scope) -> Term:
        if node.is_object_exp():
            return self._name(node.object())
        return scope[node.parameter() if node.is_parameter_exp() else node.variable()]

    def _cost(self, formula: Any, table: str, scope: Scope) -> Fraction | Atom:
        """The number, or else an entry in a table of the formula's values."""
        used = list(dict.fromkeys(_parameters(formula)))
        ranges = [self._problem.objects(each.type) for each in used]
        for objects in self._budget.paced(product(*ranges)):
            if (exact := self._number(formula, dict(zip(used, objects, strict=True)))) is None:
                continue
            if (value := Fraction(_COST_DIGITS.divide(*exact.as_integer_ratio()))) != exact:
                self.rounded_cost = exact
            if not used and value >= 0:
                return value
            names = [self._name(each) for each in objects]
            self._initial[value_marker(table), *names] = 0
            if value >= 0:
                self._values[table, *names] = value
            else:
                self.has_negative_cost = True
        return Atom(table, tuple(scope[each] for each in used), NOWHERE)

    def _number(self, node: Any, objects: Mapping[Any, Any]) -> Fraction | None:
        """None if it is undefined. True is 1."""
        if node.is_fluent_exp():
            arguments = [objects[a.parameter()] if a.is_parameter_exp() else a for a in node.args]
            node = self._problem.initial_value(node.fluent()(*arguments))
            if node is None:
                return None
        if node.is_constant():
            return Fraction(node.constant_value())
        if node.node_type.name not in _ARITHMETIC:
            raise InputError(f"`{node}` is not a formula of numbers and static fluents")
        values = [self._number(each, objects) for each in node.args]
        result = None if None in values else _ARITHMETIC[node.node_type.name](*values)
        return None if result is None else Fraction(result)


def _extended(scope: Scope, items: Any) -> Scope:
    """A variable that hides another gets a name of its own, as the model requires."""
    inner, taken = dict(scope), {variable.name for variable in scope.values()}
    for item in items:
        if not item.type.is_user_type():
            raise InputError(f"the variable `{item.name}` must range over objects, not {item.type}")
        name = f"?{item.name}"
        while name in taken:
            name += "'"
        taken.add(name)
        if item in inner:
            inner[inner[item]] = inner[item]  # keeps the hidden one's name taken
        inner[item] = Variable(name, (item.type.name,))
    return inner


def _parameters(node: Any) -> Iterator[Any]:
    if node.is_parameter_exp():
        yield node.parameter()
    for argument in node.args:
        yield from _parameters(argument)
