"""Translates PDDL's conditions and effects into the lifted model."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from planner.errors import LimitReached
from planner.language.model import (
    ALWAYS,
    EQUALS,
    Atom,
    Condition,
    Effect,
    Junction,
    Not,
    Outcome,
    Quantified,
    Term,
    Variable,
    plain_number,
)
from planner.language.numbers import exact_number
from planner.language.pddl.syntax import Node, split_words
from planner.language.pddl.unsupported import NUMERIC, refusal
from planner.language.pddl.vocabulary import TOTAL_COST, Signature, Vocabulary
from planner.runtime.budget import INTERPRETED_WORK, Budget
from planner.runtime.sizes import NESTING_LIMIT, OUTCOME_LIMIT
from planner.source import Position

_CALLS_PER_LEVEL = 10  # of the code that follows a formula by recursion


class ProbabilisticEffect(NamedTuple):
    """One independent draw. Its probabilities add up to 1."""

    outcomes: list[Outcome]


def joint(
    draws: Iterable[ProbabilisticEffect], position: Position, budget: Budget
) -> list[Outcome]:
    """The joint distribution of independent draws."""
    outcomes = [Outcome(Fraction(1), (), position)]
    for draw in draws:
        if len(outcomes) * len(draw.outcomes) > (limit := budget.outcome_limit):
            raise LimitReached(
                f"{position}: this has more outcomes than the limit of {limit:,}. "
                + OUTCOME_LIMIT.how_to_raise(limit)
            )
        outcomes = [
            Outcome(
                one.probability * other.probability, one.effects + other.effects, other.position
            )
            for one in outcomes
            for other in budget.paced(draw.outcomes)
        ]
    return outcomes


class Scope:
    """Reads the formulas at one place in an action, a derived predicate or the goal."""

    def __init__(self, vocabulary: Vocabulary, in_domain: bool = True) -> None:
        self._in_domain = in_domain
        self._vocabulary = vocabulary
        self._budget = vocabulary.budget
        self._variables: Mapping[str, Term] = {}
        self._depth = 0

    def declare(self, typed: Node, of_effect: bool = False) -> tuple[Variable, ...]:
        """Brings variables into scope. One that shadows another is renamed, to keep names unique.

        So is an effect's, since in the model its scope includes the enclosing `when` conditions.
        """
        declared: dict[str, Variable] = {}
        for word, variable in self._vocabulary.variables(typed):
            key = word.text.casefold()
            if key in declared:
                raise word.error(f"`{word.text}` is declared twice", "Rename one of the two.")
            if key in self._variables or of_effect:
                variable = variable._replace(name=f"{word.text}({'e' * of_effect}{self._depth})")
            declared[key] = variable
        self._variables = {**self._variables, **declared}
        return tuple(declared.values())

    def condition(self, node: Node) -> Condition:
        if node.kind == "ATOM":
            return self._atom(node, self._vocabulary.predicates)
        if node.kind == "EMPTY":
            return ALWAYS
        inner = self._inside(node)
        if node.kind in ("AND", "OR"):
            return Junction(tuple(map(inner.condition, _members(node))), node.kind == "AND")
        if node.kind == "NOT":
            return Not(inner.condition(node.parts[0]))
        if node.kind == "IMPLY":
            premise, conclusion = map(inner.condition, node.parts)
            return Junction((Not(premise), conclusion), needs_all=False)
        variables = inner.declare(node.parts[0])
        return Quantified(variables, inner.condition(node.parts[1]), node.kind == "FORALL")

    def effects(
        self, node: Node, variables: tuple[Variable, ...] = (), condition: Condition = ALWAYS
    ) -> Iterator[Effect | ProbabilisticEffect | Fraction | Atom]:
        """The changes to facts, the probabilistic effects, and the amounts added to the cost."""
        if node.kind == "ATOM" and (increase := self._as_increase(node)):
            node = increase
        if node.kind in ("ATOM", "NOT"):
            adds = node.kind == "ATOM"
            yield Effect(self._changed(node if adds else node.parts[0]), adds, variables, condition)
        elif node.kind == "AND":
            for part in _members(node):
                yield from self.effects(part, variables, condition)
        elif node.kind == "PROBABILISTIC":
            yield self._inside(node)._probabilistic(node, condition)
        elif node.kind == "FORALL" and _has_chance(node):
            for inner in self._each_binding(node):
                yield from inner.effects(node.parts[1], (), condition)
        elif node.kind == "FORALL":
            inner = self._inside(node)
            variables += inner.declare(node.parts[0], of_effect=True)
            yield from inner.effects(node.parts[1], variables, condition)
        elif node.kind == "WHEN":
            own = self.condition(node.parts[0])
            both = own if condition is ALWAYS else Junction((condition, own))
            yield from self._inside(node).effects(node.parts[1], variables, both)
        elif node.kind == "INCREASE":
            yield self._cost(node)

    def _as_increase(self, atom: Node) -> Node | None:
        """`(increase total-cost 1)` has the shape of a fact."""
        if "increase" not in atom.text.lower() or "increase" in self._vocabulary.predicates:
            return None
        name, *parts = atom.words()
        is_increase = name.text.lower() == "increase" and len(parts) == 2
        return atom._replace(kind="INCREASE", parts=tuple(parts)) if is_increase else None

    def _probabilistic(self, node: Node, condition: Condition) -> ProbabilisticEffect:
        outcomes = []
        rest = Fraction(1)
        for number, effect in zip(node.parts[::2], node.parts[1::2], strict=True):
            chance = exact_number(number.text, number.position, "a probability")
            rest -= chance
            results = list(self.effects(effect, (), condition))
            certain = tuple(result for result in results if isinstance(result, Effect))
            draws = [result for result in results if isinstance(result, ProbabilisticEffect)]
            own = ProbabilisticEffect([Outcome(chance, certain, number.position)])
            outcomes += joint([own, *draws], node.position, self._budget)
        if rest < 0:
            raise node.error(
                f"these probabilities add up to {plain_number(1 - rest)}",
                "They may add up to at most 1. Whatever is left means that nothing happens.",
            )
        outcomes.append(Outcome(rest, (), node.position))
        return ProbabilisticEffect([outcome for outcome in outcomes if outcome.probability])

    def _each_binding(self, node: Node) -> Iterator[Scope]:
        """Scopes with objects in place of the variables, since each binding has its own draw."""
        declared = self._vocabulary.variables(node.parts[0])
        objects = self._vocabulary.objects
        ranges = [[name for name in objects if each.fits(objects[name])] for _, each in declared]
        keys = [word.text.casefold() for word, _ in declared]
        for names in self._budget.paced(product(*ranges)):
            inner = self._inside(node)
            inner._variables = {**self._variables, **dict(zip(keys, names, strict=True))}
            yield inner

    def _inside(self, node: Node) -> Scope:
        inner = Scope(self._vocabulary, self._in_domain)
        inner._variables = self._variables
        quantified = node.parts[0].parts if node.kind in ("FORALL", "EXISTS") else ()
        inner._depth = self._depth + max(1, sum(part.text.count("?") for part in quantified))
        limit = self._budget.nesting_limit
        if inner._depth > limit:
            raise LimitReached(
                f"{node.position}: this is nested deeper than the limit of {limit:,} levels. "
                f"{NESTING_LIMIT.how_to_raise(limit)}"
            )
        if inner._depth * _CALLS_PER_LEVEL > sys.getrecursionlimit():
            sys.setrecursionlimit(limit * _CALLS_PER_LEVEL)  # kept: later phases recurse too
        return inner

    def _atom(self, node: Node, symbols: dict[str, Signature]) -> Atom:
        self._budget.spend(INTERPRETED_WORK)
        name, *words = split_words(node.text.casefold())
        signature = symbols.get(name)
        variables, objects = self._variables, self._vocabulary.spellings
        if not self._vocabulary.has_problem:
            self._vocabulary.assume_objects(node)
        terms: list[Term] = [term for w in words if (term := variables.get(w) or objects.get(w))]
        if signature is None or not signature.arity == len(words) == len(terms):
            self._vocabulary.mistakes.add(self._vocabulary.misuse(node, symbols, list(variables)))
            return Atom(name, (), node.position)
        for at, word in enumerate(words if self._in_domain else (), 1):
            if f"?{word}" in variables and word not in self._vocabulary.constants:
                raise list(node.words())[at].error(
                    f"`{word}` is not a constant of the domain",
                    f"Did you mean `?{word}`? For the object, list it in `:constants`.",
                )
        return Atom(signature.name, tuple(terms), node.position)

    def _changed(self, node: Node) -> Atom:
        atom = self._atom(node, self._vocabulary.predicates)
        if atom.predicate == EQUALS:
            raise node.error("an effect cannot change which objects are equal")
        if atom.predicate in self._vocabulary.derived:
            raise node.error(
                f"`{atom.predicate}` is derived, so an effect cannot change it",
                "Change the facts that it is derived from.",
            )
        return atom

    def _cost(self, node: Node) -> Fraction | Atom:
        counter, amount = node.parts
        name = self._atom(counter, self._vocabulary.functions).predicate
        if name != TOTAL_COST and name.casefold() in self._vocabulary.functions:
            raise refusal(NUMERIC, f"increase {counter.text}", node.position)
        if self._depth:
            raise node.error(
                "conditional costs cannot be planned for",
                "Move `increase` out of `when`, `forall` and `probabilistic`.",
            )
        if amount.kind == "WORDS" and amount.text.casefold() not in self._vocabulary.functions:
            return exact_number(amount.text, amount.position, "a cost")
        entry = self._atom(amount, self._vocabulary.functions)
        if entry.predicate == TOTAL_COST:
            raise refusal(NUMERIC, amount.text, amount.position)
        return entry


def _has_chance(effect: Node) -> bool:
    nodes = [effect]
    for node in nodes:
        nodes += node.parts
    return any(node.kind == "PROBABILISTIC" for node in nodes)


def _members(junction: Node) -> Iterator[Node]:
    """Flattens nested `and`s or `or`s without recursion: generated files nest them deeply."""
    stack = [junction]
    while stack:
        node = stack.pop()
        if node.kind == junction.kind:
            stack += reversed(node.parts)
        else:
            yield node
