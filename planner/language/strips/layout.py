"""The part of the syntax that depends on line breaks: the title, headings and operator headers."""

import re
from itertools import groupby, pairwise

from planner.language.strips.words import IF_KEYWORD, NUMBER_WORDS, Word
from planner.runtime.budget import Budget

_PLAIN = ("WORD", "NUMBER")
_SITUATIONS = ("INITIAL", "GOAL")
_EFFECTS = ("ADD", "DELETE", "EFFECT")
_CLAUSES = (*_SITUATIONS, *_EFFECTS, "IF", "COST", "OUTCOME")
_BULLETS = set("-*•‣◦▪■●○·➢➤►▶\u2013\u2014")
_TAKES_NEXT_WORD = ("COST", "OUTCOME", "EQUALS", "DIFFERS", "NOT")
_EMPHASISED_HEADER = (
    r"(?im)^([ \t]*+)(_{1,3}+|\*{1,3}+)(\w[^\n#]{0,200}?)\2"
    rf"(?=:?(?:\s|#.*|//.*)++(?:[-*•_]+ ?)?{IF_KEYWORD})"
)


def without_emphasis(text: str) -> str:
    """With spaces for the marks around a header, as in `_Move(x, y)_` or `**Move(x, y)**`."""
    if "_" not in text and "*" not in text:
        return text
    return re.sub(
        _EMPHASISED_HEADER, lambda m: f"{m[1]}{' ' * len(m[2])}{m[3]}{' ' * len(m[2])}", text
    )


def arranged(words: list[Word], budget: Budget) -> list[Word]:
    """The words for the parser: headers marked, the title and a count of actions left out."""
    words = _without_bullets(words)
    body = _title_end(words)
    # From the back, since a header may hold the word `if`.
    for at in budget.paced(range(len(words) - 1, body - 1, -1)):
        if words[at].type == "IF":
            body = min(body, _mark_header(words, at))
    _refuse_operator_in_title(words[:body])
    _refuse_facts_in_title(words[:body])
    kept: list[Word] = []
    for word in words[body:]:
        if word.type == "ACTIONS" and not word.starts_line:
            if _is_count(kept[-1]) and kept[-2].type not in _TAKES_NEXT_WORD:
                word.starts_line = kept.pop().starts_line
            if not word.starts_line:
                kept[-1].leads_in = True
        kept.append(word)
    return kept


def _without_bullets(words: list[Word]) -> list[Word]:
    """Drops the bullets before keywords. One before a fact stays: it could be a negation."""
    bullets = set()
    for at, (word, after) in enumerate(pairwise(words)):
        is_bullet = word.starts_line and word in _BULLETS
        if is_bullet and after.type in _CLAUSES and not after.starts_line:
            after.starts_line = True
            bullets.add(at)
    return [word for at, word in enumerate(words) if at not in bullets] if bullets else words


def _is_count(word: Word) -> bool:
    return word.type in _PLAIN and (word.isdigit() or word.lower() in NUMBER_WORDS.split())


def _title_end(words: list[Word]) -> int:
    """The index of the first situation, or of the first IF that facts or effects follow."""
    last_if = None
    for at, word in enumerate(words):
        if word.type in _SITUATIONS and not _is_mentioned(words, at):
            return at
        if word.type == "IF":
            last_if = at
        elif last_if is not None and word.type in (*_EFFECTS, "FACT"):
            return last_if
    return len(words)


def _is_mentioned(words: list[Word], at: int) -> bool:
    """Whether a situation's keyword is in a sentence, and the situation itself comes later."""
    return (
        not words[at].starts_line
        and any(
            later.starts_line or later.type in (*_PLAIN, "SEPARATOR")
            for later in words[at + 1 : at + 2]
        )
        and any(words[later].type == words[at].type for later in range(at + 1, len(words)))
    )


def _refuse_operator_in_title(title: list[Word]) -> None:
    for at, word in enumerate(title):
        if word.type not in _EFFECTS:
            continue
        after = [later for later in title[at + 1 : at + 5] if later.type not in ("_COLON", "NOT")]
        if not after:
            continue
        # "Add two numbers" is a title. "ADD lit" below a first line is a clause.
        is_list = len(after) == 1 or after[1].starts_line or after[1].type not in _PLAIN
        if after[0].type == "FACT" or (is_list and word.starts_line and at > 0):
            raise word.error(
                f"`{word}` belongs to an operator, but no IF comes before it",
                "Write IF after the operator's header, even if it has no conditions. "
                "If this line is part of the title, start it with #.",
            )


def _refuse_facts_in_title(title: list[Word]) -> None:
    """`Blocks (part 2)` is a title, but a line of nothing but `name(...)` was meant to count."""
    for _, group in groupby(title, key=lambda word: word.line):
        line = [word for word in group if word.type not in ("SEPARATOR", "NOT", "_COLON")]
        if line and all(word.type == "FACT" and " (" not in word for word in line):
            raise line[0].error(
                f"`{line[0]}` belongs to no situation, and no IF follows it",
                "Put facts under their situation's heading, and write IF after a header. "
                "If this line is part of the title, start it with #.",
            )


def _mark_header(words: list[Word], if_at: int) -> int:
    """Marks the header of the IF at `if_at`, and returns where it starts."""
    end = if_at - 1 if if_at and words[if_at - 1].type == "_COLON" else if_at
    if end and words[end - 1].type == "FACT":
        start, kind = end - 1, "HEADER_FACT"
    else:
        start, kind = _own_line_start(words, end, if_at), "HEADER_WORD"
        if start == end:
            start = _plain_run_start(words, end)
    if start == end:
        raise words[if_at].error(
            f"`{words[if_at]}` has no header directly before it",
            "An operator starts with a header such as `GO from x to y` or `go(x, y)`, and has "
            "one IF. A header of plain words has no punctuation, and no keyword as its name.",
        )
    for word in words[start:end]:
        word.type = kind
    if not words[start].starts_line:
        _mark_lead_in(words, start)
    return start


def _own_line_start(words: list[Word], end: int, if_at: int) -> int:
    """Where a line of nothing but words and keywords starts, or `end` if there is none."""
    if not words[if_at].starts_line:
        return end
    for at in range(end - 1, -1, -1):
        word = words[at]
        if word.type in ("FACT", "OTHER") or not (word.type in _PLAIN or word[0].isalpha()):
            break
        if word.starts_line:
            is_heading = _is_count(word) and words[at + 1].type == "ACTIONS"
            return at if word.type in _PLAIN and not is_heading else end
    return end


def _plain_run_start(words: list[Word], end: int) -> int:
    start = end
    while start and words[start - 1].type in _PLAIN:
        start -= 1
        if words[start].starts_line:
            return start
    before = start - 2 if start > 1 and words[start - 1].type == "_COLON" else start - 1
    if 0 < start < end and words[before].type in _TAKES_NEXT_WORD:
        return start + 1
    return start


def _mark_lead_in(words: list[Word], header: int) -> None:
    """Notes a word that starts the header's line but is cut off from it, as in `Rule go(x)`."""
    first = header - 1
    while not words[first].starts_line and words[first].type in (*_PLAIN, "SEPARATOR", "_STOP"):
        first -= 1
    word = words[first]
    word.leads_in = word.starts_line and word.type in _PLAIN
    if word.starts_line and first == header - 1 and word.type in _EFFECTS:
        raise word.error(
            f"`{word}` is a keyword, so it cannot be an operator's name",
            "If the next operator has no header, add one. Otherwise join this word to the next "
            f"with a hyphen, or write `{word} none` for an empty list.",
        )
