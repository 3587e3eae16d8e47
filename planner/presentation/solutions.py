"""Describes plans and policies."""

from collections.abc import Iterator, Sequence

from planner.language.model import Step
from planner.presentation.blocks import Aside, Block, Choices, Headline, Paragraph, Steps
from planner.search.solution import Solution
from planner.wording import (
    approximately,
    cost_text,
    counted,
    duration,
    no_plan_text,
    plan_summary,
    proof_text,
    sentence,
    state_text,
)
lazy from planner.authoring.replaying.tracing import Change
lazy from planner.mdp.policies.rollouts import Rollouts, arrivals_text, chance_text
lazy from planner.mdp.policies.rows import PolicyRow
lazy from planner.mdp.solutions import ExactSolution, PolicySolution

NO_CHANGE = "nothing changes"


def describe_solution(solution: Solution, trace: Sequence[Change] | None = None) -> Iterator[Block]:
    if solution.plan is None:
        yield Headline(no_plan_text(solution.status, solution.explanation))
    else:
        yield Headline(plan_summary(len(solution.plan), solution.cost, solution.optimal), "Plan")
        yield steps_block(solution.plan, trace)
        if solution.explanation:
            yield Paragraph(sentence(f"No cheaper plan was found before {solution.explanation}"))
    yield from _describe_search(solution)


def describe_policy_solution(
    solution: PolicySolution, trace: Sequence[Change] | None = None
) -> Iterator[Block]:
    if solution.cost is None:
        yield Headline(no_plan_text(solution.status, solution.explanation))
    else:
        found = result_text(solution.success_rate, solution.cost, rollouts=solution.rollouts)
        yield Headline(f"{found}, {proof_text(solution.optimal, 'best')}", "Policy")
        yield choices(solution.policy or [])
        if not solution.policy_is_whole:
            yield Aside("  It reaches more states: raise --policy-limit.")
        yield from describe_way(solution.plan, solution.rollouts, trace)
        for method, reason in solution.given_up.items():
            yield Paragraph(sentence(f"The method {method} gave up: {reason}"))
        if solution.explanation:
            yield Paragraph(sentence(f"It may be poor, since {solution.explanation}"))
    yield from _describe_search(solution)


def describe_exact_solution(solution: ExactSolution) -> Iterator[Block]:
    plan = None if solution.policy else solution.plan
    found = result_text(solution.success_rate, solution.cost, plan)
    yield Headline(f"The best policy over {counted(solution.states, 'state')}: {found}.")
    if solution.policy:
        yield choices(solution.policy)
    elif plan is not None:
        yield Steps(plan)


def _describe_search(solution: Solution) -> Iterator[Block]:
    if solution.lower_bound and solution.status != "unsolvable" and not solution.optimal:
        yield Paragraph(f"No plan costs less than {cost_text(solution.lower_bound)}.")
    if solution.expanded_by:
        searches = "; ".join(
            f"{search}, {counted(count, 'state')} expanded"
            for search, count in solution.expanded_by.items()
        )
        yield Aside(f"Search: {searches}, {duration(sum(solution.seconds.values()))} in all")


def describe_way(
    plan: Sequence[Step] | None, rollouts: Rollouts | None, trace: Sequence[Change] | None = None
) -> Iterator[Block]:
    """One episode in which a policy reaches the goal."""
    if plan is not None:
        way = "The shortest rollout that arrived" if rollouts else "Its likeliest way to the goal"
        yield Paragraph(f"{way}:")
        yield steps_block(plan, trace)


def steps_block(plan: Sequence[Step], trace: Sequence[Change] | None = None) -> Steps:
    return Steps(plan, [list(change_lines(change)) for change in trace or ()])


def change_lines(change: Change) -> Iterator[str]:
    if change.probability < 1:
        yield f"with chance {approximately(change.probability)}:"
    for sign, facts in (("+", change.added), ("-", change.deleted)):
        if facts:
            yield f"{sign} {' '.join(facts)}"
    if not change.added and not change.deleted:
        yield NO_CHANGE


def choices(policy: Sequence[PolicyRow]) -> Choices:
    """Facts that hold in all the states are named once, in the note."""
    steps: dict[tuple[str, ...], list[str]] = {}
    for row in policy:
        chance = f" ({_probability_text(row.chance)})" if row.chance else ""
        steps.setdefault(row.state, []).append(f"{row.step}{chance}")
    shared = set.intersection(*map(set, steps)) if len(steps) > 1 else set()
    rows = [
        (state_text(tuple(fact for fact in state if fact not in shared)), ", ".join(own))
        for state, own in steps.items()
    ]
    note = f"All these states also have {' '.join(sorted(shared))}." if shared else ""
    return Choices(rows, note)


def _probability_text(chance: float) -> str:
    """It is never rounded to 0 or 1."""
    return "> 0.999" if 0.999 < chance < 1 else "< 0.001" if chance < 0.001 else f"{chance:.3f}"


def result_text(
    chance: float | None,
    cost: float | None,
    plan: tuple[Step, ...] | None = None,
    rollouts: Rollouts | None = None,
) -> str:
    """How well a policy does. Give `plan` only if the policy always follows it."""
    if cost is not None and plan is not None:
        return plan_summary(len(plan), cost)
    if cost is None and not rollouts:
        return "it does not reach the goal"
    likelihood, hedge, source = approximately(chance or 0, 6), "", ""
    if rollouts:
        likelihood, source = chance_text(rollouts), f" ({arrivals_text(rollouts)})"
        hedge = "about " if rollouts.is_conclusive else "at least "
    mean = "" if cost is None else f", mean cost {hedge}{approximately(cost, 6)} when it succeeds"
    return f"chance of success {likelihood}{mean}{source}"
