"""The meaning of the lifted model, directly. It shares no code with grounding, so it checks it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product

from planner.errors import InvalidPlan
from planner.language.model import (
    EQUALS,
    Atom,
    Binding,
    Condition,
    Fact,
    Junction,
    Not,
    Step,
    Task,
    Variable,
)


class World:
    """One state of a task without chance, changed in place by taking steps."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.facts = {atom.fact({}) for atom in task.initial}
        self._derive()

    def holds(self, condition: Condition, binding: Binding) -> bool:
        if isinstance(condition, Atom):
            fact = condition.fact(binding)
            if fact[0] == EQUALS:
                return fact[1] == fact[2]
            return fact in self.facts or fact in self._derived
        if isinstance(condition, Not):
            return not self.holds(condition.part, binding)
        if isinstance(condition, Junction):
            results = (self.holds(part, binding) for part in condition.parts)
        else:
            bindings = self._extended(binding, condition.variables)
            results = (self.holds(condition.part, inner) for inner in bindings)
        return all(results) if condition.needs_all else any(results)

    def take(self, step: Step) -> Fraction:
        """Deletes, then adds. Returns the step's cost."""
        operator, binding = step.operator, step.binding
        if not self.holds(operator.precondition, binding):
            raise InvalidPlan(f"{step.code} does not apply")
        changes = [
            (effect.adds, effect.atom.fact(inner))
            for effect in operator.effects
            for inner in self._extended(binding, effect.variables)
            if self.holds(effect.condition, inner)
        ]
        self.facts.difference_update(fact for adds, fact in changes if not adds)
        self.facts.update(fact for adds, fact in changes if adds)
        self._derive()
        cost = operator.cost
        return self.task.values[cost.fact(binding)] if isinstance(cost, Atom) else cost

    def _derive(self) -> None:
        self._derived: set[Fact] = set()
        for stratum in self.task.strata:
            known = -1
            while known < len(self._derived):
                known = len(self._derived)
                for head, body in stratum:
                    variables = tuple({term for term in head.terms if isinstance(term, Variable)})
                    for binding in self._extended({}, variables):
                        if self.holds(body, binding):
                            self._derived.add(head.fact(binding))

    def _extended(self, binding: Binding, variables: tuple[Variable, ...]) -> Iterator[Binding]:
        for values in product(*map(self.task.objects_of, variables)):
            yield {**binding, **dict(zip(variables, values, strict=True))}


def replay(task: Task, plan: Iterable[Step]) -> Fraction:
    """The plan's cost. Raises `InvalidPlan` unless it leads from the start to the goal."""
    world = World(task)
    cost = sum(map(world.take, plan), Fraction(0))
    if not world.holds(task.goal, {}):
        raise InvalidPlan("the plan ends before the goal holds")
    return cost
