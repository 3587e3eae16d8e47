"""The result of one agent with one seed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import planner
from planner.grounding.ground_task import GroundTask
from planner.language.model import Step, codes
from planner.markup import Shown, element
from planner.mdp.policies.evaluation import Evaluation, Method
from planner.mdp.policies.rollouts import Rollouts
from planner.mdp.policies.rows import PolicyRow, behaviour_html, result_text, rows_json
from planner.runtime.budget import Budget
from planner.wording import counted, no_plan_text, proof_text, sentence
from rl.agents import is_informed
from rl.agents.informed import Guarantee
from rl.agents.q_table import QTable, Update
from rl.pomdp.aliasing import Aliasing
from rl.settings import Settings

if TYPE_CHECKING:
    from rl.experiments.curves import Curve


@dataclass(frozen=True)
class Prospects:
    success_rate: float | None  # None if too many rollouts were cut off to tell
    cost: int | float | None  # the mean, given success
    rollouts: Rollouts | None = None

    @classmethod
    def of(cls, found: Evaluation) -> Prospects:
        return cls(found.success_rate if found.is_conclusive else None, found.cost, found.rollouts)

    def __str__(self) -> str:
        return result_text(self.success_rate or 0, self.cost, None, None, self.rollouts)

    def as_json(self) -> dict[str, object]:
        return {**vars(self), "rollouts": self.rollouts and self.rollouts.as_json()}


@dataclass(repr=False)
class Run(Shown):
    """What an agent learnt: its policy's chance and cost, and a run of it that arrives."""

    settings: Settings
    ended_because: str
    status: Literal["solved", "limit"] = "limit"
    plan: tuple[Step, ...] | None = None
    cost: int | float | None = None  # the mean, given success
    success_rate: float | None = 0.0  # None if too many rollouts were cut off to tell
    evaluation: Method | None = None  # None if a limit came first
    rollouts: Rollouts | None = None  # if the evaluation was not exact
    policy: list[PolicyRow] | None = None  # with chance: in the first states that it reaches
    optimal: bool = False  # the run itself has proved its plan cheapest
    steps: int = 0
    episodes: int = 0
    states: int = 0
    start_value: float = 0.0  # max Q(start)
    free_step_charge: float = 0.0
    seconds: float = 0.0  # of training
    update_count: int = 0
    given: str = ""  # what the agent knew without learning it
    without_exploring: Prospects | None = None  # with hidden facts: of a table's greedy policy
    aliasing: Aliasing | None = None  # with hidden facts, from `learn`
    aliasing_limit: str | None = None  # the limit that kept that from being counted
    used_particles: bool = False  # belief's filter was not always exact
    guarantee: Guarantee | None = None  # from minimax
    explanation: str | None = None  # from `learn`: why the task has no plan, if that is proved
    curve: Curve | None = field(default=None, repr=False)  # in a comparison
    updates: list[Update] = field(default_factory=list, repr=False)
    q_table: QTable | None = field(default=None, repr=False, compare=False)

    @property
    def agent(self) -> str:
        return self.settings.agent

    @property
    def seed(self) -> int:
        return self.settings.seed

    @property
    def least_success_rate(self) -> float:
        """`success_rate`, counting a rollout that was cut off as a failure."""
        return self.rollouts.chance if self.rollouts else self.success_rate or 0.0

    @property
    def work(self) -> tuple[int, str]:
        """A count and its unit. An agent that is given the rules takes no steps."""
        if self.guarantee and self.guarantee.nodes:
            return self.guarantee.nodes, "node"
        return (self.states, "state") if is_informed(self.agent) else (self.steps, "step")

    def take(self, found: Evaluation, task: GroundTask, budget: Budget) -> None:
        if found.operators is not None:
            self.plan = task.checked_plan(found.operators, budget)[0]
        self.cost, self.evaluation, self.rollouts = found.cost, found.method, found.rollouts
        self.success_rate = found.success_rate if found.is_conclusive else None
        self.status = "limit" if found.cost is None else "solved"

    def gist(self) -> str:
        plan = None if self.policy else self.plan
        found = result_text(
            self.least_success_rate, self.cost, plan, self.evaluation, self.rollouts
        )
        if self.cost is not None:
            found += f", {proof_text(self.optimal, 'best')}"
        found = found if self.evaluation else "no result"
        cause = f"\n{no_plan_text('unsolvable', self.explanation)}" * bool(self.explanation)
        return f"{self.agent}, seed {self.seed}, after {counted(*self.work)}: {found}.{cause}"

    def html_parts(self) -> Iterator[str]:
        if self.policy or self.plan:
            yield behaviour_html(self.policy, self.plan, self.cost)
        yield element("p", sentence(f"It stopped because {self.ended_because}"))

    def as_json(self) -> dict[str, object]:
        own = {key: value for key, value in vars(self).items() if key not in ("updates", "q_table")}
        return {
            **{"status": self.status, "agent": self.agent, "seed": self.seed, **own},
            "plan": codes(self.plan),
            "policy": rows_json(self.policy),
            "settings": vars(self.settings),
            "without_exploring": self.without_exploring and self.without_exploring.as_json(),
            "rollouts": self.rollouts and self.rollouts.as_json(),
            "aliasing": self.aliasing and self.aliasing.as_json(),
            "guarantee": self.guarantee and vars(self.guarantee),
            "curve": self.curve and vars(self.curve),
            "version": planner.__version__,
        }
