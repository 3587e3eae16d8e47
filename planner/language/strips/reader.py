"""Puts the situations and operators of one or more files together as a task."""

from fractions import Fraction
from functools import cache

from planner.errors import InputError
from planner.language.mistakes import Mistakes
from planner.language.model import Atom, Caution, Condition, Fact, Junction, Not, Task, fact_text
from planner.language.strips.cautions import (
    capitalised_parameters,
    missing_probability,
    unknown_numbered_objects,
)
from planner.language.strips.names import Names, Symbols, number
from planner.language.strips.operators import OperatorReader, with_unique_names
from planner.language.strips.prose import ProseCheck
from planner.language.strips.syntax import parse
from planner.language.strips.words import Clause, Item, WrittenOperator
from planner.runtime.budget import INTERPRETED_WORK, Budget
from planner.source import NOWHERE, Position, Source
lazy from planner.language.strips.textbook import refuse_goal_variables

_SITUATIONS = frozendict({"INITIAL": "Initial Situation", "GOAL": "Final Situation"})


def read_task(
    sources: list[Source], budget: Budget, mistakes: Mistakes, needs_problem: bool
) -> Task:
    parts = [part for source in sources for part in parse(source, budget)]
    situations = [part for part in parts if isinstance(part, Clause)]
    written = [part for part in parts if isinstance(part, WrittenOperator)]
    clauses = situations + [clause for operator in written for clause in operator.clauses]
    has_problem = needs_problem or bool(situations)
    prose = ProseCheck(clauses, budget)
    # Without the situations, a doubtful word may yet be a fact that they have.
    doubts = mistakes if has_problem else Mistakes(len(clauses) + len(written))
    prose.check(written, doubts)
    if mistakes.found:  # words that were misread as facts would only cause spurious errors
        raise mistakes.found[-1]
    if has_problem:
        _check_one_of_each(situations, sources[-1])

    if is_textbook := any(operator.is_schema for operator in written):
        refuse_goal_variables(situations)

    names = Names(_objects_in(situations, budget), mistakes, has_problem)
    situation_reader = _SituationReader(names, budget)
    operators, long_names = [], []
    for part in budget.paced(parts):  # in the author's order, which decides each name's spelling
        if isinstance(part, Clause):
            situation_reader.read(part)
            continue
        with mistakes:
            reader = OperatorReader(part, names, budget)
            operators.append(reader.read())
            long_names.append(reader.long_name)
    cautions = [
        *(Caution("reading", each.cause, each.position or NOWHERE) for each in doubts.found),
        *(prose.lone_words() if has_problem else ()),
        *names.cautions,
        *unknown_numbered_objects(operators, names),
        *(capitalised_parameters(operators, names) if is_textbook and has_problem else ()),
        *missing_probability(operators),
    ]
    starts = (each.keyword.source for each in situations if each.kind == "INITIAL")
    return Task(
        objects=dict.fromkeys(names.objects.values(), frozenset()),
        initial=situation_reader.initial,
        initial_source=next(starts, NOWHERE.source),
        goal=Junction(tuple(situation_reader.goal)),
        operators=with_unique_names(operators, long_names),
        values=situation_reader.values,
        cautions=tuple(cautions),
        has_problem=has_problem,
    )


def _objects_in(situations: list[Clause], budget: Budget) -> set[str]:
    names: set[str] = set()
    for situation in situations:
        for item in situation.items:
            budget.spend(INTERPRETED_WORK * (1 + len(item.followers)))
            names.update(item.all_arguments())
    return names


def _check_one_of_each(situations: list[Clause], last: Source) -> None:
    for kind, title in _SITUATIONS.items():
        keywords = [situation.keyword for situation in situations if situation.kind == kind]
        if not keywords:
            raise InputError(
                f"the task has no {title}",
                Position(last, len(last.text.rstrip())),
                f"Head its facts with exactly `{title}:`, or give the file that has it as well.",
            )
        if len(keywords) > 1:
            raise keywords[1].error(
                f"the task already has its {title}, at {keywords[0].position}",
                "Join the two, or leave one out.",
            )


class _SituationReader:
    def __init__(self, names: Names, budget: Budget) -> None:
        self._names = names
        self._budget = budget
        self._fraction = cache(Fraction)
        self._denied: dict[Fact, int] = {}
        self.initial: dict[Fact, int] = {}  # each with its offset
        self.values: dict[Fact, Fraction] = {}
        self.goal: list[Condition] = []

    def read(self, situation: Clause) -> None:
        for item in self._budget.paced(situation.items):
            with self._names.mistakes:
                self._read_item(item, situation)
            if item.followers:
                self._read_followers(item)

    def _read_followers(self, leader: Item) -> None:
        """The quick path. A fact that has a new predicate or may be wrong is read as an `Item`."""
        self._budget.spend(INTERPRETED_WORK * len(leader.followers))
        known_predicate, plain_object = self._names.predicates.known, self._names.plain_object
        for offset, name, arguments, value in leader.followers:
            if value is not None:
                self._read_following_value(leader, offset, (name, *arguments), value)
                continue
            fact = (known_predicate(name, len(arguments)), *map(plain_object, arguments))
            if "" in fact or fact in self._denied:
                with self._names.mistakes:
                    self._set_fact(leader.follower(offset))
            else:
                self.initial.setdefault(fact, offset)

    def _read_following_value(self, leader: Item, offset: int, words: Fact, text: str) -> None:
        value, table = self._fraction(text), self._names.tables.known(words[0], len(words) - 1)
        entry = (table, *map(self._names.plain_object, words[1:]))
        if "" in entry or self.values.setdefault(entry, value) is not value:
            with self._names.mistakes:
                self._set_value(leader.follower(offset), value)

    def _read_item(self, item: Item, situation: Clause) -> None:
        if item.compared and (item.negated or situation.kind == "GOAL"):
            raise item.word.error(
                "a situation cannot compare",
                "`x = y` and `x != y` belong in IF, and `km(a,b) = 3` in the Initial Situation.",
            )
        if item.compared:
            self._set_value(item, number(item.compared, "a cost"))
        elif situation.kind == "GOAL":
            atom = self._atom(item, self._names.predicates)
            self.goal.append(Not(atom) if item.negated else atom)
        else:
            self._set_fact(item)

    def _atom(self, item: Item, symbols: Symbols) -> Atom:
        for name in item.arguments:
            if name.startswith("?"):
                raise InputError(
                    f"a situation cannot have the variable `{name}`",
                    item.position_of(name),
                    "Name an object.",
                )
        objects = tuple([self._names.object(name, item) for name in item.arguments])
        return Atom(symbols.spelling(item), objects, item.word.position)

    def _set_fact(self, item: Item) -> None:
        fact = self._atom(item, self._names.predicates).fact({})
        same, opposite = self.initial, self._denied
        if item.negated:
            same, opposite = opposite, same
        if fact in opposite:
            raise item.first.error(
                f"`{fact_text(fact)}` is both true and false at the start: "
                f"see {Position(item.word.source, opposite[fact])}",
                "Remove one of the two.",
            )
        same.setdefault(fact, item.word.start_pos)

    def _set_value(self, item: Item, value: Fraction) -> None:
        entry = self._atom(item, self._names.tables).fact({})
        if self.values.setdefault(entry, value) != value:
            raise item.word.error(
                f"`{fact_text(entry)}` already has another value", "Remove one of the two."
            )
