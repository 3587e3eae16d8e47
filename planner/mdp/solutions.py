"""What the solvers of an MDP found."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from planner.language.model import Step, codes
from planner.markup import Shown
from planner.mdp.policies.evaluation import Method
from planner.mdp.policies.rollouts import Rollouts
from planner.mdp.policies.rows import PolicyRow, behaviour_html, result_text, rows_json
from planner.search.solution import Solution
from planner.wording import counted, no_plan_text, proof_text


@dataclass(repr=False)
class PolicySolution(Solution):
    """`cost` is the mean given success, and `plan` the likeliest run that arrives.

    `optimal` means that no policy has a higher chance, or the same chance at a lower cost.
    """

    success_rate: float | None = None  # None if it is not known
    evaluation: Method | None = None
    rollouts: Rollouts | None = None
    policy: list[PolicyRow] | None = None  # in the states that it can reach, nearest first
    policy_is_whole: bool = False
    given_up: dict[str, str] = field(default_factory=dict)  # other methods, and why

    @property
    def chance(self) -> float | None:
        return self.success_rate

    def gist(self) -> str:
        if self.cost is None:
            return no_plan_text(self.status, self.explanation)
        found = result_text(self.success_rate or 0, self.cost, None, self.evaluation, self.rollouts)
        return f"{found}, {proof_text(self.optimal, 'best')}"

    def html_parts(self) -> Iterator[str]:
        if self.policy or self.plan:
            yield behaviour_html(self.policy, self.plan, self.cost)

    def as_json(self, parse_seconds: float = 0.0) -> dict[str, object]:
        return {
            **super().as_json(parse_seconds),
            "policy": rows_json(self.policy),
            "rollouts": self.rollouts and self.rollouts.as_json(),
        }


@dataclass(frozen=True, repr=False)
class ExactSolution(Shown):
    """The best policy. `cost` and `plan` are None if the goal cannot be reached."""

    states: int
    dead_ends: int  # states from which the goal cannot be reached
    success_rate: float
    cost: int | float | None  # the mean, given success
    plan: tuple[Step, ...] | None  # with chance, its likeliest run that arrives
    policy: list[PolicyRow] | None  # with chance: in the first states that it reaches
    start_value: float | None  # the best return under the reward; None for discounted costs
    backups: int
    seconds: float

    def gist(self) -> str:
        found = result_text(self.success_rate, self.cost, None if self.policy else self.plan)
        return f"The best policy over {counted(self.states, 'state')}: {found}."

    def html_parts(self) -> Iterator[str]:
        if self.policy or self.plan:
            yield behaviour_html(self.policy, self.plan, self.cost)

    def as_json(self) -> dict[str, object]:
        return {**vars(self), "plan": codes(self.plan), "policy": rows_json(self.policy)}
