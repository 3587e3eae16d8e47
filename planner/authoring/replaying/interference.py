"""Steps that share a time must not interfere: PDDL 2.1's mutex rule (Fox and Long 2003)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from planner.authoring.replaying.failed_conditions import partly_bound
from planner.authoring.replaying.patterns import PatternIndex
from planner.authoring.replaying.step_names import StepNames, WrittenStep
from planner.authoring.replaying.trajectories import Trajectory, continued
from planner.errors import InvalidPlan
from planner.language.interpreter import LiftedState
from planner.language.model import Atom, Binding, Fact, Step, Task, Variable, fact_text
from planner.language.normal_form import free_variables, literals
from planner.runtime.budget import Budget

_VERBS = frozendict({True: "adds", False: "deletes"})


class Interference(NamedTuple):
    step: int  # the later of the two, counting from 1
    message: str


def first_interference(
    task: Task, plan: Sequence[WrittenStep], budget: Budget
) -> Interference | None:
    """The first two steps at one time whose order matters, as far as the plan can be replayed."""
    times = [written.time for written in plan if written.time is not None]
    if len(set(times)) == len(times):
        return None
    names, trajectories = StepNames(task), [Trajectory(LiftedState(task, budget))]
    for time, happening in groupby(enumerate(plan, 1), key=lambda pair: pair[1].time):
        try:
            steps = {number: names.step(each.words) for number, each in budget.paced(happening)}
        except InvalidPlan:
            return None
        for trajectory in trajectories if len(steps) > 1 else ():
            for one, other, reason in _conflicts(trajectory.world, steps, budget):
                first, last = sorted((one, other))
                return Interference(
                    last,
                    f"{plan[last - 1].position}: steps {first} and {last} are both at time {time}, "
                    f"but they interfere.\nStep {one}, {steps[one].code}, {reason}.\n"
                    "Give them different times.",
                )
        for step in steps.values():
            trajectories = continued(trajectories, step, budget)
    return None


def _conflicts(
    world: LiftedState, steps: Mapping[int, Step], budget: Budget
) -> Iterator[tuple[int, int, str]]:
    """A step that adds or deletes a fact, and another that reads it or does the opposite."""
    task = world.task
    readers = PatternIndex[tuple[int, Atom]]()
    for number, step in steps.items():
        for atom in budget.paced(_atoms_read(task, step)):
            readers.add((atom.predicate, *atom.terms), (number, atom))
    writers: dict[tuple[Fact, bool], dict[int, None]] = defaultdict(dict)
    for number, step in steps.items():
        for adds, fact in world.effects(step.operator.all_effects, step.binding):
            writers[fact, adds][number] = None
            others = [(other, _VERBS[not adds]) for other in writers[fact, not adds]]
            others += [
                (other, "depends on")
                for other, atom in readers.matching(fact)
                if _is_instance(task, atom, fact)
            ]
            for other, verb in others:
                if other != number:
                    change = f"{_VERBS[adds]} `{fact_text(fact, task.language)}`"
                    reason = f"{change}, which step {other}, {steps[other].code}, {verb}"
                    yield number, other, reason


def _atoms_read(task: Task, step: Step) -> Iterator[Atom]:
    """The atoms in its precondition and effect conditions, and in the rules that derive them."""
    operator, seen = step.operator, set()
    conditions = [operator.precondition, *(effect.condition for effect in operator.all_effects)]
    pending = [(condition, step.binding) for condition in conditions]
    while pending:
        condition, binding = pending.pop()
        for atom in (partly_bound(each, binding) for each, _ in literals(condition)):
            if atom[:2] in seen:
                continue
            seen.add(atom[:2])
            yield atom
            for rule in task.rules:
                if rule.head.predicate == atom.predicate:
                    pairs = zip(free_variables(rule.head), atom.terms, strict=True)
                    known: Binding = {each: term for each, term in pairs if isinstance(term, str)}
                    pending.append((rule.body, known))


def _is_instance(task: Task, atom: Atom, fact: Fact) -> bool:
    pairs = zip(atom.terms, fact[1:], strict=True)
    values = {term: name for term, name in pairs if isinstance(term, Variable)}
    return atom.fact(values) == fact and all(task.can_take(*pair) for pair in values.items())
