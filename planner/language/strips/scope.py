"""Decides which names in an operator are variables."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from planner.errors import InputError
from planner.language.model import Caution, Term, Variable
from planner.language.spelling import nearest, probably_meant
from planner.language.strips.names import Names, arithmetic, check_name
from planner.language.strips.words import NUMBER_WORDS, Item, WrittenOperator
from planner.wording import listed

_SINGLE_LETTER = re.compile(r"[a-z][0-9']*")
# Japanese keyboards type ー for a minus. It and 一 are letters, so they can be part of a name.
_ARITHMETIC_SIGN = re.compile(r"[-ー一]|_?(?:minus|plus)_?|^\d+(?=\D)")


def _names_in(item: Item) -> list[str]:
    return [item.name, item.compared.name] if item.compared else item.arguments


class Scope:
    """One operator's variables, in order of first appearance, and its header."""

    def __init__(self, operator: WrittenOperator, names: Names) -> None:
        self._names = names
        self._operator = operator
        self._variables: dict[str, Variable] = {}
        head = Item(operator.header[0])
        words = head.arguments if operator.is_bracketed else operator.header[1:]
        # The header's names. `_is_constant` reads them all, and then its constants are left out.
        self._declared = {word.casefold() for word in words}
        self._declared = {word.casefold() for word in words if not self._is_constant(word)}
        self._used: dict[str, list[Item]] = {}
        self._bound: set[str] = set()  # by a positive precondition
        for clause in operator.clauses:
            for item in clause.items:
                for name in filterfalse(self._is_constant, _names_in(item)):
                    self._used.setdefault(name.casefold(), []).append(item)
                    if clause.kind == "IF" and not (item.negated or item.compared):
                        self._bound.add(name.casefold())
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
        if (is_variable or key not in self._names.situation_objects) and key not in self._declared:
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
        """A name that is neither a situation's object nor in the header may be a typing mistake."""
        key = name.casefold()
        if not (is_variable and key in self._bound):
            if self._is_arithmetic(name):
                raise arithmetic(name, item)
        elif key.removeprefix("?") not in self._variables and (text := self._doubt(name, item)):
            self._names.cautions.append(Caution("reading", text, item.position_of(name)))

    def _doubt(self, name: str, item: Item) -> str | None:
        """A warning if this new variable may have been meant as an object or as arithmetic."""
        key = name.casefold()
        uses = self._used[key]
        if key.endswith("-1") and self._is_arithmetic(name) and f"{key[:-1]}2" not in self._used:
            return f"`{name}` is a variable of its own, and not one less than `{name[:-2]}`"
        if key.startswith("?"):
            return None
        is_word = not _SINGLE_LETTER.fullmatch(key)  # only the textbook's notation allows that
        advice = f"Write `?{name}` if any object will do"
        if is_word and key in self._names.situation_objects:
            twin = next(each for each in self._names.situation_names if each.casefold() == key)
            return f"`{name}` is in lower case, so it is a variable, and not `{twin}`. {advice}"
        # Two signs of a true variable: it links different facts, and it stands beside another.
        links_facts = len({(each.name.casefold(), *_names_in(each)) for each in uses}) > 1
        text = f"`{name}` is a variable, since no situation has such an object."
        if key not in self._names.situation_objects and (series := self._names.series_of(key)):
            others = {other for each in uses for other in _names_in(each) if other != name}
            is_beside_variable = len(uses) > 1 and any(map(self._is_variable, others))
            if not (links_facts or is_beside_variable):
                raise InputError(
                    f"`{name}` is named like {listed([f'`{each}`' for each in series], 4)}, but no "
                    "situation has it, so it would be a variable",
                    item.position_of(name),
                    f"Correct the object's name, or write `?{name}` for a variable.",
                )
            return None if links_facts and is_beside_variable else f"{text} {advice}"
        may_be_object = is_word and not links_facts
        if may_be_object and (near := probably_meant(key, self._names.situation_names)):
            return f"{text} Did you mean `{near}`? {advice}"
        is_suspect = len(uses) == 1 and (is_word or self._continues_letters(key))
        return f"{text} {advice}" if is_suspect else None

    def _is_arithmetic(self, name: str) -> bool:
        """Like `n-1`, `n-one`, `n-m`, `n--` or `2n`, where the letters are variables here."""
        if len(pieces := _ARITHMETIC_SIGN.split(name)) == 1:
            return False
        numbers = NUMBER_WORDS.split()
        operands = [
            each for each in pieces if each and not each.isdigit() and each.lower() not in numbers
        ]
        return bool(operands) and all(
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
        """Suggests a name that the operator uses only once, in IF, as a misspelling of this one."""
        strays = [
            name
            for name in sorted(self._bound - self._names.situation_objects - self._declared)
            if len(self._used[name]) == 1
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

    def _is_constant(self, name: str) -> bool:
        """The textbook capitalises objects. A header's letter that is no object is an exception."""
        if not (self._operator.is_schema and name[:1].isupper()):
            return False
        key = name.casefold()
        is_parameter = _SINGLE_LETTER.fullmatch(key) and key in self._declared
        return not is_parameter or key in self._names.situation_objects

    def _is_variable(self, name: str) -> bool:
        key = name.casefold()
        is_object = key in self._names.situation_objects
        is_letter = _SINGLE_LETTER.fullmatch(key) is not None
        if self._operator.is_schema and name[:1].isupper():
            return not self._is_constant(name)
        if self._operator.is_schema and name[:1].islower() and self._names.has_capitals:
            if name in self._names.situation_names:
                return is_letter and key in self._declared
            return is_letter or key in self._bound or key in self._declared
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
