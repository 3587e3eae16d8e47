"""Russell and Norvig's notation: `Init(...)`, `Goal(...)` and `Action(..., PRECOND: ...)`.

Their first edition has `Op(ACTION: ...)`, with the two situations as `Start` and `Finish`.
The wrappers are blanked, which keeps every position, and the rest is read as any other task.
"""

import re

from planner.errors import InputError
from planner.language.strips.words import IF_KEYWORD, Clause, Mark
from planner.source import Position, Source

_COMMENT = re.compile(r"(?m)(?:#|//|^[ \t]*;).*")
_ACTION = (
    r"(?P<wrapper>action\s*\(|op\s*\(\s*action\s*:)\s*+(?P<header>[\w'-]++(?:\s*\([^()]*\))?+)"
    r"\s*+(?P<comma>,?)\s*+(?:(?P<condition>if|pre(?:cond(?:itions?)?)?)|(?P<effect>effects?))\s*:"
)
_PART = re.compile(rf"(?i)(?<![\w'-])(?:{_ACTION}|(?P<situation>init|goal)\s*\()")
_OWN_SITUATION = re.compile(r"(?im)^\W*(?:initial\s+s|final\s+s|goal\s+state|goal[ \t]*:)")
_OWN_CONDITION = re.compile(rf"(?i)(?<![\w'-]){IF_KEYWORD}")
_PARENTHESIS = re.compile("[()]")


def unwrapped(source: Source, text: str) -> tuple[str, dict[int, Mark]]:
    """The text without the wrappers, and the marked words by their offsets."""
    code = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    parts = list(_PART.finditer(code))
    # In the format's own notation, `init(x)` and `goal(b)` are facts or headers.
    has_actions = any(part["header"] for part in parts)
    is_own = _OWN_SITUATION.search(code) or (not has_actions and _OWN_CONDITION.search(code))
    has_situations = is_own or any(part["situation"] for part in parts)
    letters, marks, end = list(text), dict[int, Mark](), 0

    def blank(start: int, stop: int) -> None:
        letters[start:stop] = re.sub(".", " ", text[start:stop])

    for part in parts:
        if part.start() < end or (part["situation"] and is_own):
            continue
        opening = code.index("(", part.start())
        end = _closing(source, code, part, opening)
        marks[end] = Mark.END
        if part["situation"]:
            marks[part.start()] = Mark.INITIAL if part["situation"].lower() == "init" else Mark.GOAL
            blank(opening, opening + 1)
            continue
        blank(*part.span("wrapper"))
        blank(*part.span("comma"))
        role = "" if has_situations else part["header"].lower()
        if role == "start" and part["effect"]:
            blank(*part.span("header"))
            marks[part.start("effect")] = Mark.INITIAL
        elif role == "finish" and part["condition"] and "effect" not in code[opening:end].lower():
            blank(*part.span("header"))
            marks[part.start("condition")] = Mark.GOAL
        else:
            marks[part.start("header")] = Mark.HEADER
            if part["effect"]:
                marks[part.start("effect")] = Mark.NO_PRECONDITION
    return "".join(letters), marks


def refuse_goal_variables(situations: list[Clause]) -> None:
    """The book allows `Goal(At(p, SFO))`, for any `p`. Here that would be one more object."""
    starting = (item for each in situations if each.kind == "INITIAL" for item in each.items)
    objects = {name for item in starting for name in item.all_arguments()}
    if not objects or any(name[:1].islower() for name in objects):
        return
    for item in (item for each in situations if each.kind == "GOAL" for item in each.items):
        for name in item.arguments:
            if re.fullmatch("[a-z][0-9']*", name):
                raise InputError(
                    f"a goal cannot have the variable `{name}`",
                    item.position_of(name),
                    "Name an object, or make this the PRECOND of an action that adds the goal.",
                )


def _closing(source: Source, code: str, part: re.Match[str], opening: int) -> int:
    depth = 0
    for found in _PARENTHESIS.finditer(code, opening):
        depth += 1 if found[0] == "(" else -1
        if not depth:
            return found.start()
    raise InputError(
        f"the bracket of `{code[part.start() : opening].strip()}(` is never closed",
        Position(source, opening),
        "Add a `)` where this part ends, and check that each of its facts has one.",
    )
