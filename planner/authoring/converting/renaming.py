"""Gives names a spelling that another language can read."""

from collections.abc import Callable, Iterable

from planner.runtime.budget import Budget


class Renaming(dict[str, str]):
    """The new spellings in one name space. Names change only if they must, and stay different."""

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
        is_changed = {name: respell(name) != name for name in budget.paced(names)}
        for name in budget.paced(sorted(is_changed, key=is_changed.__getitem__)):
            self[name] = self.unused(name)

    def unused(self, name: str) -> str:
        """A new name, as close to this one as can be."""
        spelling = stem = self._respell(name)
        while spelling.casefold() in self._taken:
            self._numbers[stem] = self._numbers.get(stem, 1) + 1
            spelling = f"{stem}-{self._numbers[stem]}"
        self._taken.add(spelling.casefold())
        return spelling
