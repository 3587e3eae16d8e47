"""Steps as people and plan files name them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from planner.authoring.replaying.patterns import PatternIndex
from planner.errors import InvalidPlan
from planner.language.model import Binding, Operator, Step, Task, Term, Variable
from planner.language.notation import written_name
from planner.language.spelling import did_you_mean
from planner.source import Position

_WORD = re.compile(r"[^\s(),、]+")


class WrittenStep(NamedTuple):
    words: list[str]  # the operator's name, then the objects
    position: Position
    is_header: bool = False  # then the words are those of the header, filled in
    time: Decimal | None = None


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def header_text(operator: Operator, binding: Binding) -> str:
    """The header with the values that are known."""
    return "".join(
        piece if isinstance(piece, str) else binding.get(piece, written_name(piece))
        for piece in operator.header
    )


def told_apart(steps: Iterable[Step]) -> list[str]:
    """The steps' headers, each with its plan form where others have the same."""
    headers = {step.code: str(step) for step in steps}
    uses = Counter(headers.values())
    return [f"{text}  {code}" if uses[text] > 1 else text for code, text in headers.items()]


def fitting_steps(text: str, steps: Sequence[Step]) -> list[int]:
    """The indexes of the steps whose header or plan form is the text, or else starts with it."""
    words = words_of(unicodedata.normalize("NFKC", text).casefold())
    names = [(words_of(str(each).casefold()), words_of(each.code.casefold())) for each in steps]
    exact = [at for at, own in enumerate(names) if words in own]
    return exact or [at for at, own in enumerate(names) if words in [n[: len(words)] for n in own]]


class UnknownOperator(InvalidPlan):
    """A step's first word is no operator's name."""


class StepNames:
    """Finds the step that some words name. An error's text is the rest of a sentence about them."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._operators = {operator.name.casefold(): operator for operator in task.operators}
        self._objects = {name.casefold(): name for name in task.objects}

    def step(self, words: Sequence[str]) -> Step:
        """`words` are the operator's name and all its objects."""
        operator = self._operator(words[0])
        if len(words) - 1 != len(operator.parameters):
            raise self._wrong_number(operator)
        return Step(operator, tuple(self._bound(operator.parameters, words[1:]).values()))

    def partial(self, words: Sequence[str]) -> tuple[Operator, Binding]:
        """`words` are a header filled in, or the operator's name and its first objects."""
        if headers := self.headers(words):
            return headers[0]
        operator = self._operator(words[0])
        if len(words) - 1 > len(operator.parameters):
            raise self._wrong_number(operator)
        return operator, self._bound(operator.parameters, words[1:])

    def headers(self, words: Sequence[str]) -> list[tuple[Operator, Binding]]:
        """The operators whose header these words fill in."""
        numbers = sorted(self._headers.matching([word.casefold() for word in words]))
        operators = (self._task.operators[number] for number in numbers)
        found = ((each, _header_values(each, words)) for each in operators)
        return [
            (operator, self._bound(list(values), list(values.values())))
            for operator, values in found
            if values is not None
        ]

    def is_header(self, words: Sequence[str]) -> bool:
        try:
            return bool(self.headers(words))
        except InvalidPlan:
            return False

    def can_read(self, words: Sequence[str]) -> bool:
        try:
            self.partial(words)
        except InvalidPlan:
            return False
        return True

    @cached_property
    def _headers(self) -> PatternIndex[int]:
        index = PatternIndex[int]()
        for number, operator in enumerate(self._task.operators):
            index.add(_header_pattern(operator), number)
        return index

    def _operator(self, name: str) -> Operator:
        if name.casefold() not in self._operators:
            guess = did_you_mean(name, (known.name for known in self._task.operators))
            raise UnknownOperator(f"names no operator of the task. {guess}".strip())
        return self._operators[name.casefold()]

    def _wrong_number(self, operator: Operator) -> InvalidPlan:
        form = " ".join([operator.name.lower(), *(each.name for each in operator.parameters)])
        return InvalidPlan(f"has the wrong number of objects for ({form}).")

    def _bound(self, parameters: Sequence[Variable], arguments: Sequence[str]) -> Binding:
        binding = {}
        for parameter, argument in zip(parameters, arguments, strict=False):
            if argument.casefold() not in self._objects:
                guess = did_you_mean(argument, self._task.objects)
                raise InvalidPlan(f"has `{argument}`, which is no object. {guess}".strip())
            binding[parameter] = self._objects[argument.casefold()]
            if not self._task.can_take(parameter, binding[parameter]):
                types = " or ".join(parameter.types)
                raise InvalidPlan(f"has `{argument}`, which is not of the type {types}.")
        return binding


def _header_pattern(operator: Operator) -> list[Term]:
    return [
        word
        for piece in operator.header
        for word in (words_of(piece.casefold()) if isinstance(piece, str) else [piece])
    ]


def _header_values(operator: Operator, words: Sequence[str]) -> dict[Variable, str] | None:
    """The values that the words give the header's variables, or None if one would have two."""
    values: dict[Variable, str] = {}
    for piece, word in zip(_header_pattern(operator), words, strict=True):
        value = values.setdefault(piece, word) if isinstance(piece, Variable) else word
        if value.casefold() != word.casefold():
            return None
    return values
