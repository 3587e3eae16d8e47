"""Names that are nearly the same, used only once, or of the wrong type."""

from collections.abc import Iterator, Mapping

from planner.authoring.checking.findings import Finding
from planner.authoring.surveying.argument_types import can_fit, declared_places, type_text
from planner.authoring.surveying.near_names import look_deliberate, near_pairs
from planner.authoring.surveying.survey import Survey
from planner.authoring.surveying.usage import Use, operator_uses, other_place
from planner.language.notation import written_name
from planner.wording import counted

_ONCE = {
    "start": "nothing reads it",
    "add": "nothing reads it",
    "delete": "nothing gives or reads it",
    "condition": "nothing makes it true",
    "goal": "nothing makes it true",
}


def near_duplicates(survey: Survey, is_stuck: bool) -> Iterator[Finding]:
    """A name with a close twin is suspect if it has no part to play, or is used only once."""
    usage = survey.usage
    for name, twin in _twins(usage.predicates, survey):
        uses, others = usage.predicates[name], usage.predicates[twin]
        is_idle = not (usage.is_read(name) and usage.is_given(name))
        is_alike = len(uses[0].atom.terms) == len(others[0].atom.terms)
        is_twin_idle = not (usage.is_read(twin) and usage.is_given(twin))
        is_suspect = _is_rarer(uses, others) if is_twin_idle else len(uses) <= len(others)
        if is_idle and is_alike and is_suspect:
            text = _doubt(name, uses, twin, others, is_twin_idle)
            yield Finding("warning", "near-duplicate", uses[0].atom.position, text)
    for name, twin in _twins(usage.objects, survey):
        uses, others = usage.objects[name], usage.objects[twin]
        is_plural = twin.casefold().removesuffix("s") == name.casefold().removesuffix("s")
        if is_plural and survey.task.language == "strips":
            is_suspect = True
        else:
            is_suspect = len(uses) == 1 and _may_stand_for(survey, uses[0], name, twin, is_stuck)
        if is_suspect and _is_rarer(uses, others):
            text = _doubt(name, uses, twin, others, True)
            yield Finding("warning", "near-duplicate", uses[0].position_of(name), text)
    for operator in survey.task.operators:
        terms = {term: None for use in operator_uses(operator) for term in use.atom.terms}
        holders = {written_name(t): t if isinstance(t, str) else (operator.name, t) for t in terms}
        variables = {written_name(each) for each in operator.parameters}
        for name, twin in _twins(holders, survey):
            uses, others = usage.holders[holders[name]], usage.holders[holders[twin]]
            if twin in variables and len(uses) == 1 and (others[1:] or name not in variables):
                text = _doubt(name, uses, twin, others, False)
                yield Finding("warning", "near-duplicate", uses[0].position_of(name), text)


def _twins(names: Mapping[str, object], survey: Survey) -> Iterator[tuple[str, str]]:
    pairs = near_pairs(list(names), survey.budget)
    return (pair for pair in survey.budget.paced(pairs) if not look_deliberate(*pair))


def _is_rarer(uses: list[Use], others: list[Use]) -> bool:
    """On a tie, the name in a goal or a condition counts as rarer, and then the later one."""

    def rank(own: list[Use]) -> tuple[int, bool, int]:
        return len(own), not any(use.reads for use in own), -own[0].atom.position.offset

    return rank(uses) < rank(others)


def _may_stand_for(survey: Survey, use: Use, name: str, twin: str, is_stuck: bool) -> bool:
    """Many words are a letter apart, so the twin must make sense in the name's one place."""
    if not survey.usage.is_read(use.atom.predicate):
        return False
    meant = (use.atom.predicate, *(twin if term == name else term for term in use.atom.terms))
    if use.role == "start" and meant in survey.task.initial:
        return False
    if is_stuck or survey.task.language == "pddl":  # which has declared both names
        return is_stuck
    # A slip is seldom in the first letter, while rhymes like `ice` and `rice` are common.
    return name[0].casefold() == twin[0].casefold() or sorted(name) == sorted(twin)


def _doubt(name: str, uses: list[Use], twin: str, others: list[Use], can_tie: bool) -> str:
    times = [counted(len(each), "time") if each[1:] else "once" for each in (uses, others)]
    text = f"`{name}` is used {times[0]}, and `{twin}` {times[1]}"
    if can_tie and len(uses) == len(others):
        return f"{text}, {other_place(uses[0], others[0])}: should they be one name?"
    return f"{text}: did you mean `{twin}`?"


def used_once(survey: Survey) -> Iterator[Finding]:
    usage, task = survey.usage, survey.task
    is_strips = task.language == "strips"  # PDDL has declared each name, which is a second use
    for name, (use, *others) in usage.predicates.items():
        if others:
            continue
        text = f"`{name}` is used only here, so {_ONCE[use.role]}"
        if is_strips and _is_bare(use):
            text += f". If it is no fact, start a comment with #; if it is, write `{name}()`"
            yield Finding("warning", "used-once", use.atom.position, text)
        elif is_strips or not usage.is_read(name):
            yield Finding("note", "used-once", use.atom.position, text)
    in_tables = {name for entry in task.values for name in entry[1:]}
    for name, (use, *others) in usage.objects.items():
        if is_strips and not others and name not in in_tables:
            text = f"the object `{name}` is used only here"
            yield Finding("note", "used-once", use.position_of(name), text)
    used = {use.atom.predicate for use in usage.uses} | {"total-cost"}
    for name, _, position in task.declarations:
        if name not in used and name.casefold() not in used:
            yield Finding("note", "used-once", position, f"`{name}` is declared, but never used")


def _is_bare(use: Use) -> bool:
    source, offset = use.atom.position
    after = source.text[offset + len(use.atom.predicate) :][:20]
    return not after.lstrip(" \t").startswith("(")


def wrong_types(survey: Survey) -> Iterator[Finding]:
    """Arguments that can never be of the type that their predicate declares."""
    reported = set()
    for use, term, wanted in declared_places(survey):
        key = use.holder(term), wanted.types
        if key not in reported and not can_fit(survey.task, term, wanted):
            reported.add(key)
            text = (
                f"{use.owner} has {survey.quoted(use.atom)}, but `{written_name(term)}` is not "
                f"{type_text(wanted)}, which `{use.atom.predicate}` declares there"
            )
            yield Finding("warning", "wrong-type", use.position_of(written_name(term)), text)
