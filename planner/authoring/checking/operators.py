"""Operators that never apply, deletes that do nothing, and costs without a value."""

from collections.abc import Iterator

from planner.authoring.analysis.empty_types import no_object_text, without_objects
from planner.authoring.analysis.invariant_candidates import strips_parts
from planner.authoring.analysis.task_analysis import TaskAnalysis
from planner.authoring.checking import limits
from planner.authoring.checking.findings import Detail, Finding, Kind, Severity
from planner.authoring.explaining.chains import Chains, likeliest_root
from planner.authoring.explaining.needs import Need
from planner.authoring.replaying.step_names import header_text
from planner.language.model import Atom, Effect, Not, Operator, Remark, marked_table
from planner.language.normal_form import members, normal
from planner.mdp.state_graph import StateGraph
from planner.runtime.build import hot_work


def never_applying(analysis: TaskAnalysis, severity: Severity) -> Iterator[Finding]:
    grounded = {operator.name for operator, _ in analysis.ground.steps.by_operator()}
    chains = None
    for operator in analysis.task.operators:
        if operator.name in grounded:
            continue
        analysis.budget.check()  # `Chains.needs` stops quietly at a limit
        text, reasons = f"{operator.name} can never apply", list[Remark]()
        if empty := without_objects(analysis.task, operator):
            text += f": it {no_object_text(empty)}"
        else:
            chains = chains or Chains(analysis)
            needs = chains.needs(normal(operator.precondition), operator.name, limits.CHAIN_WORK)
            if root := likeliest_root(needs):
                reasons = chains.remarks(root)
                text += f": {_own_need_first(chains, root)}"
        details = tuple(Detail(*each) for each in (*reasons[:1], *reasons[1:][-3:]))
        yield Finding(severity, Kind.NEVER_APPLIES, operator.position, text, details)
    unused = _never_used(analysis, analysis.graph)
    # That graph stops at goal states, and an operator may still apply beyond them.
    if unused and analysis.has_goal_state:
        whole = analysis.explored(hot_work(limits.PAST_GOALS_WORK), ends_at_goals=False)
        unused = _never_used(analysis, whole)
    for operator in unused:
        text = f"{operator.name} can never apply: no reachable state meets all its conditions"
        yield Finding(severity, Kind.NEVER_APPLIES, operator.position, text)


def _own_need_first(chains: Chains, root: Need) -> str:
    """What the operator itself lacks, and then the root cause unless that is just a circle."""
    own, *below = root.chain()
    if not below or (root.has_achievers and not root.clash):
        return chains.remarks(own, first_owner="it")[0].text
    first, *_, last = chains.remarks(root, first_owner="it")
    return f"{first.text}; in the end, {last.text}"


def _never_used(analysis: TaskAnalysis, graph: StateGraph | None) -> list[Operator]:
    if not (graph and graph.is_complete):
        return []
    uses, grounded = graph.first_uses(), analysis.ground.steps.by_operator()
    return [operator for operator, numbers in grounded if all(uses[at] < 0 for at in numbers)]


def idle_deletes(analysis: TaskAnalysis) -> Iterator[Finding]:
    for operator, numbers in analysis.ground.steps.by_operator():
        needed = {atom[:2] for atom in strips_parts(operator).needs}
        for effect in operator.all_effects:
            if effect.adds or effect.atom[:2] in needed:
                continue
            if not _can_delete(analysis, effect, numbers):
                text = f"{operator.name} deletes {analysis.quoted(effect.atom)}, which never holds"
                if analysis.relaxed.can_match([effect.atom], {}):
                    text += " for a step that can apply"
                yield Finding(Severity.WARNING, Kind.IDLE_DELETE, effect.atom.position, text)


def _can_delete(analysis: TaskAnalysis, effect: Effect, steps: range) -> bool:
    world = analysis.relaxed
    if not world.can_match([effect.atom], {}):
        return False
    with analysis.budget.trying(limits.MATCHING_WORK):
        bindings = (analysis.ground.steps[number].binding for number in steps)
        return any(world.can_match([effect.atom], binding) for binding in bindings)
    return True  # as far as is known


def missing_costs(analysis: TaskAnalysis) -> Iterator[Finding]:
    """PDDL steps that silently do not apply, since their cost has no value."""
    for operator in analysis.task.operators:
        parts = members(normal(operator.precondition))
        markers = [p for p in parts if isinstance(p, Atom) and marked_table(p.predicate)]
        others = [part for part in parts if part not in markers]
        for marker in markers:
            binding = None
            with analysis.budget.trying(limits.MATCHING_WORK):
                binding = next(analysis.relaxed.solutions([*others, Not(marker)], {}), None)
            if binding is not None:
                entry = marker._replace(predicate=marked_table(marker.predicate) or "")
                text = (
                    f"the start has no value for {analysis.quoted(entry, binding)}, so "
                    f"{header_text(operator, binding)} does not apply even if its conditions hold"
                )
                yield Finding(Severity.WARNING, Kind.MISSING_COST, marker.position, text)
