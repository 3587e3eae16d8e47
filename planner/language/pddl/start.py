"""Reads `:init`, which can be very long."""

from fractions import Fraction

from planner.errors import InputError
from planner.language.model import EQUALS, Fact, fact_text, value_marker
from planner.language.numbers import exact_number
from planner.language.pddl.syntax import Node
from planner.language.pddl.vocabulary import Signature, Vocabulary
from planner.runtime.budget import INTERPRETED_WORK, Budget
from planner.source import Position

_BATCH = 256  # facts between two counts of work


class Start:
    """The grammar has checked that the members are `(f a)`, `(not (f a))` and `(= (f a) n)`.

    `facts` has the offset of each. It also marks the function entries that have a value.
    """

    def __init__(self, init: Node, vocabulary: Vocabulary, budget: Budget) -> None:
        self.facts: dict[Fact, int] = {}
        self.values: dict[Fact, Fraction] = {}
        self.source = init.position.source
        self.vocabulary = vocabulary
        self.spellings = vocabulary.spellings | {name: name for name in vocabulary.objects}
        self.denied: dict[Fact, int] = {}
        self.numbers: dict[str, Fraction] = {}
        self._read(init.text, init.position.offset, budget)
        for fact, offset in self.denied.items():
            if fact in self.facts:
                raise self._error(
                    offset,
                    f"`{fact_text(fact, 'pddl')}` is both true and false at the start",
                    "Remove one of the two.",
                )

    def _read(self, text: str, first_offset: int, budget: Budget) -> None:
        predicates = {
            key: signature
            for key, signature in self.vocabulary.predicates.items()
            if signature.name != EQUALS and signature.name not in self.vocabulary.derived
        }
        count = 0
        opening = text.find("(", 1)
        while opening >= 0:
            count += 1
            if count % _BATCH == 0:
                budget.spend(_BATCH * INTERPRETED_WORK)
            closing = text.find(")", opening)
            inner = text.rfind("(", opening, closing)
            inside, offset = text[inner + 1 : closing], first_offset + inner
            end = closing if inner == opening else text.find(")", closing + 1)
            try:
                if inner == opening and "=" in inside and inside.split()[0] == "=":
                    self._set_bare_value(inside, offset)
                elif inner == opening:
                    self.facts[self._fact(inside, offset, predicates)] = offset
                elif "=" in text[opening:inner]:
                    self._set_value(inside, offset, text[closing + 1 : end].strip())
                else:
                    fact = self._fact(inside, offset, predicates)
                    self._deny(fact, offset, text[closing + 1 : end])
            except InputError as error:
                self.vocabulary.mistakes.add(error)
            opening = text.find("(", end)

    def _fact(self, inside: str, offset: int, symbols: dict[str, Signature]) -> Fact:
        words = inside.split()
        signature = symbols.get(words[0].casefold()) if words else None
        if signature is None or signature[1] != len(words) - 1:
            raise self._misuse(inside, offset, symbols)
        words[0] = signature[0]
        for at in range(1, len(words)):
            name = self.spellings.get(words[at]) or self.spellings.get(words[at].casefold())
            if name is None:
                raise self._misuse(inside, offset, symbols)
            if words[at] != name:
                self.spellings[words[at]] = name
            words[at] = name
        return tuple(words)

    def _deny(self, fact: Fact, offset: int, rest: str) -> None:
        if rest.strip():
            raise self._error(offset, "`not` takes one fact", f"Remove `{rest.strip()}`.")
        self.denied[fact] = offset

    def _set_bare_value(self, inside: str, offset: int) -> None:
        """`(= fee 3)`: a function without arguments needs no parentheses."""
        words = inside.split()
        if len(words) != 3 or words[1].casefold() not in self.vocabulary.functions:
            raise self._misuse(inside, offset, {})
        self._set_value(words[1], offset, words[2])

    def _set_value(self, inside: str, offset: int, number: str) -> None:
        entry = self._fact(inside, offset, self.vocabulary.functions)
        if number not in self.numbers:
            position = Position(self.source, offset)
            self.numbers[number] = exact_number(number, position, "a cost, the only numeric value,")
        value = self.numbers[number]
        earlier = self.values.setdefault(entry, value)
        if earlier is not value and earlier != value:
            raise self._error(
                offset,
                f"`{fact_text(entry, 'pddl')}` already has another value",
                "Remove one of the two.",
            )
        self.facts[(value_marker(entry[0]), *entry[1:])] = offset

    def _misuse(self, inside: str, offset: int, symbols: dict[str, Signature]) -> InputError:
        atom = Node("ATOM", f"({inside})", Position(self.source, offset))
        if symbols is self.vocabulary.functions:
            return self.vocabulary.misuse(atom, symbols, [])
        key = "".join(inside.casefold().split()[:1])
        if key == EQUALS:
            return atom.error(
                "this is neither a fact nor a function's value",
                "Write a value as `(= (total-cost) 0)`. Objects are equal only to themselves.",
            )
        if key in self.vocabulary.predicates and key not in symbols:
            return atom.error(
                f"`{key}` is derived, so the start cannot list it",
                "List the facts that it is derived from.",
            )
        return self.vocabulary.misuse(atom, self.vocabulary.predicates, [])

    def _error(self, offset: int, cause: str, fix: str) -> InputError:
        return InputError(cause, Position(self.source, offset), fix)
