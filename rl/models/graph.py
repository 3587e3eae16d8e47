"""The instance learning graph of objects, facts and goals (Chen, Trevizan and Thiébaux 2024)."""

from array import array
from functools import cache
from hashlib import blake2b

from planner.grounding.grounder import DISJUNCTION
from planner.language.model import Fact, Task
from planner.language.normal_form import as_literal, members, normal
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from rl.simulation.tracking import atoms_in, changed_atoms, packed_with, read_atoms

ABSENT = 0  # the colour of a fact that is neither true nor in the goal


class Graph:
    """A node for each object, and one for each fact that is true or in the goal.

    It has all facts of the predicates that a condition or the goal names, also those that the
    grounder would drop from this one task. So a state's graph depends on nothing but that state
    and the goal. The first fact nodes are the ground task's facts; the others never change.
    """

    def __init__(self, task: Task, budget: Budget) -> None:
        predicates = {atom.predicate for atom in (*read_atoms(task), *atoms_in([task.goal]))}
        self.packed = packed_with(task, predicates, budget)
        ground = self.packed.task
        self.object_colours = _object_colours(task)
        goals = dict(_literal_goals(task))
        goals |= {ground.facts[fact]: True for fact in ground.goal}
        goals |= {ground.facts[fact]: False for fact in ground.negative_goal}
        changing = set(ground.facts)
        constant = {fact: True for fact in task.initial if fact[0] in predicates} | goals
        constant = {fact: holds for fact, holds in constant.items() if fact not in changing}

        self.arguments = Rows(budget)
        self.true_colours, self.false_colours = array("Q"), array("Q")
        self.always_present = Stack(budget)
        numbers = {name: number for number, name in enumerate(task.objects)}
        for fact in budget.paced([*ground.facts, *constant]):
            node = self.arguments.append(
                [] if fact[0] == DISJUNCTION else [numbers[name] for name in fact[1:]]
            )
            true, false = _fact_colours(fact[0], goals.get(fact))
            self.true_colours.append(true if constant.get(fact, True) else false)
            self.false_colours.append(false)
            if fact in goals or fact in constant:
                self.always_present.push(node)


def _literal_goals(task: Task) -> list[tuple[Fact, bool]]:
    """The goal's literals, including those that always hold, which the grounder drops."""
    found = filter(None, map(as_literal, members(normal(task.goal))))
    return [(atom.fact({}), holds) for atom, holds in found if any(atoms_in([atom]))]


def _object_colours(task: Task) -> array[int]:
    """An object's first colour comes from its types, and its name if an operator mentions it."""
    atoms = (*read_atoms(task), *changed_atoms(task))
    named = {term for atom in atoms for term in atom.terms if isinstance(term, str)}
    colours = array("Q")
    for name, types in task.objects.items():
        kinds = sorted({each.casefold() for each in types} - {"object"})
        colours.append(_colour("object", name if name in named else "", *kinds))
    return colours


def _fact_colours(predicate: str, wanted: bool | None) -> tuple[int, int]:
    """A fact's first colour when it is true, and when it is false."""
    if wanted is None:
        return _colour("fact", predicate), ABSENT
    kind = "goal" if wanted else "negative goal"
    return _colour(kind, predicate, "true"), _colour(kind, predicate, "false")


@cache
def _colour(*words: str) -> int:
    """Stored models depend on these numbers."""
    digest = blake2b("\n".join(words).casefold().encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") | 1
