"""A plan's causal links: which step gives which fact to which later step."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from planner.authoring.drawing.picture import Edge, Node, Picture
from planner.authoring.replaying.courses import likeliest_branches
from planner.authoring.replaying.culprits import supports
from planner.authoring.replaying.tracing import steps_of
from planner.errors import InvalidPlan
from planner.language.interpreter import World
from planner.language.model import Atom, Fact, Not, Step, Task, check_task
from planner.language.notation import condition_text
from planner.runtime.budget import INTERPRETED_WORK, Budget
from planner.source import NOWHERE
from planner.wording import counted, first_lines

_MOST_FACTS = 6  # on one edge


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
    budget = budget or Budget()
    steps = steps_of(task, plan, budget)
    branches = likeliest_branches(task, steps, budget)
    worlds = [World(task, budget)]
    for step, branch in zip(steps, branches, strict=True):
        budget.spend(20 * INTERPRETED_WORK)
        worlds.append(worlds[-1].copy())
        worlds[-1].take(step, branch)
    if not worlds[-1].holds(task.goal, {}):
        raise InvalidPlan("the plan ends before the goal holds")

    needs = [
        list(supports(world, step.operator.precondition, True, step.binding))
        for step, world in zip(steps, worlds, strict=False)
    ]
    needs.append(list(supports(worlds[-1], task.goal, True, {})))
    links = set()
    changed = [effect.atom for operator in task.operators for effect in operator.all_effects]
    changed += [rule.head for rule in task.rules]
    for before in range(len(steps), -1, -1):  # backwards, since a link may add to earlier needs
        for fact, value in dict.fromkeys(needs[before]):
            if not any(atom.can_be(fact) for atom in changed):
                continue
            atom, source = Atom(fact[0], fact[1:], NOWHERE), before
            while source and worlds[source - 1].holds(atom, {}) == value:
                source -= 1
            text = condition_text(atom if value else Not(atom), {}, task.language)
            links.add(Link(source, before + 1, text))
            if source:
                at = source - 1
                needs[at] += _triggers(worlds[at], steps[at], branches[at], fact, value)
    return sorted(links)


def _triggers(
    world: World, step: Step, branch: int, fact: Fact, value: bool
) -> Iterator[tuple[Fact, bool]]:
    """What makes the step's first effect on this fact happen."""
    for effect in step.operator.branches()[branch].effects:
        if effect.adds == value and effect.atom.predicate == fact[0]:
            for binding in world.witnesses(effect.variables, effect.condition, True, step.binding):
                if effect.atom.fact(binding) == fact:
                    yield from supports(world, effect.condition, True, binding)
                    return


def draw_links(task: Task, plan: Iterable[Step | str], *, budget: Budget | None = None) -> Picture:
    """The picture of `causal_links`."""
    steps = steps_of(task, plan, budget)
    facts: dict[tuple[int, int], list[str]] = {}
    for link in causal_links(task, steps, budget=budget):
        facts.setdefault((link.source, link.target), []).append(link.fact)
    nodes = [Node((f"{number}. {step}",), "plan") for number, step in enumerate(steps, 1)]
    edges = [Edge(*ends, first_lines(texts, _MOST_FACTS)) for ends, texts in facts.items()]
    caption = (
        f"The causal links of a plan of {counted(len(steps), 'step')}.",
        "An arrow has the facts that one step makes so and another needs.",
        "Facts that never change are left out.",
    )
    return Picture((Node(("start",)), *nodes, Node(("goal",), "goal")), tuple(edges), caption)
