"""Small changes to a task, to try whether they give it a plan."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from planner.language.model import (
    Atom,
    Condition,
    DerivedRule,
    Effect,
    Fact,
    Junction,
    Not,
    Operator,
    Remark,
    Task,
    Term,
    Variable,
    fact_text,
    marked_table,
)
from planner.language.usage import Use, operator_uses, start_atom
from planner.wording import listed

LIKELY = 50  # the weight from which a fix is offered as the probable mistake
UNLIKELY = LIKELY - 10  # stays below that, even with the bonus for a good plan


class Mismatch(NamedTuple):
    """Two places disagree. This edit changes one, but the other may be the wrong one."""

    use: Use
    subject: frozenset[object]  # the same for both changes
    question: str  # asks about both, without blaming either


class Edit(NamedTuple):
    """A guess at the author's mistake. The weight only orders the guesses."""

    weight: float
    remark: Remark
    apply: Callable[[], Task]
    facts: tuple[Fact, ...] = ()  # starting facts to add, if the edit does nothing else
    names: tuple[str, ...] = ()  # the predicates and objects that it is about
    mismatch: Mismatch | None = None
    drops_a_goal: bool = False
    is_about_types: bool = False
    proof: str = ""  # replaces "With that change there is a plan."


def facts_text(task: Task, facts: Iterable[Fact]) -> str:
    return listed(
        [
            f"a value for `{fact_text((table, *fact[1:]), task.language)}`"
            if (table := marked_table(fact[0]))
            else f"`{fact_text(fact, task.language)}`"
            for fact in facts
        ]
    )


def with_facts(task: Task, facts: tuple[Fact, ...]) -> Task:
    values = {(name, *f[1:]): Fraction(1) for f in facts if (name := marked_table(f[0]))}
    initial = {**task.initial, **dict.fromkeys(facts, 0)}
    return replace(task, initial=initial, values={**task.values, **values})


def with_effect(task: Task, operator: Operator, atom: Atom, adds: bool = True) -> Task:
    changed = operator._replace(effects=(*operator.effects, Effect(atom, adds)))
    return replace(
        task, operators=tuple(changed if op is operator else op for op in task.operators)
    )


def with_goals(task: Task, goals: Iterable[Condition]) -> Task:
    return replace(task, goal=Junction(tuple(goals)))


def with_object_types(task: Task, types: dict[str, frozenset[str]]) -> Task:
    return replace(task, objects={**task.objects, **types})


def with_parameter(task: Task, operator: Operator, old: Variable, new: Variable) -> Task:
    def terms(own: tuple[Term, ...]) -> tuple[Term, ...]:
        return tuple(new if term == old else term for term in own)

    atoms = {atom: atom._replace(terms=terms(atom.terms)) for atom, _, _ in operator_uses(operator)}
    changed = with_atoms(task, atoms)
    operators, at = list(changed.operators), task.operators.index(operator)
    operators[at] = operators[at]._replace(
        parameters=tuple(new if each == old else each for each in operator.parameters),
        header=terms(operator.header),
        cost=tuple(atoms[each] if isinstance(each, Atom) else each for each in operator.cost),
    )
    return replace(changed, operators=tuple(operators))


def with_atoms(task: Task, changes: dict[Atom, Atom]) -> Task:
    """The task with each key of `changes` replaced by its value."""

    def condition(old: Condition) -> Condition:
        if isinstance(old, Atom):
            return changes.get(old, old)
        if isinstance(old, Junction):
            return old._replace(parts=tuple(map(condition, old.parts)))
        if isinstance(old, Not):
            return Not(condition(old.part))
        return old._replace(part=condition(old.part))

    def effects(old: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return tuple(
            each._replace(
                atom=changes.get(each.atom, each.atom), condition=condition(each.condition)
            )
            for each in old
        )

    operators = [
        operator._replace(
            precondition=condition(operator.precondition),
            effects=effects(operator.effects),
            outcomes=tuple(
                each._replace(effects=effects(each.effects)) for each in operator.outcomes
            ),
        )
        for operator in task.operators
    ]
    start = (start_atom(task, fact) for fact in task.initial)
    return replace(
        task,
        initial={changes.get(atom, atom).fact({}): atom.position.offset for atom in start},
        goal=condition(task.goal),
        operators=tuple(operators),
        strata=tuple(
            tuple(DerivedRule(head, condition(body)) for head, body in stratum)
            for stratum in task.strata
        ),
    )
