"""What the solvers of an MDP found."""

from dataclasses import dataclass, field

from planner.mdp.policies.evaluation import Method
from planner.mdp.policies.rollouts import Rollouts
from planner.mdp.policies.rows import PolicyRow
from planner.results import NOT_IN_JSON
from planner.search.solution import Result, Solution, Status


@dataclass(repr=False, kw_only=True)
class PolicyResult(Result):
    """A result that is a policy.

    `cost` is the mean given success, and `plan` the likeliest episode that reaches the goal.
    `optimal` means that no policy has a higher chance, or the same chance at a lower cost.
    """

    success_rate: float | None = None  # None if it is not known
    evaluation: Method | None = None  # None if a limit came first
    rollouts: Rollouts | None = None  # if the evaluation was not exact
    policy: list[PolicyRow] | None = None  # in the states that it can reach, nearest first

    @property
    def chance(self) -> float | None:
        return self.success_rate


@dataclass(repr=False, kw_only=True)
class PolicySolution(PolicyResult, Solution):
    """What the planner found for a stochastic task."""

    policy_is_whole: bool = False
    given_up: dict[str, str] = field(default_factory=dict)  # other methods, and why


@dataclass(repr=False, kw_only=True)
class ExactSolution(PolicyResult):
    """The optimal policy. `cost` and `plan` are None if the goal cannot be reached."""

    success_rate: float
    states: int
    dead_ends: int  # states from which the goal cannot be reached
    start_value: float | None  # the best return under the reward; None for discounted costs
    backups: int
    seconds: float
    # These follow from its being exact, so JSON leaves them out.
    status: Status = field(init=False, metadata=NOT_IN_JSON)
    optimal: bool = field(init=False, metadata=NOT_IN_JSON)
    evaluation: Method = field(default="exact", metadata=NOT_IN_JSON)
    rollouts: None = field(default=None, metadata=NOT_IN_JSON)
    explanation: None = field(default=None, metadata=NOT_IN_JSON)

    def __post_init__(self) -> None:
        self.optimal = self.cost is not None
        self.status = "solved" if self.optimal else "unsolvable"
