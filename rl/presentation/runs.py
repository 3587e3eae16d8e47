"""Sentences on an agent, for a single run and for a comparison."""

import re
from collections.abc import Iterator, Sequence

from planner.wording import cost_text, counted, sentence, state_text
from rl.agents import is_informed
from rl.agents.informed import Guarantee
from rl.agents.minimax import Minimax
from rl.agents.reinforce import Reinforce
from rl.pomdp.aliasing import Aliasing
from rl.settings import Settings


def given_text(given: str) -> str:
    """A learnt model is a model too, so people read of the task's rules."""
    return re.sub(r"^model\b", "task's rules", given).replace("learns a model", "learns the rules")


def aliasing_text(hide: Sequence[str], found: Aliasing | None, limit: str | None) -> str:
    hidden = f"With `{'`, `'.join(hide)}` hidden,"
    if found is None:
        return sentence(f"{hidden} the aliased states were not counted: {limit}")
    if not found.aliased:
        return f"{hidden} no two of the {counted(found.states, 'state')} to act in look alike."
    counts = (
        f"{hidden} {found.aliased:,} of the {found.states:,} states to act in are aliased: "
        f"an agent sees only {counted(found.observations, 'observation')}."
    )
    return counts if found.conflict else f"{counts} No two of them need different actions."


def conflict_lines(found: Aliasing | None) -> Iterator[str]:
    """A heading, and then the two states."""
    if found and found.conflict and found.observation is not None:
        yield f"These two look like {state_text(found.observation)}, but need different actions:"
        for each in found.conflict:
            yield f"{state_text(each.state)} needs {' or '.join(map(str, each.best))}"


def guarantee_text(guarantee: Guarantee) -> str:
    if not guarantee.is_possible:
        return "Success cannot be guaranteed: some outcomes keep every policy from the goal."
    proof = "no policy guarantees less" if guarantee.is_least else "less may be possible"
    return f"Success can be guaranteed, at a cost of at most {cost_text(guarantee.cost)}; {proof}."


def settings_text(settings: Settings) -> str:
    if settings.agent == Minimax.name:
        return "no settings"
    if is_informed(settings.agent):
        particles = f", at most {counted(settings.particles, 'particle')}" * bool(settings.hide)
        return f"dead-end penalty {settings.dead_end_penalty or 0:g}{particles}"
    alpha = "visits^-0.7" if settings.alpha is None else f"{settings.alpha:g}"
    penalty = settings.dead_end_penalty
    return (
        f"reward {settings.reward}, alpha {alpha}, gamma {settings.gamma:g}"
        + ("" if settings.agent == Reinforce.name else f", epsilon {settings.epsilon:g}")
        + (f", dead-end penalty {penalty:g}" if penalty else "")
    )
