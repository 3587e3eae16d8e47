"""Guesses at misspelt names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, permutations
lazy from difflib import get_close_matches

from planner.runtime.budget import Budget

_MAX_COMPARED = 20_000  # keeps the message quick
_MAX_LENGTH = 60
_MAX_FAMILY = 12  # more names than this that are all alike are a series, not misspellings


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A question that offers the nearest known name, or nothing if none is near."""
    near = nearest(name, known)
    return f"Did you mean `{near}`?" if near else ""


def nearest(name: str, known: Iterable[str], cutoff: float = 0.65) -> str | None:
    spellings = {other.casefold(): other for other in islice(known, _MAX_COMPARED)}
    near = get_close_matches(name.casefold()[:100], spellings, n=1, cutoff=cutoff)
    return spellings[near[0]] if near else None


def probably_meant(name: str, known: Iterable[str]) -> str | None:
    """A stricter `nearest`, for a name that may well be right as it is."""
    near = nearest(name, (each for each in known if start_alike(name, each)), cutoff=0.75)
    return None if near and look_deliberate(name, near) else near


def start_alike(name: str, twin: str) -> bool:
    """A typo is seldom in the first letter, while rhymes like `ice` and `rice` are common."""
    return name[0].casefold() == twin[0].casefold() or sorted(name) == sorted(twin)


def near_pairs(names: Iterable[str], budget: Budget) -> Iterator[tuple[str, str]]:
    """Each pair, in both orders, that is equal once each has lost at most one character.

    That covers a character added, dropped, changed or moved. `-` and `_` are ignored.
    """
    families: dict[str, list[str]] = defaultdict(list)
    for name in names:
        key = _plain(name)[:_MAX_LENGTH]
        shorter = (key[:at] + key[at + 1 :] for at in range(len(key)))
        for each in budget.paced(dict.fromkeys([key, *shorter])):
            families[each].append(name)
    small = (each for each in families.values() if len(each) <= _MAX_FAMILY)
    yield from dict.fromkeys(pair for each in budget.paced(small) for pair in permutations(each, 2))


def look_deliberate(one: str, other: str) -> bool:
    """Short names, and those that differ in a number or a label, as `room-a` and `room-b` do."""
    if _plain(one) == _plain(other):
        return False
    words = [set(re.findall(r"\d+|[^\d_-]+", name.casefold().lstrip("?"))) for name in (one, other)]
    differing = words[0] ^ words[1]
    if all(word.isdigit() or len(word) <= 2 for word in differing) or min(len(one), len(other)) < 3:
        return True
    is_series = len(differing) == 2 and len({word[:-1] for word in differing}) == 1
    return is_series and len(min(differing)) <= 6


def _plain(name: str) -> str:
    return re.sub("[-_?]", "", name.casefold())


def twins(names: Iterable[str], budget: Budget) -> Iterator[tuple[str, str]]:
    """The near pairs of which one name may be a misspelling of the other."""
    return (pair for pair in budget.paced(near_pairs(names, budget)) if not look_deliberate(*pair))


def stems(names: Iterable[str]) -> list[str]:
    """The names without their digits, so that a numbered series of any length has one stem."""
    return "\n".join(names).translate(str.maketrans("", "", "0123456789")).split("\n")
