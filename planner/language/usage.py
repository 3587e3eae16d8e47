"""Where a task uses each name, and what that says about the kinds of its objects."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, product
from typing import Literal, NamedTuple

from planner.language.model import EQUALS, Atom, Fact, Operator, Task, Term, marked_table
from planner.language.normal_form import literals
from planner.runtime.budget import Budget
from planner.source import Position

type Role = Literal["start", "goal", "condition", "add", "delete", "cost"]
type Slot = tuple[str, int]  # a predicate, and the index of an argument
type Holder = str | tuple[str, Term]  # an object, or a variable with its owner

_MAX_FACT_LENGTH = 400  # characters in which to look for an argument


class Use(NamedTuple):
    atom: Atom
    role: Role
    owner: str  # in a sentence: the start, the goal, an operator or a derived predicate's rule

    @property
    def reads(self) -> bool:
        return self.role in ("goal", "condition")

    def holder(self, term: Term) -> Holder:
        return term if isinstance(term, str) else (self.owner, term)

    def position_of(self, name: str) -> Position:
        """Where an argument stands; failing that, where the atom does."""
        source, start = self.atom.position
        word = re.compile(rf"(?i)(?<=[\s(,、]){re.escape(name)}(?=[\s),、])|(?=\))")
        found = word.search(source.text, start + 2, start + _MAX_FACT_LENGTH)
        return Position(source, found.start() if found and found[0] else start)


def other_place(use: Use, other: Use) -> str:
    """Where `other` is, for a message that stands at `use`."""
    here, there = use.atom.position, other.atom.position
    return f"on line {there.line}" if here.file == there.file else f"at {there}"


def start_atom(task: Task, fact: Fact) -> Atom:
    return Atom(fact[0], fact[1:], Position(task.initial_source, task.initial[fact]))


def operator_uses(operator: Operator) -> Iterator[Use]:
    conditions = [operator.precondition, *(each.condition for each in operator.all_effects)]
    for condition in {id(each): each for each in conditions}.values():
        yield from (Use(atom, "condition", operator.name) for atom, _ in literals(condition))
    for effect in operator.all_effects:
        yield Use(effect.atom, "add" if effect.adds else "delete", operator.name)
    for amount in operator.cost:
        if isinstance(amount, Atom):
            yield Use(amount, "cost", operator.name)


def _uses(task: Task) -> Iterator[Use]:
    yield from (Use(start_atom(task, fact), "start", "the start") for fact in task.initial)
    yield from (Use(atom, "goal", "the goal") for atom, _ in literals(task.goal))
    for operator in task.operators:
        yield from operator_uses(operator)
    for head, body in task.rules:
        owner = f"the rule for `{head.predicate}`"
        yield Use(head, "add", owner)
        yield from (Use(atom, "condition", owner) for atom, _ in literals(body))


class Usage:
    """An index of every use of each predicate, object and variable."""

    def __init__(self, task: Task, budget: Budget) -> None:
        self._budget = budget
        self.uses = list(budget.paced(_uses(task)))
        self.predicates: dict[str, list[Use]] = defaultdict(list)
        self.holders: dict[Holder, list[Use]] = defaultdict(list)
        for use in budget.paced(self.uses):
            predicate = use.atom.predicate
            if predicate != EQUALS and use.role != "cost" and not marked_table(predicate):
                self.predicates[predicate].append(use)
            for term in use.atom.terms:
                self.holders[use.holder(term)].append(use)
        self.objects = {name: uses for name, uses in self.holders.items() if isinstance(name, str)}
        self._roles = {name: {use.role for use in uses} for name, uses in self.predicates.items()}

    def has_role(self, predicate: str, *roles: Role) -> bool:
        return not self._roles.get(predicate, set()).isdisjoint(roles)

    def is_read(self, predicate: str) -> bool:
        return self.has_role(predicate, "goal", "condition")

    def is_given(self, predicate: str) -> bool:
        return self.has_role(predicate, "start", "add")

    def fit(self, holder: Holder, slot: Slot, leaving: Slot | None = None) -> float:
        """From 0 to 1: how plausible the object or variable is in this argument slot.

        It is the share of the holder's uses whose slot some other holder fills together with this
        one: a guess at types where none are declared. `leaving` is a use to leave out.
        """
        own = self._slots.get(holder, Counter())
        others = own - Counter([leaving] if leaving else [])
        if not others:
            return 0.5
        fitting = [s for s in others if s == slot or self._links[slot, s] > (slot in own)]
        return sum(others[each] for each in fitting) / others.total()

    @cached_property
    def _slots(self) -> dict[Holder, Counter[Slot]]:
        slots: dict[Holder, Counter[Slot]] = defaultdict(Counter)
        for use in self._budget.paced(self.uses):
            for place, term in enumerate(use.atom.terms):
                if use.atom.predicate != EQUALS:
                    slots[use.holder(term)][use.atom.predicate, place] += 1
        return slots

    @cached_property
    def _links(self) -> Counter[tuple[Slot, Slot]]:
        """For each pair of slots, how many holders fill both."""
        pairs = (pair for slots in self._slots.values() for pair in product(slots, slots))
        return Counter(self._budget.paced(pairs))


def shared_places(one: Atom, other: Atom) -> tuple[int, ...]:
    return tuple(at for at, term in enumerate(one.terms) if term == other.terms[at])


def has_reverse(task: Task, fact: Fact) -> bool:
    """Whether the start has the fact with two of its objects exchanged."""
    return any(
        (*fact[:one], fact[other], *fact[one + 1 : other], fact[one], *fact[other + 1 :])
        in task.initial
        for one, other in combinations(range(1, len(fact)), 2)
        if fact[one] != fact[other]
    )


def is_two_way(task: Task, predicate: str) -> bool:
    """Whether most of the start's facts of the predicate have their reverse, as roads do."""
    own = [fact for fact in task.initial if fact[0] == predicate]
    return 2 * sum(has_reverse(task, fact) for fact in own) > len(own)


def has_one_each(task: Task, predicate: str, places: tuple[int, ...]) -> bool:
    """Whether the start has facts of the predicate, and no two agree in those places."""
    keys = [tuple([fact[at + 1] for at in places]) for fact in task.initial if fact[0] == predicate]
    return 0 < len(keys) == len(set(keys))
