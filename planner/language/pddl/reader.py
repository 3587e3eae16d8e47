"""Puts a domain and a problem together as a task."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from planner.errors import InputError
from planner.language.mistakes import Mistakes
from planner.language.model import (
    ALWAYS,
    Atom,
    Caution,
    DerivedRule,
    Effect,
    Junction,
    Operator,
    Task,
    value_marker,
)
from planner.language.pddl.cautions import missing_costs, wrong_types
from planner.language.pddl.formulas import ProbabilisticEffect, Scope, joint
from planner.language.pddl.start import Start
from planner.language.pddl.strata import stratified
from planner.language.pddl.syntax import Node, parse, split_words
from planner.language.pddl.unsupported import NUMERIC, refusal
from planner.language.pddl.vocabulary import (
    TOTAL_COST,
    Vocabulary,
    check_names,
    signature_parts,
    type_words,
)
from planner.runtime.budget import Budget
from planner.source import NOWHERE, Position, Source

_EMPTY_GOAL = Node("GOAL", "", NOWHERE, (Node("EMPTY", "()", NOWHERE),))
_EMPTY_PROBLEM = Node("PROBLEM", "", NOWHERE, (Node("INIT", "", NOWHERE), _EMPTY_GOAL))


def read_task(
    sources: list[Source], budget: Budget, mistakes: Mistakes, needs_problem: bool
) -> Task:
    definitions = [definition for source in sources for definition in parse(source, budget)]
    domain = _definition(definitions, "DOMAIN")
    has_problem = needs_problem or any(each.kind == "PROBLEM" for each in definitions)
    problem = _definition(definitions, "PROBLEM") if has_problem else _EMPTY_PROBLEM
    _check_domain_name(domain, problem)
    vocabulary = _vocabulary(domain, problem, mistakes, budget)
    rules = [_derived_rule(node, vocabulary) for node in _all(domain, "DERIVED")]
    operators = _operators(domain, vocabulary)
    has_metric = _has_metric(problem)
    cautions = vocabulary.cautions
    if has_problem and not has_metric and any(operator.cost for operator in operators):
        text = "the problem has no `(:metric minimize (total-cost))`, so every step costs 1"
        cautions.append(Caution("reading", text, problem.position))
    start = Start(_required(problem, "INIT"), vocabulary, budget)
    task = Task(
        objects=vocabulary.objects,
        initial=start.facts,
        initial_source=problem.position.source,
        goal=Scope(vocabulary, False).condition(_required(problem, "GOAL").parts[0]),
        operators=tuple(op if has_metric else op._replace(cost=(Fraction(1),)) for op in operators),
        values=start.values,
        strata=stratified(rules, budget),
        language="pddl",
        declarations=tuple(vocabulary.declarations),
        has_problem=has_problem,
    )
    if not mistakes.found:
        cautions += [*wrong_types(task, budget), *missing_costs(task, budget)]
    return replace(task, cautions=tuple(cautions))


def _all(parent: Node, kind: str) -> Iterator[Node]:
    return (part for part in parent.parts if part.kind == kind)


def _optional(parent: Node, kind: str) -> Node | None:
    first, second, *_ = (*_all(parent, kind), None, None)
    if first and second:
        raise second.error(
            f"there is already a `{split_words(second.text[:100])[0]}` at {first.position}",
            "Join the two, or leave one out.",
        )
    return first


def _required(problem: Node, kind: str) -> Node:
    if section := _optional(problem, kind):
        return section
    raise problem.error(f"the problem has no `:{kind.lower()}`", f"Add `(:{kind.lower()} ...)`.")


def _definition(definitions: list[Node], kind: str) -> Node:
    found = [definition for definition in definitions if definition.kind == kind]
    fix = "A task is one domain file and one problem file."
    if not found:
        source = definitions[-1].position.source
        raise InputError(f"the task has no {kind.lower()}", Position(source, 0), fix)
    if found[1:]:
        raise found[1].error(f"the task already has a {kind.lower()}, at {found[0].position}", fix)
    return found[0]


def _check_domain_name(domain: Node, problem: Node) -> None:
    named, own = _optional(problem, "DOMAIN_NAME"), domain.last_word
    if named and named.last_word.text.casefold() != own.text.casefold():
        raise named.last_word.error(
            f"the problem is for the domain `{named.last_word.text}`, "
            f"but {own.position} defines `{own.text}`",
            "Give the problem's own domain file, or make the two names the same.",
        )


def _vocabulary(domain: Node, problem: Node, mistakes: Mistakes, budget: Budget) -> Vocabulary:
    vocabulary = Vocabulary(budget, mistakes, has_problem=problem is not _EMPTY_PROBLEM)
    for section in _all(domain, "TYPES"):
        vocabulary.declare_types(section.parts[0])
    for section in _all(domain, "OBJECTS"):
        vocabulary.declare_objects(section.parts[0])
    vocabulary.constants.update(vocabulary.spellings)
    for section in _all(problem, "OBJECTS"):
        vocabulary.declare_objects(section.parts[0])
    for section in _all(domain, "PREDICATES"):
        for signature in budget.paced(section.parts):
            vocabulary.declare(signature, vocabulary.predicates)
    for section in _all(domain, "FUNCTIONS"):
        for part in budget.paced(section.parts):
            if part.kind != "TYPE":
                vocabulary.declare(part, vocabulary.functions)
            elif (result := type_words(part)[0]).text.lower() != "number":
                raise refusal(f"object fluents or {NUMERIC}", f"- {result.text}", result.position)
    return vocabulary


def _derived_rule(node: Node, vocabulary: Vocabulary) -> DerivedRule:
    name, typed = signature_parts(node.parts[0])
    scope = Scope(vocabulary)
    variables = scope.declare(typed)
    words = " ".join([name.text, *(variable.name for variable in variables)])
    head = scope.condition(Node("ATOM", words, name.position))
    assert isinstance(head, Atom)
    check_names(name)
    vocabulary.derived.add(head.predicate)
    return DerivedRule(head, scope.condition(node.parts[1]))


def _operators(domain: Node, vocabulary: Vocabulary) -> list[Operator]:
    operators: dict[str, Operator] = {}
    for action in _all(domain, "ACTION"):
        with vocabulary.mistakes:
            operator = _operator(action, Scope(vocabulary), vocabulary.budget)
            first = operators.setdefault(operator.name.casefold(), operator)
            if first is not operator:
                raise action.parts[0].error(
                    f"there is already an action `{first.name}`, at {first.position}",
                    "Rename one of the two, so that a plan can tell them apart.",
                )
    return list(operators.values())


def _operator(action: Node, scope: Scope, budget: Budget) -> Operator:
    name = action.parts[0]
    if len(check_names(name)) > 1:
        raise name.last_word.error(
            f"`{name.last_word.text}` is not expected after the action's name",
            "Join the words of a name with `-`. A keyword starts with a colon.",
        )
    typed, condition, effect = (
        _optional(action, kind) for kind in ("PARAMETERS", "PRECONDITION", "EFFECT")
    )
    parameters = scope.declare(typed.parts[0]) if typed else ()
    precondition = scope.condition(condition.parts[0]) if condition else ALWAYS
    results = list(scope.effects(effect.parts[0])) if effect else []
    cost = tuple(result for result in results if isinstance(result, Fraction | Atom))
    draws = [result for result in results if isinstance(result, ProbabilisticEffect)]
    # In PDDL an action whose cost has no value does not apply.
    entries = [entry for entry in cost if isinstance(entry, Atom)]
    markers = [entry._replace(predicate=value_marker(entry.predicate)) for entry in entries]
    return Operator(
        name=name.text,
        parameters=parameters,
        header=("(", name.text, *(piece for each in parameters for piece in (" ", each)), ")"),
        precondition=Junction((precondition, *markers)) if markers else precondition,
        effects=tuple(result for result in results if isinstance(result, Effect)),
        cost=cost,
        position=name.position,
        outcomes=tuple(joint(draws, name.position, budget)) if draws else (),
    )


def _has_metric(problem: Node) -> bool:
    metric = _optional(problem, "METRIC")
    if metric is None:
        return False
    words = [word for part in metric.parts for word in split_words(part.text)]
    if [word.lower() for word in words] != ["minimize", TOTAL_COST]:
        raise metric.error(
            f"the metric `{' '.join(words)}` cannot be planned for",
            "The only metric is `(:metric minimize (total-cost))`. Without one, every step "
            "costs 1.",
        )
    return True
