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
    def text(fact: Fact) -> str:
        if table := marked_table(fact[0]):
            return f"a value for {text((table, *fact[1:]))}"
        return f"`{fact_text(fact, task.language)}`"

    return listed(list(map(text, facts)))


def with_facts(task: Task, facts: tuple[Fact, ...]) -> Task:
    values = {(name, *f[1:]): Fraction(1) for f in facts if (name := marked_table(f[0]))}
    initial = {**task.initial, **dict.fromkeys(facts, 0)}
    return replace(task, initial=initial, values={**task.values, **values})


def with_effect(task: Task, operator: Operator, atom: Atom, adds: bool = True) -> Task:
    changed = operator._replace(effects=(*operator.effects, Effect(atom, adds)))
    operators = tuple(changed if each is operator else each for each in task.operators)
    return replace(task, operators=operators)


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

    def effect(old: Effect) -> Effect:
        atom = changes.get(old.atom, old.atom)
        return old._replace(atom=atom, condition=condition(old.condition))

    def operator(old: Operator) -> Operator:
        effects = tuple(map(effect, old.effects))
        outcomes = tuple(o._replace(effects=tuple(map(effect, o.effects))) for o in old.outcomes)
        precondition = condition(old.precondition)
        return old._replace(precondition=precondition, effects=effects, outcomes=outcomes)

    start = (start_atom(task, fact) for fact in task.initial)
    return replace(
        task,
        initial={changes.get(atom, atom).fact({}): atom.position.offset for atom in start},
        goal=condition(task.goal),
        operators=tuple(map(operator, task.operators)),
        strata=tuple(
            tuple(DerivedRule(head, condition(body)) for head, body in stratum)
            for stratum in task.strata
        ),
    )
