"""Evaluates the lifted model without grounding, as an independent check on the ground task."""

import copy
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import chain

from planner.errors import InvalidPlan
from planner.language.model import (
    EQUALS,
    Atom,
    Binding,
    Condition,
    DerivedRule,
    Effect,
    Fact,
    Junction,
    Not,
    Operator,
    Quantified,
    Step,
    Task,
    Variable,
    bound,
)
from planner.language.normal_form import as_literal, free_variables, members, normal
from planner.runtime.budget import INTERPRETED_WORK, Budget

type Index = dict[tuple[str, ...], dict[Fact, None]]
type Answers = dict[tuple[object, ...], bool]  # caches one condition's quantifiers

_FACTS_BETWEEN_CHECKS = 100_000


class _Derivation:
    """The derived facts of one stratum that a question has touched so far."""

    def __init__(self, fact: Fact) -> None:
        self.current = fact
        self.queue = [fact]
        self.readers: dict[Fact, dict[Fact, None]] = {fact: {}}

    def wait_for(self, fact: Fact) -> None:
        if fact not in self.readers:
            self.queue.append(fact)
        self.readers.setdefault(fact, {})[self.current] = None


class LiftedState:
    """One state of a task, changed in place by taking steps."""

    def __init__(self, task: Task, budget: Budget | None = None) -> None:
        self.task = task
        self._facts: dict[str, dict[Fact, None]] = {}  # ordered sets, by predicate; none is empty
        self._budget = budget or Budget()
        for count, fact in enumerate(task.initial, 1):
            self._facts.setdefault(fact[0], {})[fact] = None
            if count % _FACTS_BETWEEN_CHECKS == 0:
                self._budget.check()
        self._owned = set(self._facts)  # the predicates whose facts no copy shares
        self._fluents = task.fluents
        self._indexes: dict[str, dict[tuple[int, ...], Index]] = defaultdict(dict)
        self._normal_forms: dict[int, tuple[Condition, Condition]] = {}
        self._free: dict[int, tuple[Condition, list[Variable]]] = {}
        self._rules: dict[str, list[DerivedRule]] = defaultdict(list)
        self._levels: dict[str, int] = {}
        for level, stratum in enumerate(task.strata):
            for rule in stratum:
                self._rules[rule.head.predicate].append(rule)
                self._levels[rule.head.predicate] = level
        self._derived: dict[Fact, bool] = {}
        self._deriving: dict[int, _Derivation] = {}

    @property
    def facts(self) -> set[Fact]:
        """The true ones, without those that are derived."""
        return {fact for facts in self._facts.values() for fact in facts}

    def holds(self, condition: Condition, binding: Binding) -> bool:
        return self._holds(self._normal(condition), binding, {})

    def changing_facts(self) -> frozenset[Fact]:
        """The fluent facts, which identify the state within its task."""
        return frozenset(self.fluent_facts())

    def fluent_facts(self) -> Iterator[Fact]:
        """The true facts of the predicates that some effect is about."""
        fluents = self._fluents
        return chain.from_iterable(facts for name, facts in self._facts.items() if name in fluents)

    def copy(self) -> LiftedState:
        """Copy on write: the two share a predicate's facts until a step changes them."""
        other = copy.copy(self)
        other._facts, other._indexes = self._facts.copy(), self._indexes.copy()
        self._owned, other._owned = set(), set()
        other._derived, other._deriving = {}, {}
        return other

    def take(self, step: Step, branch: int = 0) -> dict[Fact, bool]:
        """Applies the step with the outcome `branch`: first its deletes, then its adds.

        Returns the facts that have changed, each with its new value.
        """
        operator, binding = step.operator, step.binding
        if not self.holds(operator.precondition, binding):
            raise InvalidPlan(f"{step.code} does not apply")
        effects = (operator.branches()[branch] if operator.outcomes else operator).effects
        values = {fact: adds for adds, fact in sorted(self.effects(effects, binding))}
        changed = {fact: adds for fact, adds in values.items() if adds != self._has(fact)}
        self.redo(changed)
        return changed

    def redo(self, changed: Mapping[Fact, bool]) -> None:
        """Takes a step again, given what `take` returned in this state."""
        for fact, adds in changed.items():
            self._set(fact, adds)
        self._derived.clear()

    def undo(self, changed: Mapping[Fact, bool]) -> None:
        """Takes back the last step, given what `take` returned."""
        self.redo({fact: not adds for fact, adds in changed.items()})

    def effects(self, effects: Iterable[Effect], binding: Binding) -> Iterator[tuple[bool, Fact]]:
        """The facts that they would add (True) and delete (False) in this state."""
        for effect in effects:
            for inner in self.witnesses(effect.variables, effect.condition, True, binding):
                yield effect.adds, effect.atom.fact(inner)

    def witnesses(
        self, variables: tuple[Variable, ...], condition: Condition, value: bool, binding: Binding
    ) -> Iterator[Binding]:
        """The binding, extended by the variables in each way that gives the condition the value."""
        return self._witnesses(variables, self._normal(condition), value, binding, {})

    def solutions(self, parts: Iterable[Condition], binding: Binding) -> Iterator[Binding]:
        """The binding, extended in each way that makes all the parts hold. They are in normal form.

        Unlike `witnesses` it tests each part as soon as it can, which suits long conjunctions.
        """
        open_parts = []
        variables: dict[Variable, None] = {}
        for part in self._budget.paced(parts):
            if free := {each: None for each in free_variables(part) if each not in binding}:
                open_parts.append(part)
                variables.update(free)
            elif not self._holds(part, binding, {}):
                return
        if not open_parts:
            yield binding
            return
        rest = Junction(tuple(open_parts))
        for values in self._candidates(tuple(variables), rest, True, binding):
            yield from self.solutions(open_parts, {**binding, **values})

    def steps(self, operator: Operator, binding: Binding) -> Iterator[Step]:
        """The applicable steps that extend the binding. A step may be yielded more than once."""
        for values in self.solutions(members(self._normal(operator.precondition)), binding):
            rest = tuple(each for each in operator.parameters if each not in values)
            for whole in self.witnesses(rest, operator.precondition, True, values):
                yield Step(operator, tuple([whole[each] for each in operator.parameters]))

    def _has(self, fact: Fact) -> bool:
        return fact in self._facts.get(fact[0], ())

    def _set(self, fact: Fact, value: bool) -> None:
        """Changes the fact to `value`, which it must not have yet, and updates the indexes."""
        predicate = fact[0]
        if predicate not in self._owned:
            self._owned.add(predicate)
            self._facts[predicate] = dict(self._facts.get(predicate, {}))
            self._indexes.pop(predicate, None)
        holders = [self._facts[predicate]]
        for columns, index in self._indexes.get(predicate, {}).items():
            holders.append(index[tuple([fact[at] for at in columns])])
        for facts in holders:
            if value:
                facts[fact] = None
            else:
                del facts[fact]
        if not self._facts[predicate]:
            del self._facts[predicate]
            self._indexes.pop(predicate, None)
            self._owned.remove(predicate)

    def _normal(self, condition: Condition) -> Condition:
        if id(condition) not in self._normal_forms:
            self._normal_forms[id(condition)] = condition, normal(condition)
        return self._normal_forms[id(condition)][1]

    def _holds(self, condition: Condition, binding: Binding, answers: Answers) -> bool:
        if isinstance(condition, Atom):
            self._budget.spend(INTERPRETED_WORK)
            fact = condition.fact(binding)
            if fact[0] in self._levels:
                return self._is_derived(fact)
            return fact[1] == fact[2] if fact[0] == EQUALS else self._has(fact)
        if isinstance(condition, Not):
            return not self._holds(condition.part, binding, answers)
        if isinstance(condition, Quantified):
            return self._quantifier_holds(condition, binding, answers)
        assert isinstance(condition, Junction)
        for part in condition.parts:
            if self._holds(part, binding, answers) != condition.needs_all:
                return not condition.needs_all
        return condition.needs_all

    def _quantifier_holds(self, condition: Quantified, binding: Binding, answers: Answers) -> bool:
        if id(condition) not in self._free:
            self._free[id(condition)] = condition, list(free_variables(condition))
        question = (id(condition), *[binding[each] for each in self._free[id(condition)][1]])
        if question not in answers:
            variables, part, needs_all = condition
            found = next(self._witnesses(variables, part, not needs_all, binding, answers), None)
            answers[question] = (found is None) == needs_all
        return answers[question]

    def _witnesses(
        self,
        variables: tuple[Variable, ...],
        condition: Condition,
        value: bool,
        binding: Binding,
        answers: Answers,
    ) -> Iterator[Binding]:
        if not variables:
            if self._holds(condition, binding, answers) == value:
                yield binding
            return
        for values in self._candidates(variables, condition, value, binding):
            rest = tuple([variable for variable in variables if variable not in values])
            yield from self._witnesses(rest, condition, value, {**binding, **values}, answers)

    def _candidates(
        self, variables: tuple[Variable, ...], condition: Condition, value: bool, binding: Binding
    ) -> Iterator[Binding]:
        """Values for some variables, if possible from the facts that match a necessary atom."""
        choices = [
            (atom, self._matching(atom, variables, binding))
            for atom, holds in filter(None, map(as_literal, members(condition, value)))
            if holds == value
            and atom.predicate != EQUALS
            and atom.predicate not in self._levels
            and any(term in variables for term in atom.terms)
        ]
        if not choices:
            yield from ({variables[0]: name} for name in self.task.objects_of(variables[0]))
            return
        atom, facts = min(choices, key=lambda choice: len(choice[1]))
        for fact in facts:
            pairs = zip(atom.terms, fact[1:], strict=True)
            values = {t: name for t, name in pairs if isinstance(t, Variable) and t in variables}
            if all(self.task.can_take(*pair) for pair in values.items()):
                yield values

    def _matching(
        self, atom: Atom, free: tuple[Variable, ...], binding: Binding
    ) -> Collection[Fact]:
        if atom.predicate not in self._facts:
            return ()
        columns = tuple([at for at, term in enumerate(atom.terms, 1) if term not in free])
        indexes = self._indexes[atom.predicate]
        if columns not in indexes:
            index: Index = defaultdict(dict)  # stored only when whole, in case a limit comes first
            for fact in self._budget.paced(self._facts[atom.predicate]):
                index[tuple([fact[at] for at in columns])][fact] = None
            indexes[columns] = index
        key = tuple([bound(atom.terms[at - 1], binding) for at in columns])
        return indexes[columns].get(key, ())

    def _is_derived(self, fact: Fact) -> bool:
        """The least fixpoint, computed only as far as this fact depends on it.

        Facts of the same stratum count as false at first. When one turns true, the rules that
        read it are tried again.
        """
        if fact in self._derived:
            return self._derived[fact]
        level = self._levels[fact[0]]
        if level in self._deriving:
            self._deriving[level].wait_for(fact)
            return False
        derivation = self._deriving[level] = _Derivation(fact)
        while derivation.queue:
            current = derivation.current = derivation.queue.pop()
            if current not in self._derived and self._has_rule_for(current):
                self._derived[current] = True
                derivation.queue += derivation.readers[current]
        for touched in self._deriving.pop(level).readers:
            self._derived.setdefault(touched, False)
        return self._derived[fact]

    def _has_rule_for(self, fact: Fact) -> bool:
        for rule in self._rules[fact[0]]:
            binding = dict(zip(free_variables(rule.head), fact[1:], strict=True))
            fits = all(self.task.can_take(*pair) for pair in binding.items())
            if fits and self.holds(rule.body, binding):
                return True
        return False


def replay(
    task: Task, plan: Iterable[Step], branches: Iterable[int] = (), budget: Budget | None = None
) -> Fraction:
    """The plan's cost. Raises `InvalidPlan` unless it leads from the start to the goal.

    In a stochastic task, `branches` gives each step's outcome.
    """
    state, cost = LiftedState(task, budget), Fraction(0)
    outcomes = iter(branches)
    for step in plan:
        state.take(step, next(outcomes, 0))
        cost += task.cost_of(step)
    if not state.holds(task.goal, {}):
        raise InvalidPlan("the plan ends before the goal holds")
    return cost
