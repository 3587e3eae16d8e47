"""Guesses at a misspelt name, swapped arguments or a forgotten ADD."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice, product

from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.explaining.edits import UNLIKELY, Edit, Mismatch, with_atoms, with_effect
from planner.authoring.explaining.missing_facts import MissingFacts
from planner.language.model import EQUALS, Atom, Operator, Remark, Term, Variable, marked_table
from planner.language.notation import written_name
from planner.language.spelling import look_deliberate, near_pairs
from planner.language.usage import Use, operator_uses, shared_places
from planner.runtime.budget import INTERPRETED_WORK

_MAX_ATOMS = 300  # candidates for a forgotten ADD, for each operator and predicate


def misspellings(analysis: TaskAnalysis, has_circle: bool) -> Iterator[Edit]:
    """`has_circle`: steps wait for each other. Merging two places would only hide that."""
    usage = analysis.usage
    for name, meant in near_pairs(list(usage.predicates), analysis.budget):
        uses, others = usage.predicates[name], usage.predicates[meant]
        is_idle = not (usage.is_read(name) and usage.is_given(name))
        is_alike = len(uses[0].atom.terms) == len(others[0].atom.terms)
        if is_alike and is_idle and (len(uses) <= len(others) or not usage.is_given(meant)):
            changes = {use.atom: use.atom._replace(predicate=meant) for use in uses}
            weight = 135 - 15 * look_deliberate(name, meant)
            yield _renaming(analysis, weight - 20 * bool(uses[1:]), uses[0], name, meant, changes)
    for name, meant in near_pairs(list(usage.objects), analysis.budget):
        uses = usage.objects[name]
        are_distinct = any(meant in use.atom.terms for use in uses)  # as in `door(west,east)`
        if len(uses) == 1 or not (has_circle or are_distinct or look_deliberate(name, meant)):
            yield from _other_term(analysis, uses, name, meant, len(usage.objects[meant]))
    for operator in analysis.task.operators:
        uses = list(operator_uses(operator))
        terms = {written_name(term): term for use in uses for term in use.atom.terms}
        terms |= {written_name(term): term for term in operator.parameters}
        for name, meant in near_pairs(terms, analysis.budget):
            own = usage.holders.get(uses[0].holder(terms[name]), []) if uses else []
            if len(own) == 1 and terms[meant] in operator.parameters:
                yield from _other_term(analysis, own, terms[name], terms[meant], 2)


def stray_objects(analysis: TaskAnalysis, missing: MissingFacts) -> Iterator[Edit]:
    """An object that is used once, in a starting fact that another object would make useful."""
    usage = analysis.usage
    for fact, weight in analysis.budget.paced(missing.weights.items()):
        for use in analysis.budget.paced(usage.predicates.get(fact[0], ())):
            pairs = zip(use.atom.terms, fact[1:], strict=True) if use.role == "start" else ()
            (name, meant), *others = [(str(t), n) for t, n in pairs if t != n] or [("", "")]
            if name and not others and len(usage.objects[name]) == 1:
                changes = {use.atom: use.atom._replace(terms=fact[1:])}
                is_alike = len(name) == len(meant) and len(set(name) - set(meant)) == 1
                if is_alike or not missing.is_bypass(fact):
                    own_weight = max(weight, 60) + 25 * is_alike - 5
                    yield _renaming(analysis, own_weight, use, name, meant, changes)


def _other_term(
    analysis: TaskAnalysis, uses: list[Use], term: Term, meant: Term, rival_uses: int
) -> Iterator[Edit]:
    if len(uses) <= rival_uses:
        changes = {
            atom: atom._replace(terms=tuple(meant if t == term else t for t in atom.terms))
            for atom, _, _ in uses
        }
        names = written_name(term), written_name(meant)
        weight = 70 if uses[1:] else 125
        if look_deliberate(*names):
            weight = 95 if set(names[0]) == set(names[1]) else 70
        slot = uses[0].atom.predicate, uses[0].atom.terms.index(term)
        fit = analysis.usage.fit(uses[0].holder(meant), slot)
        yield _renaming(analysis, weight + 5 * fit, uses[0], *names, changes)


def _renaming(
    analysis: TaskAnalysis,
    weight: float,
    use: Use,
    name: str,
    meant: str,
    changes: dict[Atom, Atom],
) -> Edit:
    analysis.budget.spend(10 * INTERPRETED_WORK)
    text = f"{use.owner} has {analysis.quoted(use.atom)}: did you mean `{meant}` for `{name}`?"
    position = use.atom.position if name == use.atom.predicate else use.position_of(name)
    apply = partial(with_atoms, analysis.task, changes)
    question = "should `{}` and `{}` be one name?".format(*sorted((name, meant)))
    mismatch = Mismatch(use, frozenset((name, meant)), question)
    names = name, meant, use.atom.predicate
    return Edit(weight, Remark(text, position), apply, names=names, mismatch=mismatch)


def swapped_arguments(analysis: TaskAnalysis, missing: MissingFacts) -> Iterator[Edit]:
    usage, fluents = analysis.usage, analysis.task.fluents
    for use in analysis.budget.paced(usage.uses):
        predicate, terms, _ = use.atom
        if predicate == EQUALS or marked_table(predicate) or use.role == "cost":
            continue
        for one, other in combinations(range(len(terms)), 2):
            order = {one: other, other: one}
            new_terms = tuple(terms[order.get(at, at)] for at in range(len(terms)))
            swapped = use.atom._replace(terms=new_terms)
            if swapped == use.atom:
                continue
            gain = sum(
                usage.fit(use.holder(terms[at]), (predicate, to), (predicate, at))
                - usage.fit(use.holder(terms[at]), (predicate, at), (predicate, at))
                for at, to in order.items()
            )
            weight = 66 + 35 * gain
            is_static_condition = use.reads and predicate not in fluents
            if is_static_condition and gain <= 1 and missing.is_beside_circle(predicate):
                weight = min(weight, UNLIKELY)  # it would only turn a door around
            if use.role == "start":
                fact = swapped.fact({})
                if fact in analysis.task.initial or (gain <= 0 and fact not in missing.weights):
                    continue
                if missing.is_bypass(fact):
                    continue
            if gain > -1:
                written, meant = analysis.quoted(use.atom), analysis.quoted(swapped)
                text = f"{use.owner} has {written}: did you mean {meant}?"
                apply = partial(with_atoms, analysis.task, {use.atom: swapped})
                question = "which order of the arguments is meant?"
                mismatch = Mismatch(use, frozenset((predicate, one, other)), question)
                remark = Remark(text, use.atom.position)
                yield Edit(weight, remark, apply, names=(predicate,), mismatch=mismatch)


def forgotten_adds(analysis: TaskAnalysis) -> Iterator[Edit]:
    usage, task = analysis.usage, analysis.task
    derived = {rule.head.predicate for rule in task.rules}
    for operator in task.operators:
        uses = list(operator_uses(operator))
        for predicate in analysis.budget.paced(list(usage.predicates)):
            if predicate in derived or not usage.is_read(predicate):
                continue
            if weight := _need_for_add(analysis, operator, uses, predicate):
                for fit, atom in _atoms(analysis, operator, uses, predicate):
                    text = f"should {operator.name} add {analysis.quoted(atom)}?"
                    apply = partial(with_effect, task, operator, atom)
                    yield Edit(weight + fit, Remark(text, atom.position), apply, names=(predicate,))


def _need_for_add(
    analysis: TaskAnalysis, operator: Operator, uses: list[Use], predicate: str
) -> float:
    """A weight, or 0 if nothing suggests that the operator should add such a fact."""
    usage = analysis.usage
    adds = [use.atom for use in uses if use.role == "add"]
    deletes = [use.atom for use in uses if use.role == "delete"]
    others = usage.predicates[predicate]
    deleters = {use.owner for use in others if use.role == "delete"} - {operator.name}
    is_idle = not any(usage.is_read(atom.predicate) for atom in adds)
    added, deleted = (sum(a.predicate == predicate for a in own) for own in (adds, deletes))
    is_lost = deleted > added
    is_undone = any(  # another operator adds what this one deletes, and deletes the predicate
        use.role == "add" and use.owner in deleters
        for atom in deletes
        for use in usage.predicates[atom.predicate]
    )
    if usage.has_role(predicate, "add"):
        lack = 0
    elif usage.has_role(predicate, "delete", "goal"):
        lack = 25
    else:  # more likely it never changes, and belongs in the start
        lack = 0 if usage.has_role(predicate, "start") else 12
    idleness = is_idle * (25 if is_lost or is_undone or not deletes else 5)
    signs = idleness + 20 * is_lost + 15 * is_undone + lack
    return signs and 35 + signs


def _atoms(
    analysis: TaskAnalysis, operator: Operator, uses: list[Use], predicate: str
) -> Iterator[tuple[float, Atom]]:
    """Atoms that the operator could add, each with how well its terms suit their places."""
    usage, others = analysis.usage, analysis.usage.predicates[predicate]
    constants = [t for use in uses for t in use.atom.terms if isinstance(t, str)]

    def fit_of(term: Term, place: int) -> float:
        if isinstance(term, Variable):
            return usage.fit((operator.name, term), (predicate, place))
        return usage.fit(term, (predicate, place)) - 0.5 * (term not in constants)

    choices = []
    for place in range(len(others[0].atom.terms)):
        wanted = [use.atom.terms[place] for use in others if use.reads]
        objects = [term for term in wanted if isinstance(term, str)]
        terms: list[Term] = [*operator.parameters, *constants, *objects]
        fits = {term: fit_of(term, place) for term in terms}
        choices.append([(fit, term) for term, fit in fits.items() if fit > 0])
    own = [use for use in uses if use.atom.predicate == predicate]
    position = next((u.atom.position for u in uses if u.role == "add"), operator.position)
    for chosen in analysis.budget.paced(islice(product(*choices), _MAX_ATOMS)):
        atom = Atom(predicate, tuple(term for _, term in chosen), position)
        if len(set(atom.terms)) == len(chosen) and all(atom[:2] != use.atom[:2] for use in own):
            deletes = (use.atom for use in own if use.role == "delete")
            is_move = any(len(shared_places(atom, old)) == len(chosen) - 1 for old in deletes)
            fit = sum(fit for fit, _ in chosen) / len(chosen) if chosen else 1
            is_short_cut = (  # a second such ADD, of a goal whose objects the operator never names
                (predicate, *atom.terms) in analysis.goal_facts
                and set(constants).isdisjoint(atom.terms)
                and any(use.role == "add" for use in own)
            )
            yield 10 * (fit - 1) + 8 * is_move - 30 * is_short_cut, atom
