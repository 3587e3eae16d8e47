"""Steps as a person sees them, which are the actions of an agent that cannot see everything."""

from collections import Counter

from planner.errors import InputError
from planner.grounding.ground_task import GroundTask
from planner.language.model import Step, Variable
from planner.states.space import StateSpace
from planner.wording import state_text


def label_key(step: Step) -> str:
    return " ".join(str(step).casefold().split())


def label(step: Step, is_shared: bool) -> Step:
    """Without the values that its header does not show.

    If operators share the header, its plan form is the header's words, and not one's name.
    """
    operator = step.operator
    if is_shared:
        words = label_key(step).replace("(", " ").replace(")", " ").replace(",", " ").split()
        plain = operator._replace(name=" ".join(words), parameters=(), header=(str(step),))
        return Step(plain, ())
    shown: dict[Variable, str] = {
        v: name for v, name in step.binding.items() if v in operator.header
    }
    return Step(operator._replace(parameters=tuple(shown)), tuple(shown.values()))


def refuse_unless_alike(space: StateSpace, state: int, one: int, other: int) -> None:
    """Two steps that apply together may share a label only if they cost and do the same."""
    task: GroundTask = space.task

    def result(first: int) -> tuple[int, dict[int, float]]:
        chances: Counter[int] = Counter()
        for operator in range(first, first + task.branch_counts[first]):
            chances[space.successor(state, operator)] += round(task.probabilities[operator] * 1e12)
        return task.costs[first], dict(chances)

    if result(one) != result(other):
        facts = task.named(space.fact_numbers(state))
        step = task.steps[other]
        raise InputError(
            f"with hidden facts `{step}` is one action, but it could mean both "
            f"{task.steps[one].code} and {step.code} in the state {state_text(facts)}",
            step.operator.position,
            "Name in the header what tells them apart, or rule one out in IF.",
        )
