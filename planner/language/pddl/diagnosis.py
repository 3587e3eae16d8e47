"""Error messages for PDDL that the grammar rejects."""

import re

from planner.errors import ErrorKind, InputError
from planner.language.pddl.unsupported import (
    FEATURE_OF,
    NUMERIC,
    TYPE_IN_FACT,
    UNCERTAIN_START,
    refusal,
)
from planner.language.spelling import did_you_mean
from planner.source import Position, Source

_START = re.compile(r"\(?\s*[^\s()]{1,60}|[()]|")
_PARENTHESIS = re.compile(r"(?m)^(?P<indent>[ \t]*)\(|[()]")
_FLAT_LIST = re.compile(r"\([^():]*+\)")
_TYPED_FACT = re.compile(r"\(\s*\w[^():]*?\s(?=-\s*[^\W\d][^():]*+\))")  # `(on ?x - block)`
_OWNER = re.compile(r"(?i)\(\s*(?::action\s+|:derived\s*\(\s*)([^\s()]+)")
_DOMAIN_PARTS = ":requirements :types :constants :predicates :functions :action :derived"
_PROBLEM_PARTS = ":domain :objects :init :goal :metric"
_ACTION_PARTS = ":parameters :precondition :effect"
_PARENTS = {
    **dict.fromkeys(f"{_DOMAIN_PARTS} {_PROBLEM_PARTS}".split(), "define"),
    **dict.fromkeys(_ACTION_PARTS.split(), ":action"),
    "define": "",
}
_OPERATORS = ["and", "or", "not", "imply", "forall", "exists", "when", "increase", "probabilistic"]
_KEYWORDS = [*_PARENTS, *_OPERATORS]
_SEVERAL = "Join several with `(and ...)`."
_VARIABLES = "`(?x - type ...)`"
_FORMS = {
    "": "A file is `(define (domain NAME) ...)` or `(define (problem NAME) ...)`.",
    "define": f"A domain has {_DOMAIN_PARTS}. A problem has {_PROBLEM_PARTS}.",
    ":action": f"An action has a name, `:parameters` {_VARIABLES}, one `:precondition` and one "
    f"`:effect`. {_SEVERAL} If there is one, a parenthesis closes it too early.",
    ":derived": f"Write `(:derived (NAME ?x ...) CONDITION)`. {_SEVERAL}",
    ":predicates": "Declare each like `(on ?x ?y - block)`.",
    ":functions": "Declare each like `(distance ?x ?y - place) - number`.",
    ":init": "List each as `(fact a b)` or `(= (function a b) 3)`, without `and`.",
    ":goal": f"A goal is one condition. {_SEVERAL}",
    ":metric": "The only metric is `(:metric minimize (total-cost))`.",
    "not": "`not` takes one condition, and in an effect one fact.",
    "imply": f"`imply` takes two conditions. {_SEVERAL}",
    "when": f"`when` takes one condition and one effect. {_SEVERAL}",
    "forall": f"`forall` takes {_VARIABLES} and one condition or effect. {_SEVERAL}",
    "exists": f"`exists` takes {_VARIABLES} and one condition. {_SEVERAL}",
    "probabilistic": f"Write `(probabilistic 0.8 EFFECT 0.2 EFFECT)`. {_SEVERAL}",
    "increase": "Write `(increase (total-cost) 3)`, or a function in place of the 3.",
    **dict.fromkeys(
        ("and", "or"),
        "A fact looks like `(on ?x b)`, without types. `or`, `imply` and `exists` belong in "
        "conditions, and `when`, `increase` and `probabilistic` in effects.",
    ),
}
_TYPED_LIST = "A list of names looks like `a b - type c - (either type other)`."


def syntax_error(source: Source, text: str, offset: int) -> InputError:
    """`text` is the source without comments. `offset` is at the rejected token, or the end."""
    written, word = _written(text, offset), _word(text, offset)
    position = Position(source, min(offset, len(text.rstrip())))
    opened = _open_at(text, offset)
    parent = _word(text, opened[-1]) if opened else ""
    surplus = text.count("(") - text.count(")")
    if feature := _feature(text, offset, word, parent):
        return refusal(feature, written, position)
    if word in _OPERATORS and not written.startswith("("):
        return InputError(
            f"`{written}` has no parenthesis before it",
            position,
            f"Write `({word} ...)`, with the parentheses around the word and all that it takes.",
            ErrorKind.PARENTHESES,
        )
    takes_facts = parent in (*_OPERATORS, ":action", ":goal", ":derived")
    if takes_facts and word not in _OPERATORS and (typed := _TYPED_FACT.match(text, offset)):
        return InputError(TYPE_IN_FACT[0], Position(source, typed.end()), TYPE_IN_FACT[1])
    is_misplaced = _PARENTS.get(word, parent) != parent
    is_misspelt = word.startswith(":") and word not in _PARENTS  # whatever else is left open
    is_open = surplus > 0 or (is_misplaced and parent != "define" and not surplus)
    if opened and is_open and not is_misspelt:
        is_fact = written.startswith("(") and word not in _KEYWORDS
        is_open_fact = is_fact and not _FLAT_LIST.match(text, offset)
        start = offset if is_open_fact else _unclosed_list(text, opened[-1], offset)
        return InputError(
            f"the parenthesis of `{_written(text, start)}` is never closed",
            Position(source, start),
            f"Add a `)` where it ends, before line {position.line + is_open_fact}.",
            ErrorKind.PARENTHESES,
        )
    if surplus < 0:
        closing = text.rfind(")", 0, offset + 1)
        return InputError(
            "there is a closing parenthesis too many, here or shortly before",
            Position(source, closing if closing >= 0 else offset),
            "Remove it, or add the `(` that it belongs to.",
            ErrorKind.PARENTHESES,
        )
    owners = [owner[1] for start in opened if (owner := _OWNER.match(text, start))]
    place = f"in `{owners[0]}`" if owners else "here"
    cause = "something is missing" if written == ")" else f"`{written}` is not expected"
    guess = "" if word in _KEYWORDS else did_you_mean(word, _KEYWORDS)
    if word.startswith(("#", "//")):
        guess = "A comment starts with `;`."
    elif word in ("forall", "exists") and re.match(r"\(\s*\w+\s*\?", text[offset : offset + 100]):
        guess = _FORMS[word]
    return InputError(f"{cause} {place}", position, guess or _FORMS.get(parent, _TYPED_LIST))


def _written(text: str, offset: int) -> str:
    start = _START.match(text, offset)
    assert start
    return "".join(start[0].split())


def _word(text: str, offset: int) -> str:
    return _written(text, offset).lstrip("(").lower()


def _feature(text: str, offset: int, word: str, parent: str) -> str | None:
    if parent == ":metric" or (word == "-" and text[offset] != "("):
        return None
    if parent == ":init":
        if word == "=":
            return None
        if word in ("probabilistic", "oneof"):
            return UNCERTAIN_START
        if re.match(r"(?i)\(\s*at\s+[\d.]+\s*\(", text[offset : offset + 100]):
            return "timed initial literals"
    if word == "=" and re.match(r"\(\s*=\s*([^\s()]+\s*)?\(", text[offset : offset + 100]):
        return NUMERIC
    return FEATURE_OF.get(word) if word != "increase" else None


def _open_at(text: str, offset: int) -> list[int]:
    opened: list[int] = []
    for found in _PARENTHESIS.finditer(text, 0, offset):
        if found[0] != ")":
            opened.append(found.end() - 1)
        elif opened:
            opened.pop()
    return opened


def _unclosed_list(text: str, start: int, end: int) -> int:
    """The inner list that, by the indentation, lacks its `)`; by default the one at `start`.

    Counting parentheses cannot find it: each enclosing list just takes the next list's `)`.
    """
    opened: list[tuple[int, int]] = []  # offsets, and the indent of those that start a line
    for found in _PARENTHESIS.finditer(text, start + 1, end):
        if found[0] == ")":
            opened.pop()
            continue
        indent = -1 if found["indent"] is None else len(found["indent"].expandtabs())
        if opened and 0 < indent <= opened[-1][1]:
            return opened[-1][0]
        opened.append((found.end() - 1, indent))
    return start
