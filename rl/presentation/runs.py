"""Describes one agent's run."""

import re
from collections.abc import Iterator, Sequence

from planner.mdp.policies.rows import SHOWN_STATES
from planner.presentation.blocks import Aside, Block, Headline, Listing, Paragraph, Steps
from planner.presentation.solutions import choices, describe_way, result_text
from planner.wording import (
    cost_text,
    counted,
    duration,
    no_plan_text,
    plan_summary,
    sentence,
    state_text,
)
from rl.agents import default_agents, has_mixed_policy
from rl.agents.agent import Guarantee
from rl.agents.minimax import Minimax
from rl.experiments.results import Prospects, Run
from rl.pomdp.aliasing import Aliasing
from rl.presentation.q_tables import number

NO_DOUBT = (
    "The hidden facts are never in doubt: a belief starts from the task's start, hidden facts "
    "included. For an uncertain start, write a first step with chance."
)


def describe_run(run: Run) -> Iterator[Block]:
    if run.explanation:
        yield Headline(no_plan_text("unsolvable", run.explanation))
    else:
        if run.guarantee:
            yield Paragraph(guarantee_text(run.guarantee))
        yield from _describe_policy(run)
        if greedy := run.without_exploring:
            yield Paragraph(f"That includes exploration. {_greedy_policy_text(greedy)}")
    if run.settings.hide and (run.aliasing or run.aliasing_limit):
        yield Paragraph(aliasing_text(run.settings.hide, run.aliasing, run.aliasing_limit))
    yield from describe_conflict(run.aliasing)
    if run.is_informed and run.aliasing and not run.aliasing.is_ever_in_doubt:
        yield Paragraph(NO_DOUBT)
    yield from (Paragraph(line, is_note=True) for line in _training_lines(run))


def _describe_policy(run: Run) -> Iterator[Block]:
    is_planned = run.is_informed
    is_only_greedy = not (is_planned or run.settings.hide or has_mixed_policy(run.agent))
    never_arrives = run.cost is None and not run.rollouts
    if run.evaluation is None:
        yield Headline("Stopped without a result.")
    elif never_arrives and is_only_greedy:
        yield Headline("the greedy policy does not reach the goal.", "No plan learnt")
    elif run.plan is not None and run.policy is None:
        label = "Plan" if is_planned else "Learnt plan"
        yield Headline(plan_summary(len(run.plan), run.cost, run.optimal), label)
        yield Steps(run.plan)
    else:
        if never_arrives:
            yield Headline("Its policy does not reach the goal.")
        else:
            found = result_text(run.success_rate, run.cost, rollouts=run.rollouts)
            yield Headline(found, "Policy" if is_planned else "Learnt policy")
        yield (shown := choices(run.policy or []))
        if len(shown.rows) == SHOWN_STATES:
            more = "It reaches more states" if is_planned else "--q-table has the other states"
            yield Aside(f"  {more}.")
        yield from describe_way(run.plan, run.rollouts)


def _greedy_policy_text(greedy: Prospects) -> str:
    if greedy.cost is None and not greedy.rollouts:
        return "The greedy policy never reaches the goal."
    found = result_text(greedy.success_rate, greedy.cost, rollouts=greedy.rollouts)
    return f"The greedy policy: {found}"


def _training_lines(run: Run) -> Iterator[str]:
    if run.free_step_charge:
        yield f"Values include a charge of {number(run.free_step_charge)} for a free step."
    yield f"Agent: {run.agent}, seed {run.seed}, {settings_text(run)}"
    if run.given and (run.settings.hide or run.agent not in default_agents(hides_facts=False)):
        yield f"Given: {given_text(run.given)}"
    if run.is_informed:
        nodes = f"{counted(run.guarantee.nodes, 'node')} of alpha-beta, " if run.guarantee else ""
        sampled = "; some beliefs were sampled" * run.used_particles
        yield f"Work: {nodes}{counted(run.states, 'state')}, {duration(run.seconds)}{sampled}"
    else:
        seen = counted(run.states, "observation" if run.settings.hide else "state")
        steps = f"{counted(run.steps, 'step')} in {counted(run.episodes, 'episode')}"
        yield f"Work: {steps}, {seen} seen, {duration(run.seconds)}"
        yield f"Value of the start: {number(run.start_value)}"
    yield sentence(f"Stopped because {run.ended_because}")


def given_text(given: str) -> str:
    """JSON says "model" for the task's rules, which a reader could take for a learnt model."""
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


def describe_conflict(found: Aliasing | None) -> Iterator[Block]:
    """Two states that give the same observation, but have no optimal action in common."""
    if found and found.conflict and found.observation is not None:
        seen = state_text(found.observation)
        yield Paragraph(f"These two look like {seen}, but need different actions:")
        needs = ((state_text(each.state), map(str, each.best)) for each in found.conflict)
        yield Listing([f"{state} needs {' or '.join(best)}" for state, best in needs])


def guarantee_text(guarantee: Guarantee) -> str:
    if not guarantee.is_possible:
        return "Success cannot be guaranteed: some outcomes keep every policy from the goal."
    proof = "no policy guarantees less" if guarantee.is_least else "less may be possible"
    return f"Success can be guaranteed, at a cost of at most {cost_text(guarantee.cost)}; {proof}."


def settings_text(run: Run) -> str:
    settings, penalty = run.settings, run.settings.dead_end_penalty
    if run.is_informed and run.agent == Minimax.name:
        return "no settings"
    if run.is_informed:
        particles = f", at most {counted(settings.particles, 'particle')}" * bool(settings.hide)
        return f"dead-end penalty {penalty or 0:g}{particles}"
    alpha = "visits^-0.7" if settings.alpha is None else f"{settings.alpha:g}"
    return (
        f"reward {settings.reward}, alpha {alpha}, gamma {settings.gamma:g}"
        + ("" if has_mixed_policy(run.agent) else f", epsilon {settings.epsilon:g}")
        + (f", dead-end penalty {penalty:g}" if penalty else "")
    )
