"""Orders derived predicates so that each is complete before any rule negates it."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from planner.errors import InputError
from planner.language.model import Atom, DerivedRule
from planner.language.normal_form import literals
from planner.runtime.budget import Budget


def stratified(rules: list[DerivedRule], budget: Budget) -> tuple[tuple[DerivedRule, ...], ...]:
    """Each predicate goes as low as it can (Thiébaux, Hoffmann and Nebel 2005)."""
    levels = {rule.head.predicate: 0 for rule in rules}
    users: dict[str, list[tuple[str, Atom, bool]]] = defaultdict(list)
    for rule in rules:
        for atom, holds in budget.paced(literals(rule.body)):
            if atom.predicate in levels:
                users[atom.predicate].append((rule.head.predicate, atom, holds))
    heads = {name: {head for head, _, _ in users[name]} for name in levels}
    for uses in users.values():
        for head, atom, holds in uses:
            if not holds and atom.predicate in reachable([head], heads, budget):
                raise InputError(
                    f"`{head}` is derived from its own negation, through `{atom.predicate}`: "
                    "the rules are not stratified",
                    atom.position,
                    "A derived predicate can negate only those that do not depend on it.",
                )
    raised = list(levels)
    for predicate in budget.paced(raised):
        for head, _, holds in users[predicate]:
            if levels[head] < levels[predicate] + (not holds):
                levels[head] = levels[predicate] + (not holds)
                raised.append(head)
    strata: dict[int, list[DerivedRule]] = defaultdict(list)
    for rule in rules:
        strata[levels[rule.head.predicate]].append(rule)
    return tuple(tuple(strata[level]) for level in sorted(strata))


def reachable(starts: Collection[str], edges: Mapping[str, set[str]], budget: Budget) -> set[str]:
    found, queue = set(starts), list(starts)
    for name in budget.paced(queue):
        queue += edges[name] - found
        found |= edges[name]
    return found
