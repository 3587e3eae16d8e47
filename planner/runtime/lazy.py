"""Names that are imported on first use, which keeps them out of every run's start-up."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any, TypeVar, cast

Kind = TypeVar("Kind")


def find(package: str, place: str) -> Any:
    """What `submodule.name` is in the package."""
    module, _, name = place.rpartition(".")
    return getattr(import_module(f"{package}.{module}"), name)


def export_lazily(namespace: dict[str, Any], *places: str) -> None:
    """Gives the package that has these globals each `submodule.name`, and its `__all__`."""
    package, by_name = namespace["__name__"], {each.rpartition(".")[2]: each for each in places}

    def get(name: str) -> object:
        if name not in by_name:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return find(package, by_name[name])

    exported = sorted(by_name)
    namespace.update(__getattr__=get, __all__=exported, __dir__=lambda: exported)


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
