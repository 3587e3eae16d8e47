"""Names that are probably misspellings of others."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from operator import itemgetter

from planner.language.model import Caution, Task
from planner.language.normal_form import literals
from planner.language.notation import written_name
from planner.language.spelling import nearest, probably_meant, start_alike, stems, twins
from planner.language.usage import Usage, Use, operator_uses, other_place
from planner.runtime.budget import Budget
from planner.wording import counted

_KIND = "near-duplicate"
_MAX_SUSPECTS = 100  # each is compared with every predicate
_MAX_STEMS = 2000  # nobody has typed more kinds of names by hand


def near_duplicates(task: Task, budget: Budget, is_stuck: bool = False) -> Iterator[Caution]:
    """Warns of a name that is nearly another, if it has no effect or is used only once.

    If the task is known to have no plan (`is_stuck`), less evidence is enough.
    """
    rules = Usage(replace(task, initial={}), budget)  # the operators and the goal
    if task.has_problem and not is_stuck:
        yield from _never_true(task, rules)
    yield from _predicates(task, rules, budget, is_stuck)
    if is_stuck or task.language == "strips":  # PDDL has declared both names
        yield from _objects(task, rules, budget, is_stuck)
    if task.language == "strips":  # PDDL declares each variable
        yield from _variables(task, rules, budget)


def _usage_of(names: set[str], task: Task, budget: Budget) -> Usage:
    """Indexes only the initial facts that have these names, since there can be very many."""
    facts = {fact: offset for fact, offset in task.initial.items() if not names.isdisjoint(fact)}
    return Usage(replace(task, initial=facts), budget)


def _never_true(task: Task, rules: Usage) -> Iterator[Caution]:
    """Predicates that nothing makes true, though a step deletes them or needs them to be false."""
    given = dict.fromkeys(map(itemgetter(0), task.initial))
    given.update(dict.fromkeys(filter(rules.is_given, rules.predicates)))
    unread = [name for name in given if not rules.is_read(name)]
    # An operator that needs such a predicate never applies, so it cannot make a plan wrong.
    needed = {
        (operator.name, atom.predicate)
        for operator in task.operators
        for atom, holds in literals(operator.precondition)
        if holds
    }
    missing = [name for name in rules.predicates if name not in given]
    if task.language == "pddl":  # the domain's other problems may have what it reads
        missing = [name for name in missing if not rules.is_read(name)]
    uses = (use for name in missing for use in rules.predicates[name])
    for atom, role, owner in islice(uses, _MAX_SUSPECTS):
        name = atom.predicate
        if role == "goal" or (owner, name) in needed:
            continue
        if role == "delete":
            text = f"{owner} deletes `{name}`, which the start lacks and no operator adds"
            guess = f": did you mean `{twin}`?" if (twin := nearest(name, given)) else ""
            yield Caution("idle-delete", text + guess, atom.position)
        elif twin := probably_meant(name, unread):
            text = f"`{name}` is never true, and nothing reads `{twin}`: should they be one name?"
            yield Caution(_KIND, text, atom.position)


def _predicates(task: Task, rules: Usage, budget: Budget, is_stuck: bool) -> Iterator[Caution]:
    starting = dict.fromkeys(map(itemgetter(0), task.initial))

    def is_idle(name: str) -> bool:
        return not (rules.is_read(name) and (name in starting or rules.is_given(name)))

    pairs = [pair for pair in twins(starting | rules.predicates, budget) if is_idle(pair[0])]
    if not (is_stuck or task.language == "strips") or not task.has_problem:
        # A domain serves many problems, and each may leave some predicates idle.
        pairs = [pair for pair in pairs if start_alike(*pair)]
    if not pairs:
        return
    usage = _usage_of(set(chain(*pairs)), task, budget)
    for name, twin in pairs:
        uses, others = usage.predicates[name], usage.predicates[twin]
        if not (uses and others) or len(uses[0].atom.terms) != len(others[0].atom.terms):
            continue
        if _is_rarer(uses, others) if is_idle(twin) else len(uses) <= len(others):
            text = _message(name, uses, twin, others, is_idle(twin))
            yield Caution(_KIND, text, uses[0].atom.position)


def _objects(task: Task, rules: Usage, budget: Budget, is_stuck: bool) -> Iterator[Caution]:
    names = list(task.objects)
    if not is_stuck:
        distinct = dict.fromkeys(own := stems(names))
        near = set(chain(*twins(distinct, budget))) if len(distinct) <= _MAX_STEMS else set()
        names = [name for name, stem in zip(names, own, strict=False) if stem in near]
    if not (pairs := list(twins(names, budget))):
        return
    counts = Counter(chain.from_iterable(fact[1:] for fact in task.initial))
    counts.update({name: len(uses) for name, uses in rules.objects.items()})

    def is_plural(name: str, twin: str) -> bool:
        singulars = {each.casefold().removesuffix("s") for each in (name, twin)}
        return task.language == "strips" and len(singulars) == 1

    pairs = [(a, b) for a, b in pairs if counts[a] and counts[b]]
    pairs = [pair for pair in pairs if counts[pair[0]] == 1 or is_plural(*pair)]
    usage = _usage_of(set(chain(*pairs)), task, budget)
    for name, twin in pairs:
        uses, others = usage.objects[name], usage.objects[twin]
        is_suspect = is_plural(name, twin) or (
            usage.is_read(uses[0].atom.predicate)
            and _may_stand_for(task, uses[0], name, twin, is_stuck)
        )
        if is_suspect and _is_rarer(uses, others):
            text = _message(name, uses, twin, others, True)
            yield Caution(_KIND, text, uses[0].position_of(name))


def _variables(task: Task, rules: Usage, budget: Budget) -> Iterator[Caution]:
    for operator in task.operators:
        terms = {term: None for use in operator_uses(operator) for term in use.atom.terms}
        holders = {written_name(t): t if isinstance(t, str) else (operator.name, t) for t in terms}
        variables = {written_name(each) for each in operator.parameters}
        for name, twin in twins(holders, budget):
            uses, others = rules.holders[holders[name]], rules.holders[holders[twin]]
            if twin not in variables or uses[1:]:
                continue
            if others[1:] if name in variables else not any(name in f[1:] for f in task.initial):
                text = _message(name, uses, twin, others, False)
                yield Caution(_KIND, text, uses[0].position_of(name))


def _is_rarer(uses: list[Use], others: list[Use]) -> bool:
    """On a tie, the name in a goal or a condition counts as rarer, and then the later one."""

    def rank(own: list[Use]) -> tuple[int, bool, int]:
        return len(own), not any(use.reads for use in own), -own[0].atom.position.offset

    return rank(uses) < rank(others)


def _may_stand_for(task: Task, use: Use, name: str, twin: str, is_stuck: bool) -> bool:
    """Many words are one letter apart, so the twin must also make sense where the name is used."""
    meant = (use.atom.predicate, *(twin if term == name else term for term in use.atom.terms))
    if use.role == "start" and meant in task.initial:
        return False
    return is_stuck or start_alike(name, twin)


def _message(name: str, uses: list[Use], twin: str, others: list[Use], can_tie: bool) -> str:
    times = [counted(len(each), "time") if each[1:] else "once" for each in (uses, others)]
    text = f"`{name}` is used {times[0]}, and `{twin}` {times[1]}"
    if can_tie and len(uses) == len(others):
        return f"{text}, {other_place(uses[0], others[0])}: should they be one name?"
    return f"{text}: did you mean `{twin}`?"
