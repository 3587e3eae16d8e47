"""Parses one file into its definitions, as they are written."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from planner.errors import InputError
from planner.language.files import without_comments
from planner.language.grammars import lark_for, parser_for
from planner.runtime.budget import Budget
from planner.source import NOWHERE, Position, Source
lazy from planner.language.pddl.diagnosis import syntax_error

_WORD = re.compile(r"[^\s()][^\s()?]*")


def split_words(text: str) -> list[str]:
    """The words of a list. A `?` starts a new one, as in `(on?x)`."""
    return _WORD.findall(text)


class Node(NamedTuple):
    """A token, or a list with its parts. A list has its opening token's text and position."""

    kind: str  # the grammar's name for the token, or for the rule if that opens with no keyword
    text: str
    position: Position
    parts: tuple[Node, ...] = ()

    def error(self, cause: str, fix: str = "") -> InputError:
        return InputError(cause, self.position, fix)

    def words(self) -> Iterator[Node]:
        source, start = self.position
        for word in _WORD.finditer(self.text):
            yield Node("WORDS", word[0], Position(source, start + word.start()))

    def after(self, length: int) -> Node:
        """The same token without its first characters."""
        source, start = self.position
        return self._replace(text=self.text[length:], position=Position(source, start + length))

    @property
    def last_word(self) -> Node:
        return list(self.words())[-1]


def parse(source: Source, budget: Budget) -> list[Node]:
    text = without_comments(source, budget)
    parser = parser_for("pddl", _Nodes).parse_interactive(text)
    tokens = parser.lexer_thread.lex(parser.parser_state)  # type: ignore[no-untyped-call]
    offset = 0
    try:
        for token in budget.paced(tokens):
            budget.spend(len(token))  # one token can be most of the file
            offset = token.start_pos
            token.value = Node(token.type, token.value, Position(source, offset))
            parser.feed_token(token)
        offset = len(text)
        definitions: list[Node] = parser.feed_eof()  # type: ignore[no-untyped-call]
    except lark_for("pddl").UnexpectedInput as error:
        # The lexer fails only at a `-` that no type follows.
        is_unknown = isinstance(error, lark_for("pddl").UnexpectedCharacters)
        raise syntax_error(source, text, error.pos_in_stream if is_unknown else offset) from None
    if not definitions:
        raise InputError(
            "this file has no domain and no problem",
            Position(source, 0),
            "A PDDL file starts with `(define (domain NAME)` or `(define (problem NAME)`.",
        )
    return definitions


def _nodes(parts: list[Any]) -> list[Node]:
    return [part if isinstance(part, Node) else part.value for part in parts]


class _Nodes:
    """Lark calls the method that has a rule's name."""

    def form(self, parts: list[Any]) -> Node:
        first, *rest = _nodes(parts)
        return Node(first.kind, first.text, first.position, tuple(rest))

    domain = problem = requirements = types = objects = predicates = functions = derived = form
    action = action_part = init = goal = metric = signature = form

    def start(self, parts: list[Any]) -> list[Node]:
        return _nodes(parts)

    def typed(self, parts: list[Any]) -> Node:
        return Node("typed", "", NOWHERE, tuple(_nodes(parts)))
