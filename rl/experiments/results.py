"""The result of one agent with one seed."""

from dataclasses import KW_ONLY, dataclass, field

import planner
from planner.mdp.policies.evaluation import Evaluation
from planner.mdp.policies.rollouts import Rollouts
from planner.mdp.solutions import PolicyResult
from planner.results import NOT_IN_JSON
from rl.agents import is_informed
from rl.agents.agent import Guarantee
from rl.agents.q_table import QTable, Update
from rl.pomdp.aliasing import Aliasing
from rl.settings import Settings
lazy from rl.experiments.curves import Curve


@dataclass(frozen=True)
class Prospects:
    success_rate: float | None  # None if too many rollouts were cut off to tell
    cost: int | float | None  # the mean, given success
    rollouts: Rollouts | None = None

    @classmethod
    def of(cls, found: Evaluation) -> Prospects:
        return cls(found.success_rate if found.is_conclusive else None, found.cost, found.rollouts)


@dataclass(repr=False)
class TrainingFigures:
    """How a run was set up, and the work that it did."""

    settings: Settings
    ended_because: str
    _: KW_ONLY
    given: str = ""  # what the agent knew without learning it
    steps: int = 0
    episodes: int = 0
    states: int = 0
    seconds: float = 0.0
    update_count: int = 0
    start_value: float = 0.0  # max Q(start)
    free_step_charge: float = 0.0
    curve: Curve | None = None  # in a comparison
    updates: list[Update] = field(default_factory=list, metadata=NOT_IN_JSON)
    q_table: QTable | None = field(default=None, compare=False, metadata=NOT_IN_JSON)


@dataclass(repr=False, kw_only=True)
class PomdpFigures:
    """What a run reports only if facts are hidden."""

    without_exploring: Prospects | None = None  # of a Q-table's greedy policy
    aliasing: Aliasing | None = None  # from `learn`
    aliasing_limit: str | None = None  # the limit that stopped the count of aliased states
    used_particles: bool = False  # the Bayes filter had to sample a belief


@dataclass(repr=False, kw_only=True)
class Run(PomdpFigures, PolicyResult, TrainingFigures):
    """The policy that an agent learnt. `explanation` says why the task has no plan, if proved."""

    json_properties = ("agent", "seed", "version")

    success_rate: float | None = 0.0  # None if too many rollouts were cut off to tell
    guarantee: Guarantee | None = None  # from minimax

    @property
    def chance(self) -> float | None:
        return self.success_rate if self.evaluation else None

    @property
    def version(self) -> str:
        return planner.__version__

    @property
    def agent(self) -> str:
        return self.settings.agent

    @property
    def seed(self) -> int:
        return self.settings.seed

    @property
    def is_informed(self) -> bool:
        """It was given the rules. A user's learner may only have the name of such an agent."""
        return not self.steps and is_informed(self.agent)

    @property
    def least_success_rate(self) -> float:
        """`success_rate`, counting a rollout that was cut off as a failure."""
        return self.rollouts.chance if self.rollouts else self.success_rate or 0.0

    @property
    def work(self) -> tuple[int, str]:
        """A count and its unit. An agent that is given the rules takes no steps."""
        if self.guarantee and self.guarantee.nodes:
            return self.guarantee.nodes, "node"
        return (self.states, "state") if self.is_informed else (self.steps, "step")
