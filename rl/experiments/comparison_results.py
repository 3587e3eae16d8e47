"""Every method's result on one task."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from planner import __version__
from planner.markup import Shown, listing
from planner.mdp.solutions import ExactSolution, PolicySolution
from planner.search.solution import Solution
from planner.wording import counted
from rl.experiments.curves import Yardstick
from rl.experiments.results import Run
from rl.experiments.summary import Summary
from rl.pomdp.aliasing import Aliasing
from rl.presentation import findings, tables

if TYPE_CHECKING:
    pass


@dataclass(frozen=True)
class AgentRuns:
    """One agent's run for each seed, and its figures over them."""

    name: str
    given: str  # what the agent knows without learning it
    runs: tuple[Run, ...]
    summary: Summary
    is_mixed: bool = False  # its policy is random, so it need only come near the optimum

    def __repr__(self) -> str:
        return f"<{self.name}: {counted(len(self.runs), 'run')}>"


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    """Every method's result on one task."""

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
    def is_uncertain(self) -> bool:
        """Whether agents are judged by means, and need only come near the optimum."""
        return self.has_chance or bool(self.hide)

    @property
    def optimum(self) -> int | float | None:
        """The best policy's cost, if any method has proved it."""
        if self.exact:
            return self.exact.cost
        runs = (run for agent in self.agents for run in agent.runs)
        results: list[Solution | Run] = [self.planner, *runs]
        return next((result.cost for result in results if result.optimal), None)

    @property
    def is_unsolvable(self) -> bool:
        return self.planner.status == "unsolvable" or bool(self.exact and self.exact.plan is None)

    def gist(self) -> str:
        return " ".join(findings.findings(self))

    def html_parts(self) -> Iterator[str]:
        yield tables.results(self).html() + tables.learning(self).html()
        yield listing("ul", findings.notes(self))

    def as_json(self, parse_seconds: float = 0.0) -> dict[str, object]:
        return {
            **vars(self),
            "planner": self.planner.as_json(parse_seconds),
            "lrtdp": self.lrtdp and self.lrtdp.as_json(parse_seconds),
            "exact": self.exact and self.exact.as_json(),
            "aliasing": self.aliasing and self.aliasing.as_json(),
            "model": {name: found.as_json(parse_seconds) for name, found in self.model.items()},
            "optimum": self.optimum,
            "yardstick": self.yardstick and vars(self.yardstick),
            "agents": [
                {
                    **vars(agent),
                    "runs": [run.as_json() for run in agent.runs],
                    "summary": agent.summary.as_json(),
                }
                for agent in self.agents
            ],
        }
