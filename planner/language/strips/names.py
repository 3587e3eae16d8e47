"""Checks names and numbers, and gives each name one spelling and one arity."""

import re
from fractions import Fraction
from functools import cached_property

from planner.errors import InputError
from planner.language.mistakes import Mistakes
from planner.language.model import Caution
from planner.language.numbers import NUMBER, exact_number
from planner.language.strips.words import Item
from planner.wording import counted

_DIGITS = "0123456789"
_JOINERS = dict.fromkeys(map(ord, "-'\u30fb\u200c\u200d"))


def is_name(text: str) -> bool:
    """Letters, digits and marks of any script, `_`, and after the start `-` and primes."""
    if text.isascii() and text.isalnum():
        return True
    letters = text.translate(_JOINERS)
    return text[:1] == letters[:1] != "" and f"_{letters}".isidentifier()


def check_name(name: str, item: Item) -> None:
    if is_name(name.removeprefix("?")) or NUMBER.fullmatch(name):
        return
    if not name:
        raise item.word.error("an argument is missing here", "Remove the extra comma.")
    if re.fullmatch(r"\??\w*(?:\s*[-+*/\u2212\xd7]\s*\??\w+)+|\??\w+\+\+", name):
        raise arithmetic(name, item)
    if re.fullmatch(r"[\d.]+\S+", name) and not name.isascii() and name[-1].isnumeric():
        raise InputError(
            f"`{name}` is neither a name nor a number",
            item.position_of(name),
            "Write a number in plain digits, like 100, 2.5 or 4/5.",
        )
    if len(name.split()) > 1:
        raise item.word.error(
            f"a comma or a closing bracket is missing after `{name.split()[0]}`",
            "Separate arguments with commas. Join the words of one name with `-` or `_`.",
        )
    raise InputError(
        f"`{name}` is not a name",
        item.position_of(name),
        "A name has letters or digits of any script, `-` and `_`.",
    )


def arithmetic(name: str, item: Item) -> InputError:
    return InputError(
        f"`{name}` reads as arithmetic, but an argument is only a variable or an object",
        item.position_of(name),
        "List the steps as facts, such as `next(0,1) next(1,2)`, and put `next(m,n)` in IF: then "
        "`m` is one less than `n`. If it is an object, give it another name.",
    )


def number(item: Item, meaning: str) -> Fraction:
    return exact_number(item.word.value, item.word.position, meaning)


class Symbols:
    """The predicates of a task, or its cost tables."""

    def __init__(self) -> None:
        self._first_uses: dict[str, Item] = {}
        self._disputed: set[tuple[str, int]] = set()  # so that each clash is reported only once

    def known(self, name: str, arity: int) -> str:
        """The spelling of a symbol that was already seen with that arity, or else nothing."""
        first = self._first_uses.get(name.casefold())
        return first.name if first and len(first.arguments) == arity else ""

    def spelling(self, item: Item) -> str:
        first = self._first_uses.setdefault(item.name.casefold(), item)
        if first is item:
            if item.name.startswith("?"):
                raise item.word.error(
                    f"the variable `{item.name}` cannot stand alone",
                    f"Put it in a fact, as in `at({item.name})`.",
                )
            check_name(item.name, item)
        elif len(first.arguments) != len(item.arguments):
            if (first.name, len(item.arguments)) in self._disputed:
                return first.name
            self._disputed.add((first.name, len(item.arguments)))
            raise item.word.error(
                f"`{item.name}` has {counted(len(item.arguments), 'argument')} here, "
                f"but {counted(len(first.arguments), 'argument')} at {first.word.position}",
                "Give it the same number of arguments everywhere.",
            )
        return first.name


class Names:
    """All names of a task, each in the spelling in which it is first met."""

    def __init__(self, situation_names: set[str], mistakes: Mistakes, has_problem: bool) -> None:
        self.mistakes = mistakes
        self.has_problem = has_problem
        self.cautions: list[Caution] = []
        self.situation_names = situation_names  # as they are spelt
        self.situation_objects = set(map(str.casefold, situation_names))
        self.predicates = Symbols()
        self.tables = Symbols()
        self.objects: dict[str, str] = {}

    def series_of(self, key: str) -> list[str]:
        """The situations' objects that differ from a case-folded name in its last number only."""
        stem = key.rstrip(_DIGITS)
        return self._series.get(stem, []) if stem and stem != key else []

    @cached_property
    def has_capitals(self) -> bool:
        return any(name[:1].isupper() for name in self.situation_names)

    @cached_property
    def _series(self) -> dict[str, list[str]]:
        series: dict[str, list[str]] = {}
        for name in sorted(self.situation_names):
            if name[-1:].isdigit():
                series.setdefault(name.casefold().rstrip(_DIGITS), []).append(name)
        return series

    def plain_object(self, name: str) -> str:
        """The spelling of an object that is known or plainly a name, or else nothing."""
        key = name.casefold()
        if known := self.objects.get(key):
            return known
        return self.objects.setdefault(key, name) if is_name(name) else ""

    def object(self, name: str, item: Item) -> str:
        key = name.casefold()
        if key not in self.objects:
            check_name(name, item)
            self.objects[key] = name
        return self.objects[key]
