"""Error recovery: reads a task past its errors, so that one pass can report several.

The readers skip a bad name by themselves. After a syntax error the part that has it is blanked,
which keeps every position, and the file is parsed again.
"""

import re
from contextlib import suppress

from planner.errors import ErrorKind, InputError
from planner.language.files import strips_source
from planner.language.loading import fence_error, is_pddl, read_task
from planner.language.mistakes import Mistakes
from planner.language.model import Task
from planner.runtime.budget import STOPS, Budget
from planner.source import NOWHERE, Source
lazy from planner.language.pddl.syntax import parse as parse_pddl
lazy from planner.language.strips.syntax import parse as parse_strips

MAX_ERRORS = 30

_PDDL_PART = re.compile(
    r"(?i);.*|(?P<part>\(\s*(?:define|:(?:action|derived|predicates|functions|types|constants"
    r"|objects|requirements|domain|init|goal|metric))\b)"
)
_SITUATION = r"initial\s+s|final\s+s|goal\s+state|goal[ \t]*:|初期状態|目標状態"
_IF = r"(?:if|pre(?:cond(?:itions?)?)?|前提条件)(?![\w'(-])"
_STRIPS_PART = re.compile(
    rf"(?im)^[ \t]*+(?:(?P<situation>{_SITUATION})"
    rf"|\w[^\n#]*?(?:[ \t]|(?:#.*)?\n(?:[ \t]*+(?:#.*)?\n)*+[ \t]*+){_IF})"
)


def read_past_errors(sources: list[Source], budget: Budget) -> tuple[Task | None, list[InputError]]:
    """The task or a domain alone, or else its errors."""
    mistakes = Mistakes(MAX_ERRORS)
    try:
        task = read_task(sources, budget, mistakes, needs_problem=False)
    except InputError as error:
        errors = [*mistakes.found, error]
        if not mistakes.found and not fence_error(sources):
            with suppress(*STOPS):
                _Recovery(errors, budget).run(sources)
        return None, _without_repeats(errors)
    return None if mistakes.found else task, _without_repeats(mistakes.found)


def _without_repeats(errors: list[InputError]) -> list[InputError]:
    """Keeps one error for each position, and one for each cause within a line."""
    kept, seen = [], set[object]()
    for error in errors:
        at = error.position or NOWHERE
        keys = {(at.file, at.offset), (at.file, at.line, error.cause)}
        if seen.isdisjoint(keys):
            kept.append(error)
        seen |= keys
    return kept


class _Recovery:
    def __init__(self, errors: list[InputError], budget: Budget) -> None:
        self._errors = errors
        self._budget = budget
        self._has_declarations = True

    def run(self, sources: list[Source]) -> None:
        parsable = [self._parsable(source) for source in sources]
        if self._has_declarations and parsable != sources:
            mistakes = Mistakes(MAX_ERRORS)
            with suppress(InputError):  # it may only be about a part that was blanked
                read_task(parsable, self._budget, mistakes, needs_problem=False)
            for error in mistakes.found:
                self._add(error)

    def _add(self, error: InputError) -> None:
        """Skips a second error in one line, which is usually caused by the first."""
        lines = {(e.position.file, e.position.line) for e in self._errors if e.position}
        if error.position and (error.position.file, error.position.line) not in lines:
            self._errors.append(error)

    def _parsable(self, source: Source) -> Source:
        """The source with its unparsable parts blanked, as far as that is possible."""
        blank = self._without_section if is_pddl(source) else _without_strips_part
        for _ in range(MAX_ERRORS):
            try:
                if is_pddl(source):
                    parse_pddl(source, self._budget)
                else:
                    parse_strips(strips_source(source), self._budget)
                return source
            except InputError as error:
                offset = error.position.offset if error.position else 0
                if offset:  # an error at 0 is about the whole file
                    self._add(error)
                text = blank(source.text, offset)
                is_elsewhere = (
                    error.kind is ErrorKind.PARENTHESES
                    and _unclosed_count(text) == _unclosed_count(source.text) != 0
                )
                if text == source.text or is_elsewhere:
                    break
                source = Source(source.name, text)
        self._has_declarations = False
        return source

    def _without_section(self, text: str, offset: int) -> str:
        parts = [found for found in _PDDL_PART.finditer(text) if found["part"]]
        before = [found for found in parts if found.start() <= offset]
        if not before or ":" not in before[-1][0]:
            return text
        self._has_declarations &= before[-1][0].lower().endswith("action")
        following = parts[len(before) : len(before) + 1]
        start, end = before[-1].start(), following[0].start() if following else len(text)
        text = _blanked(text, start, end)
        closes_file = not following or ":" not in following[0][0]
        return f"{text[:start]}){text[start + 1 :]}" if closes_file else text


def _without_strips_part(text: str, offset: int) -> str:
    """Blanks the operator at the offset. In a situation, blanks only the word there."""
    parts = list(_STRIPS_PART.finditer(text))
    before = [found for found in parts if found.start() <= offset]
    if not before:
        return text
    end = parts[len(before)].start() if parts[len(before) :] else len(text)
    if not before[-1]["situation"]:
        return _blanked(text, before[-1].start(), end)
    start = max(text.rfind(space, 0, offset) for space in " \t\n") + 1
    if text[offset : offset + 1].isalpha():  # a clause whose operator has lost its IF
        gap = text.rfind("\n\n", before[-1].end(), start)
        return _blanked(text, gap, end) if gap >= 0 else text
    return _blanked(text, start, offset + len(re.split(r"\s", text[offset:end], maxsplit=1)[0]))


def _unclosed_count(text: str) -> int:
    text = re.sub(";.*", "", text)
    return text.count("(") - text.count(")")


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + re.sub(".", " ", text[start:end]) + text[end:]
