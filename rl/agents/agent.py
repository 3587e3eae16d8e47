"""The one interface between an experiment and an agent."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from planner.mdp.bridge import MDP
from planner.mdp.policies.policy import Policy
from planner.mdp.policies.rows import PolicyRow
from rl.agents.prepared_task import PreparedTask
from rl.agents.q_table import QTable, Update
from rl.settings import Settings
from rl.simulation.hidden_world import HiddenWorld
from rl.simulation.simulator import Simulator


class Plan(NamedTuple):
    """A deterministic policy in a deterministic task."""

    operators: list[int] | None  # None if it does not reach the goal


class Deterministic(NamedTuple):
    policy: Policy
    work_limit: float = math.inf  # for one that goes on planning while it is followed


class Stochastic(NamedTuple):
    policy: Policy


class Uniform(NamedTuple):
    """It takes all actions alike, whatever the seed and the training."""

    policy: Policy


type AgentPolicy = Plan | Deterministic | Stochastic | Uniform
type Model = MDP | HiddenWorld  # in which a policy is to be followed


class Progress(NamedTuple):
    """Training so far. The last three are of the episodes that have ended."""

    simulator: Simulator
    steps: int
    ended: int
    failed: int
    cost: float  # in cost units


type Pause = Callable[[Progress], int]  # returns the steps at which to pause next


@dataclass(frozen=True)
class Guarantee:
    """Whether a policy reaches the goal whatever the outcomes are."""

    is_possible: bool
    cost: int | float | None  # in the worst case
    is_least: bool  # it is proved that no policy has a better worst case
    nodes: int  # that alpha-beta visited


@dataclass(frozen=True, kw_only=True)
class Account:
    """An agent's own report of its work. These become fields of its `Run`."""

    seconds: float
    states: int
    steps: int = 0
    episodes: int = 0
    update_count: int = 0
    start_value: float = 0.0
    free_step_charge: float = 0.0
    updates: list[Update] = field(default_factory=list)
    q_table: QTable | None = None
    used_particles: bool = False
    guarantee: Guarantee | None = None


@dataclass
class Agent:
    """An experiment calls `prepare` and `train`, and then asks for the policy and the account."""

    task: PreparedTask
    settings: Settings
    given_text: str

    def prepare(self) -> None:
        """Fills in the defaults of `settings`, and sets up for training."""
        raise NotImplementedError

    def train(self, pause: Pause | None) -> str:
        """Returns why it has stopped. If it takes steps, it first calls `pause` at step 0."""
        raise NotImplementedError

    def policy(self, model: Model) -> AgentPolicy | None:
        """What it would do now. None if a limit has left it without a policy."""
        raise NotImplementedError

    def policy_without_exploring(self, model: Model) -> AgentPolicy | None:
        """Only if `policy` includes exploration."""
        return None

    def policy_rows(self, model: Model) -> list[PolicyRow] | None:
        """The start of its policy, where a plan would not tell it."""
        raise NotImplementedError

    def plan_of(self, operators: list[int]) -> list[int]:
        """An episode of its policy, without the actions that did nothing."""
        return operators

    def has_proved_optimal(self, operators: list[int]) -> bool:
        return False

    def depends_on_seed(self) -> bool:
        return True

    def account(self) -> Account:
        raise NotImplementedError
