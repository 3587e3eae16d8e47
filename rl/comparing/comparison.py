"""The planner, the exact solution and learning agents, side by side on one ground task."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import TYPE_CHECKING, Any

from planner import __version__
from planner.errors import SettingError
from planner.language.model import Task, check_task
from planner.markup import Shown, listing
from planner.runtime.budget import Budget
from planner.search.solving import Solution
from planner.wording import counted
from rl.agents import AgentKind, agent_kind, agent_name, default_agents, given_to
from rl.comparing import findings, tables
from rl.comparing.curves import Yardstick
from rl.comparing.lab import Lab
from rl.comparing.summary import Summary, summary
from rl.hidden.aliasing import Aliasing
from rl.learning.runs import Run
from rl.settings import DEFAULT_SEEDS, Settings, checked_budget, model_methods
from rl.solvers.exact import ExactSolution
from rl.solvers.planning import PolicySolution

if TYPE_CHECKING:
    from rl.models.model import ModelOrFile

MOST_SEEDS = 1000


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


def chosen_agents(
    agents: Sequence[str | AgentKind] | None, seeds: int, settings: dict[str, Any]
) -> dict[str, AgentKind]:
    if isinstance(agents, Mapping):
        raise SettingError(
            "all agents share one set of settings: name the agents in a list, and give the "
            "settings beside it, as in `agents=['q-learning'], epsilon=0.2`"
        )
    if isinstance(agents, str) or not isinstance(agents, Iterable | None) or "agent" in settings:
        raise SettingError("name the agents in a list, as in `agents=['q-learning']`")
    if not isinstance(seeds, Integral) or isinstance(seeds, bool) or not 1 <= seeds <= MOST_SEEDS:
        raise SettingError(f"there must be from 1 to {MOST_SEEDS:,} seeds, not {seeds!r}")
    hides_facts = bool(Settings.from_keywords(settings).hide)
    wanted = default_agents(hides_facts) if agents is None else agents
    kinds = list(dict.fromkeys(agent_kind(agent, hides_facts) for agent in wanted))
    named = {agent_name(kind): kind for kind in kinds}
    if len(named) < len(kinds) or not kinds:
        raise SettingError("there must be an agent, and each needs a name of its own")
    return named


def compare(
    task: Task,
    *,
    agents: Sequence[str | AgentKind] | None = None,
    seeds: int = DEFAULT_SEEDS,
    model: ModelOrFile | None = None,
    state_limit: int | None = None,
    budget: Budget | None = None,
    **settings: Any,
) -> Comparison:
    """Runs each agent with `seeds` seeds, counting up from the `seed` setting.

    Under a time limit each method may use a share of what is left. Raises `LimitReached` only if
    the task cannot be grounded.
    """
    check_task(task)
    kinds, first = chosen_agents(agents, seeds, settings), Settings(**settings)
    if settings.get("early_stop"):
        raise SettingError("no run of a comparison stops early: `early_stop` is for `learn`")
    seeds, budget = int(seeds), checked_budget(budget)
    if model is not None:
        from rl.models.model import load_model
        from rl.models.using import model_results

        model = load_model(model)
        model.check(task)
    lab = Lab(task, first, state_limit, budget)
    with budget.stage(time_share=1 / 4):
        lrtdp = lab.lrtdp() if task.has_chance else None
    with budget.stage(time_share=1 / 4):
        uses = model_methods(task.has_chance)
        guided = model_results(task, model, uses, budget) if model is not None else {}
    for found in guided.values():
        lab.explain(found)

    results = []
    runs_left = len(kinds) * seeds
    for name, kind in kinds.items():
        runs = []
        for seed in range(first.seed, first.seed + seeds):
            with budget.stage(time_share=1 / runs_left):
                runs.append(lab.run(kind, seed))
            runs_left -= 1
        figures = summary(runs, knows_optimum=lab.yardstick.cost is not None)
        given = given_to(kind, bool(first.hide))
        results.append(AgentRuns(name, given, tuple(runs), figures, kind.has_mixed_policy))
    return Comparison(
        lab.planned,
        lab.exact,
        lab.exact_limit,
        tuple(results),
        lrtdp,
        lab.yardstick,
        lab.checkpoints[-1],
        hide=first.hide,
        aliasing=lab.aliasing,
        model=guided,
        model_given=None if model is None else model.given,
        explanation=lab.cause,
    )
