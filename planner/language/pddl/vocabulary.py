"""A task's declared types, objects, predicates and functions."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from planner.errors import InputError
from planner.language.mistakes import Mistakes
from planner.language.model import EQUALS, MAX_WARNINGS, Atom, Caution, Variable
from planner.language.pddl.strata import reachable
from planner.language.pddl.syntax import Node, split_words
from planner.language.pddl.unsupported import FEATURE_OF, TYPE_IN_FACT, refusal
from planner.language.spelling import did_you_mean
from planner.runtime.budget import Budget
from planner.wording import counted

ANY_TYPE = "object"
TOTAL_COST = "total-cost"
_NAMES = re.compile(r"(?:\w[^\s,?]*+\s*+)*+")
_CONNECTIVES = ("and", "or", "not", "imply", "when", "increase")


class Signature(NamedTuple):
    name: str
    arity: int


def check_names(words: Node, are_variables: bool = False) -> list[str]:
    names = split_words(words.text)
    if not are_variables and _NAMES.fullmatch(words.text) and "".join(names).isprintable():
        return names  # the quick path, since there may be 100,000 objects
    for word in words.words():
        name = word.text.removeprefix("?") if are_variables else word.text
        if are_variables and name == word.text and _NAMES.fullmatch(name):
            raise word.error(
                f"`{name}` is not a variable",
                f"A variable is written `?{name}`. A type needs ` - ` before it, with both spaces.",
            )
        if not (_NAMES.fullmatch(name) and name.isprintable()):
            raise word.error(
                f"`{word.text}` is not a name",
                "A name starts with a letter or a digit. Only spaces separate names, and a plain "
                "`-` comes before a type.",
            )
    return names


def typed_words(typed: Node) -> Iterator[tuple[Node, list[Node]]]:
    """Each run of names in a list, with the types that follow it."""
    for part, following in zip_longest(typed.parts, typed.parts[1:]):
        if part.kind == "WORDS":
            yield part, type_words(following) if following and following.kind == "TYPE" else []


def type_words(part: Node) -> list[Node]:
    """The words of `- type` or `- (either type other)`."""
    words = list(part.after(1).words())
    return words[1:] if "(" in part.text else words


def signature_parts(signature: Node) -> tuple[Node, Node]:
    """The name and the typed list of a predicate's or a function's declaration."""
    name = next(signature.words())
    end = signature.text.index(name.text) + len(name.text)
    variables = signature.after(end)._replace(kind="WORDS", parts=())
    rest = signature.parts[0].parts if signature.parts else ()
    return name, signature._replace(parts=(variables, *rest))


class Vocabulary:
    """Every dictionary is keyed by the case-folded name."""

    def __init__(self, budget: Budget, mistakes: Mistakes, has_problem: bool) -> None:
        self.has_problem = has_problem
        self.cautions: list[Caution] = []
        self.budget = budget
        self.mistakes = mistakes
        self.declarations: list[Atom] = []
        self._parents: dict[str, set[str]] = {ANY_TYPE: set()}
        self.spellings: dict[str, str] = {}  # of the objects
        self.objects: dict[str, frozenset[str]] = {}  # by spelling, as the model has them
        self.predicates = {EQUALS: Signature(EQUALS, 2)}
        self.functions = {TOTAL_COST: Signature(TOTAL_COST, 0)}
        self.derived: set[str] = set()  # by spelling
        self.constants: set[str] = set()

    def declare_types(self, typed: Node) -> None:
        for names, parents in typed_words(typed):
            keys = [name.casefold() for parent in parents for name in check_names(parent)]
            for key in keys:
                self._parents.setdefault(key, set())
            for name in check_names(names):
                self._parents.setdefault(name.casefold(), set()).update(keys)
            for parent in parents:
                own = parent.text.casefold()
                if any(own in self._with_ancestors((key,)) for key in self._parents[own] - {own}):
                    raise parent.error(
                        f"the type `{parent.text}` is a kind of itself",
                        "Check which names come before each `-`.",
                    )

    def declare_objects(self, typed: Node) -> None:
        """An object that is declared twice has the types of both declarations."""
        for names, types in typed_words(typed):
            inherited = self._with_ancestors(self._types(types))
            for word in self.budget.paced(check_names(names)):
                name = self.spellings.setdefault(word.casefold(), word)
                earlier = self.objects.get(name)
                if name != word and earlier is not None:
                    self._check_spellings(names, word, earlier, inherited)
                self.objects[name] = inherited | earlier if earlier else inherited

    def _check_spellings(
        self, names: Node, word: str, earlier: frozenset[str], types: frozenset[str]
    ) -> None:
        """Reports an object declared again in another letter case: two may have been meant."""
        key = word.casefold()
        are_related = earlier <= types or types <= earlier
        if are_related and key in self.constants:
            return
        if are_related and len(self.cautions) > MAX_WARNINGS:  # finding each place takes a while
            return
        place = next(each for each in names.words() if each.text == word)
        text = f"`{word}` and `{self.spellings[key]}` are one object: letter case does not matter"
        if are_related:
            self.cautions.append(Caution("near-duplicate", text, place.position))
        else:
            fix = "Rename one of the two. To give one object both types, spell them the same."
            self.mistakes.add(place.error(text, fix))

    def assume_objects(self, atom: Node) -> None:
        """For a domain alone: the problem may declare the objects that it names."""
        for word in list(atom.words())[1:]:
            key = word.text.casefold()
            if key not in self.spellings and _NAMES.fullmatch(key):
                self.spellings[key] = word.text
                self.objects[word.text] = frozenset(self._parents)
                text = f"`{word.text}` is not in `:constants`, so every problem has to declare it"
                self.cautions.append(Caution("reading", text, word.position))

    def declare(self, signature: Node, symbols: dict[str, Signature]) -> None:
        name, typed = signature_parts(signature)
        check_names(name)
        variables = tuple(variable for _, variable in self.variables(typed))
        declared = Signature(name.text, len(variables))
        self.declarations.append(Atom(name.text, variables, name.position))
        if symbols.setdefault(name.text.casefold(), declared).arity != declared.arity:
            raise name.error(
                f"`{name.text}` is already declared with another number of arguments",
                "Give one of the two another name.",
            )

    def variables(self, typed: Node) -> list[tuple[Node, Variable]]:
        variables = []
        for names, words in typed_words(typed):
            types = self._types(words)
            check_names(names, are_variables=True)
            for word in names.words():
                variables.append((word, Variable(word.text, () if ANY_TYPE in types else types)))
        return variables

    def misuse(self, atom: Node, symbols: dict[str, Signature], variables: list[str]) -> InputError:
        """The error for an atom that fits no declaration. `variables` are those in scope."""
        name, *terms = list(atom.words()) or [atom._replace(text="()")]
        key = name.text.casefold()
        if key not in symbols:
            return self._undeclared(name, symbols)
        if dashes := [term for term in terms if term.text == "-"]:
            return dashes[0].error(*TYPE_IN_FACT)
        if lone := [term for term in terms if term.text == "?"]:
            return lone[0].error("this `?` stands alone", "Join it to the variable's name.")
        if symbols[key].arity != len(terms):
            return name.error(
                f"`{name.text}` is declared with {counted(symbols[key].arity, 'argument')}, "
                f"but has {len(terms)} here",
                "Give it the same number everywhere.",
            )
        known = {variable.casefold() for variable in variables}
        term = next(
            term
            for term in terms
            if term.text.casefold() not in known and term.text.casefold() not in self.spellings
        )
        declared = (*variables, *self.spellings)
        if glued := [name for name in declared if name.startswith(f"{term.text.casefold()}-")]:
            return term.error(
                f"`{term.text}` is not declared, but `{glued[0]}` is",
                "If the rest of that is a type, put a space on each side of the `-`.",
            )
        if term.text.startswith("?"):
            return term.error(
                f"the variable `{term.text}` is not declared",
                did_you_mean(term.text, variables)
                or "Add it to `:parameters`, or bind it with `forall` or `exists`.",
            )
        return term.error(
            f"the object `{term.text}` is not declared",
            did_you_mean(term.text, [*variables, *self.objects])
            or "Add it to the problem's `:objects` or the domain's `:constants`.",
        )

    def _undeclared(self, name: Node, symbols: dict[str, Signature]) -> InputError:
        key = name.text.casefold()
        if key in _CONNECTIVES:
            return name.error(
                f"what follows `{name.text}` has no parentheses",
                "Put each fact or function in its own, as in `(not (lit))` or "
                "`(increase (total-cost) 1)`.",
            )
        if key in FEATURE_OF:
            return refusal(FEATURE_OF[key], name.text, name.position)
        if key in ("!=", "<>", "/="):
            return name.error(f"PDDL has no `{key}`", "Write `(not (= ?x ?y))`.")
        if key in self.functions:
            return name.error(
                f"`{name.text}` is a function, not a predicate",
                f"Give it a value in `:init`, as in `(= ({name.text} ...) 3)`.",
            )
        kind = "predicate" if symbols is self.predicates else "function"
        return name.error(
            f"the {kind} `{name.text}` is not declared",
            did_you_mean(name.text, (symbol.name for symbol in symbols.values()))
            or f"Add it to the domain's `:{kind}s`.",
        )

    def _types(self, words: list[Node]) -> tuple[str, ...]:
        for word in words:
            if word.text.casefold() not in self._parents:
                fix = did_you_mean(word.text, self._parents) or "Add it to the domain's `:types`."
                self.mistakes.add(word.error(f"the type `{word.text}` is not declared", fix))
                self._parents[word.text.casefold()] = set()
        return tuple(word.text.casefold() for word in words)

    def _with_ancestors(self, types: tuple[str, ...]) -> frozenset[str]:
        return frozenset(reachable(types, self._parents, self.budget))
