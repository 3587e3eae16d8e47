"""Parses one file into situations and operators as they are written."""

import re
from contextlib import suppress
from typing import Any

from planner.errors import InputError
from planner.language.grammars import lark_for, parser_for
from planner.language.strips.layout import arranged, without_emphasis
from planner.language.strips.runs import find_runs, without
from planner.language.strips.words import Clause, Item, Mark, Word, WrittenOperator
from planner.runtime.budget import Budget
from planner.source import Position, Source
lazy from planner.language.strips.textbook import unwrapped

_CLAUSES = ("ADD", "DELETE", "EFFECT", "COST", "OUTCOME")
_TEXTBOOK_PART = re.compile(r"\n[ \t]*+(?i:init|goal|action|op)[ \t]*\(")
_FIXES = {
    **dict.fromkeys("<>", "Objects can be compared only by `x = y` and `x != y`."),
    **dict.fromkeys("*+", "There is no arithmetic: a cost is one number or one table entry."),
    **dict.fromkeys("%\u2044\u207b", "Write a number in plain digits, like 3, 0.8 or 4/5."),
}


def parse(source: Source, budget: Budget) -> list[Clause | WrittenOperator]:
    text, marks = without_emphasis(source.text), dict[int, Mark]()
    if _TEXTBOOK_PART.search("\n" + text):  # much quicker than `^`
        text, marks = unwrapped(source, text)
    runs = find_runs(text, budget)
    with suppress(InputError):  # the parse of the full text, below, gives a better message
        for _ in range(2 if runs else 0):  # again without the runs that are not in the start
            parts = _parsed(source, without(runs, text), marks, budget)
            leaders = _starting_facts(parts)
            if all(run.leader in leaders for run in runs):
                for run in runs:
                    leaders[run.leader].followers = run.facts(source.text, budget)
                return parts
            if not (runs := [run for run in runs if run.leader in leaders]):
                break
    return _parsed(source, text, marks, budget)


def _starting_facts(parts: list[Clause | WrittenOperator]) -> dict[int, Item]:
    starts = (part for part in parts if isinstance(part, Clause) and part.kind == "INITIAL")
    return {item.word.start_pos: item for start in starts for item in start.items}


def _parsed(
    source: Source, text: str, marks: dict[int, Mark], budget: Budget
) -> list[Clause | WrittenOperator]:
    parser = parser_for("strips", _Lists).parse_interactive(text)
    words: list[Word] = []
    line = 0
    tokens = parser.lexer_thread.lex(parser.parser_state)  # type: ignore[no-untyped-call]
    for token in budget.paced(tokens):
        word = Word.new_borrow_pos(token.type, token.value, token)
        word.source, word.starts_line, word.leads_in = source, word.line > line, False
        line = token.end_line
        words += _marked(word, marks[word.start_pos]) if word.start_pos in marks else [word]
    words = arranged(words, budget)
    if not words:
        raise InputError(
            "this file has no situation and no operator",
            Position(source, 0),
            "A task has an Initial Situation, a Final Situation, and operators with IF, ADD and "
            "DELETE. `plan examples` lists some.",
        )
    at = 0
    try:
        for at in budget.paced(range(len(words))):
            parser.feed_token(words[at])
        at = len(words)
        parts: list[Clause | WrittenOperator] = parser.feed_eof(words[-1])  # type: ignore[no-untyped-call]
    except lark_for("strips").UnexpectedToken:
        raise _syntax_error(words, at) from None
    return [
        part._replace(is_schema=True)
        if isinstance(part, WrittenOperator) and part.header[0].start_pos in marks
        else part
        for part in parts
    ]


def _marked(word: Word, mark: Mark) -> list[Word]:
    """The tokens that replace a marked word of the textbook's notation."""
    if mark is Mark.NO_PRECONDITION:
        condition = Word.new_borrow_pos("IF", "PRECOND", word)
        condition.source, condition.starts_line, condition.leads_in = word.source, False, False
        return [condition, word]
    word.starts_line |= mark is not Mark.END
    if mark is not Mark.HEADER or word.type != "FACT":
        word.type = mark.value
    return [word]


def is_keyword(name: str) -> bool:
    return next(iter(parser_for("strips", _Lists).lex(name))).type not in ("WORD", "NUMBER")


class _Lists:
    """One method for each rule of the grammar."""

    def start(self, parts: list[Any]) -> list[Clause | WrittenOperator]:
        return [part for part in parts if not isinstance(part, Word)]

    def operator(self, parts: list[Any]) -> WrittenOperator:
        return WrittenOperator(parts[0], parts[1:])

    def header(self, words: list[Word]) -> list[Word]:
        return words

    def clause(self, parts: list[Any]) -> Clause:
        return Clause(*parts)

    def facts(self, parts: list[Item | Word]) -> list[Item]:
        items = []
        for at, part in enumerate(parts):
            if isinstance(part, Item):
                part.unseparated = at > 0 and isinstance(parts[at - 1], Item)
                items.append(part)
        return items

    def amount(self, parts: list[Any]) -> list[Item]:
        return parts[:1]

    def term(self, words: list[Word]) -> Item:
        return Item(words[0])

    def comparison(self, parts: list[Any]) -> Item:
        left: Item = parts[0]
        left.negated = parts[1].type == "DIFFERS"
        left.compared = parts[2]
        return left

    def negation(self, parts: list[Any]) -> Item:
        item: Item = parts[1]
        item.negated = not item.negated
        item.first = parts[0]
        return item

    def refused(self, words: list[Word]) -> None:
        raise _stray_symbol(words[0])


def _stray_symbol(word: Word) -> InputError:
    if word.type == "OR":
        return word.error(
            f"`{word}` is not allowed: every fact of a list must hold",
            "Write one operator for each alternative. For a goal, let each add one fact, such "
            "as `done`, and make that the goal.",
        )
    if word in ("-", "\u2212", "\u2013", "\u2014"):
        return word.error(
            f"`{word}` before a fact could be a bullet or a negation",
            "Remove it, or write `!` to negate the fact.",
        )
    return word.error(
        f"`{word}` (U+{ord(word):04X}) has no meaning here",
        _FIXES.get(word.value)
        or "Remove it. A fact looks like `at(monkey, a)`, and a comment starts with #.",
    )


def _syntax_error(words: list[Word], at: int) -> InputError:
    """The error for a parse that failed at `words[at]`, or at the end of the file."""
    before = words[at - 1]
    word = words[at] if at < len(words) else None
    if bracket := _unclosed_bracket(words[:at]):
        return bracket.error(
            "this bracket is not closed after one fact",
            "Close it with `)`. A fact looks like `at(monkey, a)`, and brackets do not nest.",
        )
    if word and word.type in ("OR", "OTHER"):
        return _stray_symbol(word)
    if before.type in ("COST", "OUTCOME"):
        example = "3" if before.type == "COST" else "0.8"
        return before.error(f"`{before}` needs a value", f"For example: `{before} {example}`.")
    if word is None or before.type in ("NOT", "EQUALS", "DIFFERS"):
        return before.error(f"something is missing after `{before}`")
    if word.type in _CLAUSES:
        return word.error(
            f"`{word}` belongs to an operator, but no IF comes before it",
            "Write IF after the operator's header, even if it has no conditions.",
        )
    if word.type == "_CLOSE":
        return word.error("this bracket was never opened", "Remove it.")
    if before.type == "_STOP":
        return before.error(
            f"`{before}` ends the list, but `{word}` follows",
            "Separate facts with spaces or commas, start a comment with #, and write IF after an "
            "operator's header.",
        )
    if word.type == "_COLON":
        return before.error(
            f"`{before}` is not a keyword, so no colon can follow it",
            "The keywords are Initial Situation, Final Situation, Actions, IF, ADD, DELETE, "
            "EFFECT, COST and OUTCOME.",
        )
    return word.error(
        f"`{word}` is not expected here",
        "If it starts an operator's header, write IF after the header. A comment starts with #.",
    )


def _unclosed_bracket(words: list[Word]) -> Word | None:
    opened = []
    for word in words:
        if word.type == "_OPEN":
            opened.append(word)
        elif word.type == "_CLOSE":
            opened.pop()
    return opened[0] if opened else None
