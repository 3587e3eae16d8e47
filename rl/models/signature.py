"""A domain's signature: the same for all its problems, in `.strips` and in PDDL."""

from collections.abc import Iterable

from planner.language.model import Atom, Operator, Task
from rl.simulation.tracking import atoms_in

type Signature = tuple[str, ...]


def signature(task: Task) -> Signature:
    """A line for each operator: its name, and the predicates that it reads, adds and deletes."""
    return tuple(sorted({_line(operator).casefold() for operator in task.operators}))


def difference(own: Signature, other: Signature) -> str:
    """In words, for a message about the task whose signature is `own`."""
    names, other_names = ({line.partition(":")[0] for line in each} for each in (own, other))
    if extra := sorted(names - other_names):
        return f"only this task has the operator {extra[0]}"
    if lacking := sorted(other_names - names):
        return f"this task lacks the operator {lacking[0]}"
    changed = min(set(own) ^ set(other)).partition(":")[0]
    here, there = (
        next(line for line in each if line.startswith(f"{changed}:")).partition(": ")[2]
        for each in (own, other)
    )
    return f"the operator {changed} has other conditions or effects: `{here}`, not `{there}`"


def _line(operator: Operator) -> str:
    effects = operator.all_effects
    reads = atoms_in([operator.precondition, *(effect.condition for effect in effects)])
    adds = (effect.atom for effect in effects if effect.adds)
    deletes = (effect.atom for effect in effects if not effect.adds)
    return (
        f"{operator.name}/{len(operator.parameters)}: "
        f"if {_names(reads)}; add {_names(adds)}; delete {_names(deletes)}"
    )


def _names(atoms: Iterable[Atom]) -> str:
    return " ".join(sorted({f"{atom.predicate}/{len(atom.terms)}".casefold() for atom in atoms}))
