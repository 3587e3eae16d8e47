"""Every method's result on one task."""

from dataclasses import dataclass, field

from planner import __version__
from planner.mdp.solutions import ExactSolution, PolicySolution
from planner.results import Displayable, Record
from planner.search.solution import Result, Solution
from rl.experiments.curves import Yardstick
from rl.experiments.results import Run
from rl.experiments.summary import Summary
from rl.pomdp.aliasing import Aliasing


@dataclass(frozen=True)
class AgentRuns:
    """One agent's run for each seed, and its figures over them."""

    name: str
    given: str  # what the agent knows without learning it
    runs: tuple[Run, ...] = field(repr=False)
    summary: Summary = field(repr=False)
    is_mixed: bool = False  # its policy is stochastic, so it need only come near the optimum

    @property
    def is_informed(self) -> bool:
        return all(run.is_informed for run in self.runs)


@dataclass(frozen=True, repr=False)
class Comparison(Displayable, Record):
    """Every method's result on one task."""

    json_properties = ("optimum",)

    planner: Solution  # with chance, the replanner's `PolicySolution`
    exact: ExactSolution | None
    exact_limit: str | None  # the limit that stopped the exact solver
    agents: tuple[AgentRuns, ...]
    lrtdp: PolicySolution | None = None  # only with chance
    yardstick: Yardstick | None = None
    steps: int = 0  # the budget of every run
    version: str = __version__
    hide: tuple[str, ...] = ()
    aliasing: Aliasing | None = None  # with hidden facts, if there is an exact solution
    model: dict[str, Solution] = field(default_factory=dict)  # by the way in which it was used
    model_given: str | None = None
    explanation: str | None = None  # why there is no plan, if that is proved

    @property
    def has_chance(self) -> bool:
        return self.lrtdp is not None

    @property
    def planner_name(self) -> str:
        return "replanner" if self.has_chance else "planner"

    @property
    def solutions(self) -> dict[str, Solution]:
        """The planners' and the learnt model's results, by the name of the method."""
        lrtdp = {"lrtdp": self.lrtdp} if self.lrtdp else {}
        return {self.planner_name: self.planner, **lrtdp, **self.model}

    @property
    def is_uncertain(self) -> bool:
        """With chance or hidden facts, costs are means and near the optimum is good enough."""
        return self.has_chance or bool(self.hide)

    @property
    def optimum(self) -> int | float | None:
        """The best policy's cost, if any method has proved it."""
        if self.exact:
            return self.exact.cost
        runs = (run for agent in self.agents for run in agent.runs)
        results: list[Result] = [self.planner, *runs]
        return next((result.cost for result in results if result.optimal), None)

    @property
    def is_unsolvable(self) -> bool:
        return self.planner.status == "unsolvable" or bool(self.exact and self.exact.plan is None)
