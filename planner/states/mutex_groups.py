"""Mutex groups: sets of facts of which at most one is true, such as the places of one thing.

Candidates are guessed and refined by predicate (Helmert 2009, "Concise finite-domain
representations for PDDL planning tasks"), and proved on the ground task. A missed group costs
memory, never correctness.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.states.balance import BalanceCheck

MAX_CANDIDATES = 200

# For each predicate, the columns that name the group: {at: (1,)} has a group for each `at(x, *)`.
type Candidate = dict[str, tuple[int, ...]]


def disjoint_groups(task: GroundTask, facts: set[int], budget: Budget) -> list[list[int]]:
    """Groups of some of those facts, large ones first, with no fact in two."""
    free, groups = set(facts), []
    for group in sorted(mutex_groups(task, budget), key=len, reverse=True):
        if rest := [fact for fact in group if fact in free]:
            groups.append(rest)
            free.difference_update(rest)
    return groups


def mutex_groups(task: GroundTask, budget: Budget) -> list[list[int]]:
    """Groups of two facts or more. They may overlap."""
    rules = task.rules
    others = budget.paced(range(rules.operator_count, rules.count - rules.axiom_count))
    added_conditionally = {fact for effect in others for fact in rules.adds.row(effect)}
    facts_of = defaultdict(list)
    for number, fact in enumerate(task.facts[: task.basic_count]):
        if number not in added_conditionally:
            facts_of[fact[0]].append(number)
    candidates = [
        {predicate: key}
        for predicate, numbers in facts_of.items()
        for key in _first_keys(len(task.facts[numbers[0]]) - 1)
    ]
    proved = []
    for candidate in islice(candidates, MAX_CANDIDATES):  # refinements join the list meanwhile
        members = defaultdict(list)
        for predicate, key in candidate.items():
            for number in budget.paced(facts_of.get(predicate, ())):
                members[tuple([task.facts[number][column] for column in key])].append(number)
        groups = list(members.values())
        group_of = array("i", [-1]) * len(task.facts)
        for group, numbers in enumerate(groups):
            for number in numbers:
                group_of[number] = group
        budget.spend(10 * rules.adds.size)
        check = BalanceCheck(task, group_of, len(groups))
        proved += [group for at, group in enumerate(groups) if group[1:] and not check.broken[at]]
        if check.operator >= 0:
            refined = _refinements(task, candidate, check.operator, check.fact)
            candidates += [new for new in refined if new not in candidates]
    return proved


def _first_keys(arity: int) -> list[tuple[int, ...]]:
    """Lets any one argument vary, or the last two, as the coordinates in `at(robot, x, y)` do."""
    columns = tuple(range(1, arity + 1))
    keys = [columns[:at] + columns[at + 1 :] for at in range(arity)]
    return [*keys, columns[:-2]] if arity > 1 else keys


def _refinements(
    task: GroundTask, candidate: Candidate, operator: int, added: int
) -> Iterator[Candidate]:
    """The candidate with each further predicate whose delete could balance the add."""
    names = [task.facts[added][column] for column in candidate[task.facts[added][0]]]
    rules = task.rules
    for number in sorted({*rules.deletes.row(operator)} & {*rules.preconditions.row(operator)}):
        fact = task.facts[number]
        if fact[0] not in candidate:
            places = [[at for at in range(1, len(fact)) if fact[at] == name] for name in names]
            for key in islice(product(*places), 4):
                yield {**candidate, fact[0]: key}
