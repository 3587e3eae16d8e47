"""Decides which names in an operator are variables."""

import re
from collections import Counter
from collections.abc import Iterator

from planner.errors import InputError
from planner.language.model import Caution, Term, Variable
from planner.language.spelling import nearest
from planner.language.strips.names import Names, arithmetic, check_name
from planner.language.strips.words import Item, WrittenOperator
from planner.wording import listed

_SINGLE_LETTER = re.compile(r"[a-z][0-9']*")


def _names_in(item: Item) -> list[str]:
    return [item.name, item.compared.name] if item.compared else item.arguments


class Scope:
    """One operator's variables, in order of first appearance, and its header."""

    def __init__(self, operator: WrittenOperator, names: Names) -> None:
        self._names = names
        self._operator = operator
        self._variables: dict[str, Variable] = {}
        uses = [
            (name.casefold(), clause.kind == "IF" and not (item.negated or item.compared))
            for clause in operator.clauses
            for item in clause.items
            for name in _names_in(item)
        ]
        self._used = Counter(key for key, _ in uses)
        self._bound = {key for key, binds in uses if binds}
        head = Item(operator.header[0])
        words = head.arguments if operator.is_bracketed else operator.header[1:]
        self._declared = {word.casefold() for word in words}
        self._marks_variables = any(key.startswith("?") for key in (*self._used, *self._declared))
        if head.name.startswith("?"):
            raise head.word.error("a header starts with the operator's name, not with a variable")
        check_name(head.name, head)
        self.words = [head.name, *self._header_terms(head)]

    @property
    def parameters(self) -> tuple[Variable, ...]:
        return tuple(self._variables.values())

    @property
    def header(self) -> tuple[Term, ...]:
        name, *rest = self.words
        if not self._operator.is_bracketed:
            return (name, *(piece for word in rest for piece in (" ", word)))
        arguments = [piece for word in rest for piece in (", ", word)]
        return (name, "(", *arguments[1:], ")") if rest else (name,)

    def term(self, name: str, item: Item) -> Term:
        key = name.casefold()
        is_variable = self._is_variable(name)
        if key not in self._names.situation_objects and key not in self._declared:
            self._check_new_name(name, item, is_variable)
        if not is_variable:
            if self._is_ambiguous(key):
                raise InputError(
                    f"`{name}` looks like a variable, but the situations have an object `{name}`",
                    item.position_of(name),
                    f"Write `?{name}` for the variable. Once an operator has a `?`, a plain "
                    f"`{name}` is the object.",
                )
            return self._names.object(name, item)
        if key not in self._bound and key.removeprefix("?") not in self._variables:
            raise InputError(
                f"nothing gives the variable `{name}` a value",
                item.position_of(name),
                f"{self._stray_twin(key)}Use it in a fact of IF that is not negated, or name it in "
                "the header to let it range over all objects.",
            )
        return self._variable(name, item)

    def _check_new_name(self, name: str, item: Item, is_variable: bool) -> None:
        """One that neither a situation nor the header has may be something else, mistyped."""
        key = name.casefold()
        if self._is_arithmetic(name) and not (is_variable and key in self._bound):
            raise arithmetic(name, item)
        if not is_variable or key not in self._bound or key.removeprefix("?") in self._variables:
            return
        if series := self._names.series_of(key):
            raise InputError(
                f"`{name}` is named like {listed([f'`{each}`' for each in series], 4)}, but no "
                "situation has it, so it would be a variable",
                item.position_of(name),
                f"Correct the object's name, or write `?{name}` for a variable.",
            )
        if key.endswith("-1") and self._is_arithmetic(name) and f"{key[:-1]}2" not in self._used:
            text = f"`{name}` is a variable of its own, and not one less than `{name[:-2]}`"
        elif self._used[key] == 1 and self._continues_letters(key):
            text = (
                f"`{name}` is a variable, since no situation has such an object. Write `?{name}` "
                "if any object will do"
            )
        else:
            return
        self._names.cautions.append(Caution("reading", text, item.position_of(name)))

    def _is_arithmetic(self, name: str) -> bool:
        """Like `n-1`, `n-m`, `n--` or `2n`, where the letters are variables here."""
        operands = [each for each in re.split(r"-|^\d+(?=\D)", name) if each and not each.isdigit()]
        return operands not in ([], [name]) and all(
            (each.casefold() in self._used or each.casefold() in self._declared)
            and self._is_variable(each)
            for each in operands
        )

    def _continues_letters(self, key: str) -> bool:
        """Like `d` where the situations have `b` and `c`."""
        if len(key) > 1 or not "c" <= key < "u":
            return False
        return {chr(ord(key) - 1), chr(ord(key) - 2)} <= self._names.situation_objects

    def _stray_twin(self, key: str) -> str:
        """Offers a name that the operator uses only once, in IF, as a misspelling of this one."""
        strays = [
            name
            for name in sorted(self._bound - self._names.situation_objects - self._declared)
            if self._used[name] == 1
        ]
        twin = nearest(key, strays) or next((n for n in strays if len(n) <= 2 >= len(key)), None)
        return f"IF has `{twin}` only once: are they meant to be the same? " if twin else ""

    def _header_terms(self, head: Item) -> Iterator[Term]:
        if self._operator.is_bracketed:
            for name in head.arguments:
                is_variable = self._is_variable(name)
                yield self._variable(name, head) if is_variable else self._names.object(name, head)
            return
        for word in self._operator.header[1:]:
            key = word.casefold()
            if key.startswith("?") or (key in self._used and self._is_variable(word)):
                yield self._variable(word.value, Item(word))
            else:
                for part in word.split():  # a keyword may be two words
                    check_name(part, Item(word))
                    yield part

    def _is_variable(self, name: str) -> bool:
        key = name.casefold()
        is_object = key in self._names.situation_objects
        is_letter = _SINGLE_LETTER.fullmatch(key) is not None
        if self._operator.is_schema and name[:1].isupper():
            return is_letter and not is_object and key in self._declared
        if self._operator.is_schema and name[:1].islower() and self._names.has_capitals:
            is_object = name in self._names.situation_names
            is_free = key in self._bound and key not in self._names.situation_objects
            return (is_letter and key in self._declared) or (
                not is_object and (is_letter or is_free or key in self._declared)
            )
        if is_letter and key < "u" and not self._names.has_problem:  # which may have the object
            return key in self._bound or key in self._declared
        if self._operator.is_bracketed and key in self._declared:
            return is_letter or not is_object
        return key.startswith("?") or (is_letter and not is_object)

    def _is_ambiguous(self, key: str) -> bool:
        if self._operator.is_bracketed or self._marks_variables:
            return False
        return bool(_SINGLE_LETTER.fullmatch(key)) and (key in self._declared or key[0] >= "u")

    def _variable(self, name: str, item: Item) -> Variable:
        """Where both `x` and `?x` are variables, they are the same one."""
        check_name(name, item)
        return self._variables.setdefault(name.casefold().removeprefix("?"), Variable(name))
