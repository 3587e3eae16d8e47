"""The tokens and the syntax tree of a `.strips` file."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

lazy from lark import Token

from planner.errors import InputError
from planner.language.grammars import lark_for
from planner.language.strips.runs import PlainFact
from planner.runtime.build import COMPILED
from planner.source import Position, Source

if COMPILED:
    Token = lark_for("strips").Token  # type: ignore[misc]

IF_KEYWORD = r"(?:if|pre(?:cond(?:itions?)?)?|前提条件)(?![\w'(-])"  # as the grammar has it
NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_COMMENT = re.compile(r"(?:#|//).*")


class Word(Token):
    """A token that knows its file and its place in the line."""

    __slots__ = ("leads_in", "source", "starts_line")
    line: int
    column: int
    start_pos: int
    source: Source
    starts_line: bool
    leads_in: bool  # it stands just before a header or heading, and could be part of it

    @property
    def position(self) -> Position:
        return Position(self.source, self.start_pos)

    def error(self, cause: str, fix: str = "") -> InputError:
        return InputError(cause, self.position, fix)


class Mark(Enum):
    """A word's role in the textbook's notation. The value is the token type that it gets."""

    INITIAL = "INITIAL"
    GOAL = "GOAL"
    HEADER = "WORD"  # of an `Action(...)`, even if it is spelt like a keyword
    NO_PRECONDITION = "IF"  # an EFFECT that needs an empty IF before it
    END = "_STOP"  # the closing bracket


class Item:
    """One member of a list: a fact, a bare word or a number, perhaps negated or compared."""

    __slots__ = (
        "arguments",
        "compared",
        "first",
        "followers",
        "name",
        "negated",
        "unseparated",
        "word",
    )

    def __init__(self, word: Word) -> None:
        self.word = word
        self.first = word  # the negation, if there is one
        name, _, inside = word.partition("(")
        self.name = name.rstrip()
        inside = _COMMENT.sub("", inside[:-1]).replace("、", ",").strip()
        self.arguments = [argument.strip() for argument in inside.split(",")] if inside else []
        self.negated = False
        self.compared: Item | None = None  # the right side of `=` or `!=`
        self.unseparated = False  # only white space stands between it and the item before
        self.followers: Sequence[PlainFact] = ()  # the facts after it that `runs` has read

    def all_arguments(self) -> list[str]:
        """Its own arguments, and those of its followers."""
        return self.arguments + [name for _, _, names, _ in self.followers for name in names]

    def follower(self, offset: int) -> Item:
        """One of the followers as an item of its own."""
        source = self.word.source
        word = Word("FACT", source.text[offset : source.text.index(")", offset) + 1], offset)
        word.source = source
        return Item(word)

    @property
    def is_bare(self) -> bool:
        return not self.word.endswith(")") and self.compared is None

    def position_of(self, name: str) -> Position:
        """Where a name stands among the arguments; failing that, where the item does."""
        found = re.search(rf"[(,、]\s*({re.escape(name)})\s*[,、)]", self.word)
        return Position(self.word.source, self.word.start_pos + (found.start(1) if found else 0))


class Clause(NamedTuple):
    """A keyword and its list. A situation is one too."""

    keyword: Word
    items: list[Item]

    @property
    def kind(self) -> str:
        return self.keyword.type


class WrittenOperator(NamedTuple):
    header: list[Word]
    clauses: list[Clause]  # IF comes first
    is_schema: bool = False  # the textbook's `Action(...)`, in which constants are capitalised

    @property
    def is_bracketed(self) -> bool:
        return self.header[0].type == "HEADER_FACT"
