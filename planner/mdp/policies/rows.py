"""A policy as people read it: what it does in each state."""

from dataclasses import dataclass, field

from planner.language.model import Step
from planner.mdp.policies.policy import Policy
from planner.results import NOT_IN_JSON_IF_NONE

SHOWN_STATES = 30  # of a policy in a comparison, or from an agent


@dataclass(frozen=True)
class PolicyRow:
    state: tuple[str, ...]  # the true facts, without those that never change
    step: Step
    # The probability of the step, in a stochastic policy.
    chance: float | None = field(default=None, metadata=NOT_IN_JSON_IF_NONE)


def policy_rows(policy: Policy, limit: int) -> tuple[list[PolicyRow], bool]:
    """The steps in the first `limit` states, breadth first, and whether it reaches no others."""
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
