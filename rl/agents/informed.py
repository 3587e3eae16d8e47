"""Agents that are given the rules, and so plan instead of learning."""

from dataclasses import dataclass

from planner.mdp.policies.policy import Policy
from planner.mdp.policies.rows import SHOWN_STATES, PolicyRow, policy_rows
from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask
from rl.settings import Settings
from rl.simulation.observation_model import ObservationModel


@dataclass(frozen=True)
class Guarantee:
    """Whether a policy arrives whatever the outcomes are."""

    is_possible: bool
    cost: int | float | None  # in the worst case
    is_least: bool  # it is proved that no policy has a better worst case
    nodes: int  # that alpha-beta visited


class InformedAgent:
    name = ""
    given = "model"
    needs_full_sight = False
    has_mixed_policy = False

    def __init__(
        self,
        packed: PackedTask,
        observation_model: ObservationModel | None,
        settings: Settings,
        budget: Budget,
    ) -> None:
        self.packed = packed
        self.observation_model = observation_model
        self.settings = settings
        self.budget = budget
        self.states = 0  # that it has looked at
        self.guarantee: Guarantee | None = None

    @property
    def has_sampled(self) -> bool:
        """If not, every seed gives the same policy."""
        return False

    def policy(self, state_limit: int) -> Policy:
        raise NotImplementedError

    def rows(self, policy: Policy) -> list[PolicyRow]:
        return policy_rows(policy, SHOWN_STATES)[0]

    def applied(self, operators: list[int]) -> list[int]:
        """A run of its policy, without the actions that did nothing."""
        return operators
