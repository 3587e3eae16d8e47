"""Gives names a spelling that another language can read."""

from collections.abc import Callable, Iterable

from planner.runtime.budget import Budget


class Renaming:
    """One name space. Names that need no change keep their spelling, and all stay different."""

    def __init__(
        self,
        names: Iterable[str],
        respell: Callable[[str], str],
        budget: Budget,
        reserved: Iterable[str] = (),
    ) -> None:
        self._respell = respell
        self._taken = set(reserved)
        self._numbers: dict[str, int] = {}
        self.spellings: dict[str, str] = {}
        is_changed = {name: respell(name) != name for name in budget.paced(names)}
        for name in budget.paced(sorted(is_changed, key=is_changed.__getitem__)):
            self.spellings[name] = self.unused(name)

    def __getitem__(self, name: str) -> str:
        return self.spellings[name]

    def unused(self, name: str) -> str:
        """A new name, as close to this one as can be."""
        spelling = stem = self._respell(name)
        while spelling.casefold() in self._taken:
            self._numbers[stem] = self._numbers.get(stem, 1) + 1
            spelling = f"{stem}-{self._numbers[stem]}"
        self._taken.add(spelling.casefold())
        return spelling
