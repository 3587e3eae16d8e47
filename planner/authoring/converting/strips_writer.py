"""Writes a PDDL task as `.strips`."""

from collections.abc import Iterable, Iterator, Mapping

from planner.authoring.converting.plain_task import PlainOperator, PlainTask, exact_text
from planner.authoring.converting.renaming import Renaming
from planner.errors import InputError
from planner.language.model import EQUALS, Atom, Term, Variable, marked_table
from planner.language.normal_form import Literal
from planner.language.strips.names import is_name
from planner.language.strips.syntax import is_keyword
from planner.runtime.budget import Budget

_KEYWORDS = ("and", "or", "not")  # the others are facts when a bracket follows


def _strips_name(name: str) -> str:
    if table := marked_table(name):
        name = f"has-{table}"
    return name if is_name(name) else "".join(c if is_name(c) else "_" for c in name)


class StripsWriter:
    """A type becomes a fact that never changes. Every fact has brackets, so none reads as prose."""

    def __init__(self, plain: PlainTask, budget: Budget) -> None:
        self._plain = plain
        self._task = task = plain.task
        self._budget = budget
        for atom, _ in plain.goal:
            if atom.predicate == EQUALS:
                raise InputError(".strips cannot express `=` in the goal", atom.position)
        read = {atom.predicate for atom in plain.atoms()}
        initial = budget.paced(task.initial)
        self._facts = [fact for fact in initial if fact[0] in read or not marked_table(fact[0])]
        self._predicates = Renaming(plain.predicates(), _strips_name, budget, _KEYWORDS)
        self._tables = Renaming(plain.tables(), _strips_name, budget, _KEYWORDS)
        compared = {t for atom in plain.atoms() if atom.predicate == EQUALS for t in atom.terms}
        keywords = [t.casefold() for t in compared if isinstance(t, str) and is_keyword(t)]
        self._objects = Renaming(task.objects, _strips_name, budget, keywords)
        names = [each.name for each in task.operators]
        self._operators = Renaming(names, _strips_name, budget, _KEYWORDS)
        typed = {each.types: each for op in task.operators for each in op.parameters if each.types}
        self._types = {
            types: (self._predicates.unused(f"is-{'-or-'.join(types)}"), variable)
            for types, variable in typed.items()
        }

    def files(self) -> dict[str, str]:
        return {"task.strips": "\n".join(self._budget.paced(self._lines())) + "\n"}

    def _lines(self) -> Iterator[str]:
        task = self._task
        yield "Initial Situation:"
        for predicate, *names in self._facts:
            yield f"  {self._fact(self._predicates[predicate], names, {})}"
        named = {name for fact in self._budget.paced(self._facts) for name in fact[1:]}
        for predicate, variable in self._types.values():
            named.update(task.objects_of(variable))
            yield from (f"  {self._fact(predicate, [n], {})}" for n in task.objects_of(variable))
        # An object exists only if a fact has it.
        predicate = self._predicates.unused("is-object")
        yield from (f"  {self._fact(predicate, [n], {})}" for n in task.objects if n not in named)
        used = {entry.predicate for entry in self._plain.entries()}
        for (table, *names), value in task.values.items():
            if table in used:
                yield f"  {self._fact(self._tables[table], names, {})} = {exact_text(value)}"
        yield f"Final Situation:\n  {self._literals(self._plain.goal, {}) or 'none'}"
        yield from map(self._operator, self._plain.operators)

    def _operator(self, plain: PlainOperator) -> str:
        parameters = plain.operator.parameters
        spellings = Renaming([each.name[1:] for each in parameters], _strips_name, self._budget)
        variables = {each: f"?{spellings[each.name[1:]]}" for each in parameters}
        types = [f"{self._types[p.types][0]}({variables[p]})" for p in parameters if p.types]
        conditions = " ".join([*types, self._literals(plain.conditions, variables)]).strip()
        lines = [
            f"\n{self._operators[plain.operator.name]}({', '.join(variables.values())})",
            f"  IF     {conditions or 'none'}",
        ]
        lines += self._clauses(plain.changes, variables)
        if isinstance(plain.cost, Atom):
            entry = self._fact(self._tables[plain.cost.predicate], plain.cost.terms, variables)
            lines.append(f"  COST   {entry}")
        elif plain.cost != 1:
            lines.append(f"  COST   {exact_text(plain.cost)}")
        for chance, changes in plain.outcomes:
            lines.append(f"  OUTCOME {exact_text(chance)}")
            lines += [f"  {clause}" for clause in self._clauses(changes, variables)]
        return "\n".join(lines)

    def _clauses(self, changes: list[Literal], variables: Mapping[Variable, str]) -> Iterator[str]:
        for keyword, adds in (("ADD   ", True), ("DELETE", False)):
            if facts := [(atom, True) for atom, holds in changes if holds == adds]:
                yield f"  {keyword} {self._literals(facts, variables)}"

    def _literals(self, literals: list[Literal], variables: Mapping[Variable, str]) -> str:
        texts = []
        for (predicate, terms, _), holds in literals:
            if predicate == EQUALS:
                left, right = self._words(terms, variables)
                texts.append(f"({left} {'=' if holds else '!='} {right})")
            else:
                fact = self._fact(self._predicates[predicate], terms, variables)
                texts.append(fact if holds else f"!{fact}")
        return " ".join(texts)

    def _fact(self, name: str, terms: Iterable[Term], variables: Mapping[Variable, str]) -> str:
        return f"{name}({','.join(self._words(terms, variables))})"

    def _words(self, terms: Iterable[Term], variables: Mapping[Variable, str]) -> list[str]:
        return [self._objects[t] if isinstance(t, str) else variables[t] for t in terms]
