"""Digests that tell whether a task or a user's agent has changed."""

import hashlib
import json
import re
import sys
from collections.abc import Iterator, Mapping, Set
from functools import cached_property, partial
from types import CodeType, FunctionType, LazyImportType, MethodType, ModuleType

import numpy as np

_BOOKKEEPING = ("_abc_impl", "__annotate_func__")


def text_digest(*texts: str) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()


def class_digest(kind: type, *, with_data: bool = True) -> str:
    """Of the class, its parents, and the user's functions and values that they refer to.

    It reads the loaded code, since a notebook's class has no file and a file may be newer than
    its class. So comments and line numbers do not count.
    """
    return text_digest(*_Description(kind, with_data).of(kind))


class _Description:
    """Words that are the same in every process. A library's code is only named."""

    def __init__(self, kind: type, with_data: bool) -> None:
        self._package = kind.__module__.partition(".")[0]
        self._with_data = with_data
        self._seen: dict[int, object] = {}  # holding a value keeps its id from being used again

    def of(self, value: object) -> Iterator[str]:
        match value:
            case type() | FunctionType() if not self._is_users(value.__module__):
                yield value.__qualname__
                yield from self.of(vars(value).get("__wrapped__"))
            case type():
                yield from self._once(value, self._class(value))
            case FunctionType():
                yield from self._once(value, self._function(value))
            case CodeType():
                yield value.co_code.hex() + value.co_exceptiontable.hex() + repr(value.co_names)
                yield from self._each(*value.co_consts)
            case LazyImportType():
                yield from self.of(value.resolve())
            case ModuleType():
                yield value.__name__
            case property():
                yield from self._each(value.fget, value.fset)
            case cached_property():
                yield from self.of(value.func)
            case partial():
                yield from self._each(value.func, value.args, value.keywords)
            case MethodType():
                yield from self._each(value.__func__, value.__self__)
            case _ if hasattr(type(value), "__get__") and hasattr(value, "__wrapped__"):
                yield from self.of(value.__wrapped__)  # such as a static or a cached method
            case _ if self._with_data:
                yield from self._data(value)

    def _data(self, value: object) -> Iterator[str]:
        match value:
            case tuple():
                yield from self._each(*value)
            case list():
                yield from self._once(value, self._each(*value))
            case Mapping():
                yield from self._once(value, self._each(*value.items()))
            case Set():
                yield from sorted(text_digest(*self.of(each)) for each in value)
            case np.ndarray():
                yield from self.of(value.tolist())
            case _ if self._is_users(type(value).__module__) and hasattr(value, "__dict__"):
                yield from self._once(value, self._each(type(value), vars(value)))
            case _:
                yield re.sub(r" at 0x\w+", "", repr(value))

    def _each(self, *values: object) -> Iterator[str]:
        yield "("
        for value in values:
            yield from self.of(value)
        yield ")"

    def _once(self, value: object, words: Iterator[str]) -> Iterator[str]:
        if id(value) not in self._seen:
            self._seen[id(value)] = value
            yield from words

    def _class(self, kind: type) -> Iterator[str]:
        yield from self._each(*kind.__bases__)
        for name, value in sorted(vars(kind).items()):
            if name not in _BOOKKEEPING and (callable(value) or not name.startswith("__")):
                yield from self._named(name, value)

    def _function(self, function: FunctionType) -> Iterator[str]:
        yield from self._each(function.__code__, function.__defaults__, function.__kwdefaults__)
        for cell in function.__closure__ or ():
            yield from self.of(cell.cell_contents)
        names = sorted(set(_names(function.__code__)))
        yield from self._used(function.__globals__, names)

    def _used(self, scope: dict[str, object], names: list[str], depth: int = 3) -> Iterator[str]:
        """Also looks into the user's modules, for a name such as `helpers.bonus`."""
        for name in names:
            if name in scope and not name.startswith("__"):
                yield from self._named(name, value := scope[name])
                if depth and isinstance(value, ModuleType) and self._is_users(value.__name__):
                    yield from self._used(vars(value), names, depth - 1)

    def _named(self, name: str, value: object) -> Iterator[str]:
        if words := list(self.of(value)):
            yield from (name, *words)

    def _is_users(self, module: str | None) -> bool:
        package = (module or "").partition(".")[0]
        if package in (self._package, "__main__"):
            return True
        file = getattr(sys.modules.get(package), "__file__", None) or ""
        is_installed = "site-packages" in file or "dist-packages" in file
        return not (is_installed or package in ("rl", "planner", *sys.stdlib_module_names))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
