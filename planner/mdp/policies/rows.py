"""A policy as people read it: what it does in each state."""

from dataclasses import dataclass

from planner.language.model import Step
from planner.markup import element, listing, plan_list
from planner.mdp.policies.policy import Policy
from planner.mdp.policies.rollouts import Rollouts
from planner.wording import approximately, plan_summary, prospects, state_text

SHOWN_STATES = 30  # of a policy in a comparison, or from an agent


@dataclass(frozen=True)
class PolicyRow:
    state: tuple[str, ...]  # the true facts, without those that never change
    step: Step
    chance: float | None = None  # of the step, in a mixed policy

    def as_json(self) -> dict[str, object]:
        mixed = {} if self.chance is None else {"chance": self.chance}
        return {"state": self.state, "step": self.step.code, **mixed}


def rows_json(rows: list[PolicyRow] | None) -> list[dict[str, object]] | None:
    return None if rows is None else [row.as_json() for row in rows]


def policy_rows(policy: Policy, limit: int) -> tuple[list[PolicyRow], bool]:
    """What it does in the first states that it can reach, and whether those are all."""
    mdp = policy.mdp
    rows: list[PolicyRow] = []
    queue, seen = [0], {0}
    for state in mdp.budget.paced(queue):
        if mdp.is_terminal(state) or (action := policy.action(state)) < 0:
            continue
        if len(rows) == limit:
            return rows, False
        rows.append(PolicyRow(mdp.facts(state), mdp.task.steps[mdp.operators[action]]))
        for branch in range(mdp.branch_count(action)):
            if (next_state := mdp.successor(state, action, branch)) not in seen:
                seen.add(next_state)
                queue.append(next_state)
    return rows, True


def choices(rows: list[PolicyRow]) -> tuple[list[tuple[str, str]], str]:
    """Each state's text with its steps, and a sentence on the facts that all the states have."""
    steps: dict[tuple[str, ...], list[str]] = {}
    for row in rows:
        chance = f" ({_share_text(row.chance)})" if row.chance else ""
        steps.setdefault(row.state, []).append(f"{row.step}{chance}")
    shared = set.intersection(*map(set, steps)) if len(steps) > 1 else set()
    lines = [
        (state_text(tuple(fact for fact in state if fact not in shared)), ", ".join(own))
        for state, own in steps.items()
    ]
    return lines, f"All these states also have {' '.join(sorted(shared))}." if shared else ""


def _share_text(chance: float) -> str:
    """Rounding does not make it 0 or 1."""
    return "> 0.999" if 0.999 < chance < 1 else "< 0.001" if chance < 0.001 else f"{chance:.3f}"


def result_text(
    chance: float,
    cost: float | None,
    plan: tuple[Step, ...] | None,
    evaluation: str | None = None,
    rollouts: Rollouts | None = None,
) -> str:
    """`plan` is given where it tells the whole policy."""
    if rollouts and (cost is None or plan is None):
        text = f"chance of success {rollouts.chance_text()}"
        if cost is not None:
            hedge = "about" if rollouts.is_conclusive else "at least"
            text += f", mean cost {hedge} {approximately(cost, 6)} when it succeeds"
        return f"{text} ({rollouts})"
    if cost is None:
        return (
            "no rollout reached the goal"
            if evaluation == "rollouts"
            else "it does not reach the goal"
        )
    return prospects(chance, cost, evaluation) if plan is None else plan_summary(len(plan), cost)


def behaviour_html(
    rows: list[PolicyRow] | None, plan: tuple[Step, ...] | None, cost: float | None
) -> str:
    """A policy if there is one, or else a plan."""
    if rows:
        lines, shared = choices(rows)
        items = sorted(f"{state} → {steps}" for state, steps in lines)
        return listing("ul", items) + element("p", shared, "note")
    if plan:
        return plan_list(plan)
    lack = "No run of it is known to arrive." if cost is None else "It follows no plan."
    return element("p", lack if plan is None else "The goal holds at the start.", "note")
