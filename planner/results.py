"""What all results share. They are plain data: `presentation` has their sentences and tables."""

from dataclasses import fields, is_dataclass
from importlib import import_module
from types import ModuleType
from typing import Any, ClassVar

# For the `metadata` of a field.
NOT_IN_JSON = frozendict(json=False)
NOT_IN_JSON_IF_NONE = frozendict(json_if_none=False)


class Displayable:
    """An object that a prompt shows as one line, and a notebook as a page.

    Python and Jupyter look for these two methods on the object itself, so this is the one place
    where a lower layer calls the presentation layer. A dataclass needs `repr=False`.
    """

    def __repr__(self) -> str:
        return str(_notebook("planner").one_line(self, self._describe()))

    def _repr_html_(self) -> str:
        return str(_notebook("planner").cell(self._describe()))

    def _describe(self) -> object:
        is_of_rl = any(kind.__module__.startswith("rl.") for kind in type(self).__mro__)
        return _notebook("rl" if is_of_rl else "planner").describe(self)


def _notebook(package: str) -> ModuleType:
    return import_module(f"{package}.presentation.notebook")


class Record:
    """A dataclass that gives its fields as JSON."""

    json_properties: ClassVar[tuple[str, ...]] = ()  # they are given beside the fields

    def as_json(self) -> dict[str, Any]:
        return dict(json_of(self))


def json_of(value: Any) -> Any:
    """A dataclass becomes an object of its fields, a step its code, and infinity null."""
    match value:
        case None | str() | int():
            return value
        case float():
            return value if abs(value) < float("inf") else None
        case tuple() if hasattr(value, "code"):
            return value.code
        case list() | tuple():
            return [json_of(item) for item in value]
        case dict():
            return {key: json_of(item) for key, item in value.items()}
    if not is_dataclass(value):
        raise TypeError(f"{type(value).__name__} has no form in JSON")
    shown = {}
    for field in fields(value):
        item = getattr(value, field.name)
        is_omitted = item is None and field.metadata == NOT_IN_JSON_IF_NONE
        if field.metadata != NOT_IN_JSON and not is_omitted:
            shown[field.name] = item
    shown |= {name: getattr(value, name) for name in getattr(value, "json_properties", ())}
    return json_of(shown)
