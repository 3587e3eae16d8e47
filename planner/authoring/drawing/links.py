"""A plan's causal links: which step gives which fact to which later step."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from planner.authoring.drawing.picture import Edge, Look, Node, Picture
from planner.authoring.replaying.failed_conditions import supports
from planner.authoring.replaying.patterns import PatternIndex
from planner.authoring.replaying.tracing import steps_of
from planner.authoring.replaying.trajectories import likeliest_branches
from planner.errors import InvalidPlan
from planner.language.interpreter import LiftedState
from planner.language.model import Atom, Condition, Fact, Not, Step, Task, check_task
from planner.language.notation import condition_text
from planner.runtime.budget import INTERPRETED_WORK, Budget, checked_budget
from planner.source import NOWHERE
from planner.wording import counted, first_lines

_MAX_FACTS = 6  # on one edge


@dataclass(frozen=True, order=True)
class Link:
    """Steps count from 1. The start is 0, and the goal comes after the last step."""

    source: int
    target: int
    fact: str


def causal_links(
    task: Task, plan: Iterable[Step | str], *, budget: Budget | None = None
) -> list[Link]:
    """Each fact that a step or the goal relies on, from the step that last made it so.

    Facts that no operator touches are left out. Of alternatives, the first that holds counts. The
    condition of an effect counts if a later step relies on that effect.
    """
    check_task(task)
    budget = checked_budget(budget)
    steps = steps_of(task, plan, budget)
    branches = likeliest_branches(task, steps, budget)
    world, changes = LiftedState(task, budget), []
    for step, branch in zip(steps, branches, strict=True):
        budget.spend(20 * INTERPRETED_WORK)
        changes.append(world.take(step, branch))
    if not world.holds(task.goal, {}):
        raise InvalidPlan("the plan ends before the goal holds")

    # Backwards, since a link may add to the needs of its source.
    needs = _OpenNeeds(task)
    needs.add(supports(world, task.goal, True, {}), len(steps) + 1)
    for number in range(len(steps), 0, -1):
        step, changed = steps[number - 1], changes[number - 1]
        world.undo(changed)
        for fact, value in [*changed.items(), *needs.derived_false_in(world)]:
            if needs.close(fact, value, number):
                needs.add(_triggers(world, step, branches[number - 1], fact, value), number)
        needs.add(supports(world, step.operator.precondition, True, step.binding), number)
    for fact, value in list(needs.targets):  # what no step has achieved comes from the start
        needs.close(fact, value, 0)
    return sorted(needs.links)


class _OpenNeeds:
    """Open preconditions: facts that later steps rely on, whose achiever is still to be found."""

    def __init__(self, task: Task) -> None:
        self.links: list[Link] = []
        self._language = task.language
        self.targets: dict[tuple[Fact, bool], set[int]] = {}
        self._derived: dict[tuple[Fact, bool], Condition] = {}  # no step lists them as changed
        self._touched = PatternIndex[bool]()  # with whether the fact is derived
        for effect in (each for operator in task.operators for each in operator.all_effects):
            self._touched.add((effect.atom.predicate, *effect.atom.terms), False)
        for rule in task.rules:
            self._touched.add((rule.head.predicate, *rule.head.terms), True)

    def add(self, needs: Iterable[tuple[Fact, bool]], target: int) -> None:
        for need in needs:
            if (is_derived := next(self._touched.matching(need[0]), None)) is not None:
                self.targets.setdefault(need, set()).add(target)
                if is_derived:
                    self._derived[need] = _literal(*need)

    def derived_false_in(self, world: LiftedState) -> Iterator[tuple[Fact, bool]]:
        return (need for need, literal in self._derived.items() if not world.holds(literal, {}))

    def close(self, fact: Fact, value: bool, source: int) -> bool:
        """Links the source to each step that needs this, and says whether any does."""
        targets = self.targets.pop((fact, value), set())
        self._derived.pop((fact, value), None)
        text = condition_text(_literal(fact, value), {}, self._language) if targets else ""
        self.links += [Link(source, target, text) for target in targets]
        return bool(targets)


def _literal(fact: Fact, value: bool) -> Condition:
    atom = Atom(fact[0], fact[1:], NOWHERE)
    return atom if value else Not(atom)


def _triggers(
    world: LiftedState, step: Step, branch: int, fact: Fact, value: bool
) -> Iterator[tuple[Fact, bool]]:
    """The facts that support the condition of the step's first effect on this fact."""
    for effect in step.operator.branches()[branch].effects:
        if effect.adds == value and effect.atom.predicate == fact[0]:
            for binding in world.witnesses(effect.variables, effect.condition, True, step.binding):
                if effect.atom.fact(binding) == fact:
                    yield from supports(world, effect.condition, True, binding)
                    return


def draw_links(task: Task, plan: Iterable[Step | str], *, budget: Budget | None = None) -> Picture:
    """The picture of `causal_links`."""
    check_task(task)
    steps = steps_of(task, plan, budget)
    facts: dict[tuple[int, int], list[str]] = {}
    for link in causal_links(task, steps, budget=budget):
        facts.setdefault((link.source, link.target), []).append(link.fact)
    nodes = [Node((f"{number}. {step}",), Look.PLAN) for number, step in enumerate(steps, 1)]
    edges = [Edge(*ends, first_lines(texts, _MAX_FACTS)) for ends, texts in facts.items()]
    caption = (
        f"The causal links of a plan of {counted(len(steps), 'step')}.",
        "An arrow has the facts that one step makes so and another needs.",
        "Facts that never change are left out.",
    )
    return Picture((Node(("start",)), *nodes, Node(("goal",), Look.GOAL)), tuple(edges), caption)
