"""Digests that tell whether a task or a user's agent has changed."""

import ast
import dis
import hashlib
import json
import re
import sys
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from functools import cached_property, partial
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, resolve_name
from itertools import accumulate
from pathlib import Path
from types import CodeType, FunctionType, LazyImportType, MethodType, ModuleType

import numpy as np

_BOOKKEEPING = ("_abc_impl", "__annotate_func__")


def text_digest(*texts: str) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()


def class_digest(kind: type, *, with_data: bool = True) -> str:
    """Of the class, its parents, and the user's functions and values that they refer to.

    It reads the loaded code, since a notebook's class has no file and a file may be newer than
    its class. A module that is imported inside a function is the exception: it may not be loaded
    yet, so its whole file counts. Comments and line numbers never count.
    """
    return text_digest(*_Description(kind, with_data).of(kind))


class _Description:
    """Describes a value in strings that are the same in every process. Libraries are only named."""

    def __init__(self, kind: type, with_data: bool) -> None:
        self._package = kind.__module__.partition(".")[0]
        self._with_data = with_data
        self._imported: set[str] = set()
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
        names = sorted({name for code in _nested(function.__code__) for name in code.co_names})
        yield from self._used(function.__globals__, names)
        yield from self._imported_files(function.__code__, function.__globals__.get("__package__"))

    def _imported_files(self, code: CodeType, package: str | None) -> Iterator[str]:
        """The user's modules that the code imports, and those that they import. None is run."""
        for name in _imports(code, package):
            if name in self._imported or not self._is_users(name):
                continue
            self._imported.add(name)
            spec = _spec(name)
            if spec and spec.origin and Path(spec.origin).is_file():
                content = Path(spec.origin).read_bytes()
                try:
                    tree = ast.parse(content)
                    module = compile(tree, spec.origin, "exec")
                except SyntaxError:  # or it is an extension module
                    yield content.hex()
                else:
                    yield ast.dump(tree)
                    yield from self._imported_files(module, spec.parent)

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
        if package in ("rl", "planner", *sys.stdlib_module_names):
            return False
        spec = _spec(package)
        places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
        return not any("site-packages" in each or "dist-packages" in each for each in places)


def _spec(name: str) -> ModuleSpec | None:
    """Finds a module. For a dotted name, `find_spec` alone would run its packages."""
    package, _, last = name.rpartition(".")
    if not package:
        try:
            return find_spec(name)
        except ValueError:  # it is loaded, but from no file
            return None
    outer = _spec(package)
    spec = outer and PathFinder.find_spec(last, list(outer.submodule_search_locations or ()))
    if spec:
        spec.name = name
    return spec


def _imports(code: CodeType, package: str | None) -> Iterator[str]:
    """All that may be a module: `from a.b import c` gives `a`, `a.b` and `a.b.c`."""
    for each in _nested(code):
        steps = [step for step in dis.get_instructions(each) if step.opname != "EXTENDED_ARG"]
        for level, members, step in zip(steps, steps[1:], steps[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                with suppress(ImportError):  # a relative import outside a package
                    name = resolve_name("." * level.argval + step.argval, package)
                    yield from accumulate(name.split("."), "{}.{}".format)
                    yield from (f"{name}.{member}" for member in members.argval or ())


def _nested(code: CodeType) -> Iterator[CodeType]:
    """The code itself, and that of the functions and classes inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)
