"""What the parser reads and what it gives back: a file's words and lists, still without meaning."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from planner.errors import InputError
from planner.language.grammars import lark_for
from planner.language.strips.runs import PlainFact
from planner.source import Position, Source

if TYPE_CHECKING:
    from lark import Token
else:
    Token = lark_for("strips").Token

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
    leads_in: bool  # it could be the first words of the header or heading that follows it

    @property
    def position(self) -> Position:
        return Position(self.source, self.start_pos)

    def error(self, cause: str, mend: str = "") -> InputError:
        return InputError(cause, self.position, mend)


class Unwrapped(NamedTuple):
    """A file's text for the lexer, and by their offsets the words that have a special role."""

    text: str
    marks: dict[int, str]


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
        self.followers: Sequence[PlainFact] = ()  # a run that the parser was spared

    def all_arguments(self) -> list[str]:
        """Its own and its followers'."""
        return self.arguments + [
            name for _, _, arguments, _ in self.followers for name in arguments
        ]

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
