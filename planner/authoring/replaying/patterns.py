"""Finds the headers or atoms that some words fit, without trying each."""

from collections.abc import Iterator, Sequence

from planner.language.model import Term

type _Columns = tuple[int, ...]


class PatternIndex[Item]:
    """Items, each under a row of words in which a variable stands for any word."""

    def __init__(self) -> None:
        # By the pattern's length, the columns that have no variable, and the words in those.
        self._items: dict[int, dict[_Columns, dict[tuple[Term, ...], list[Item]]]] = {}

    def add(self, pattern: Sequence[Term], item: Item) -> None:
        columns = tuple(at for at, term in enumerate(pattern) if isinstance(term, str))
        table = self._items.setdefault(len(pattern), {}).setdefault(columns, {})
        table.setdefault(tuple(pattern[at] for at in columns), []).append(item)

    def matching(self, words: Sequence[str]) -> Iterator[Item]:
        for columns, table in self._items.get(len(words), {}).items():
            yield from table.get(tuple(words[at] for at in columns), ())
