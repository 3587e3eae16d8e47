"""Names that are imported on first use, which keeps them out of every run's start-up."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any, TypeVar, cast

Kind = TypeVar("Kind")


def find(package: str, place: str) -> Any:
    """What `submodule.name` is in the package."""
    module, _, name = place.rpartition(".")
    return getattr(import_module(f"{package}.{module}"), name)


class LazyClasses(Mapping[str, Kind]):
    """Classes by a user's name for them. Each place is `submodule.Class` in the package."""

    def __init__(self, package: str, places: dict[str, str]) -> None:
        self._package, self._places = package, places

    def __getitem__(self, name: str) -> Kind:
        return cast(Kind, find(self._package, self._places[name]))

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
