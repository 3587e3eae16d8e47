"""The planner, the exact solution and learning agents, side by side on one ground task."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

from planner.errors import SettingError
from planner.language.model import Task, check_task
from planner.runtime.budget import Budget, checked_budget
from rl.agents import AgentKind, agent_kind, agent_name, default_agents
from rl.agents.prepared_task import prepare_task
from rl.experiments.baselines import plan_policy, solve_baselines
from rl.experiments.comparison_results import AgentRuns, Comparison
from rl.experiments.experiment import Experiment, design_experiment
from rl.experiments.summary import summary
from rl.settings import DEFAULT_SEEDS, Settings, model_methods
lazy from rl.models.model import ModelOrFile, load_model
lazy from rl.models.using import model_results

MAX_SEEDS = 1000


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
    if not isinstance(seeds, Integral) or isinstance(seeds, bool) or not 1 <= seeds <= MAX_SEEDS:
        raise SettingError(f"there must be from 1 to {MAX_SEEDS:,} seeds, not {seeds!r}")
    hides_facts = bool(Settings.from_keywords(settings).hide)
    if settings.get("early_stop"):
        raise SettingError("no compared run stops early: `early_stop` is for `learn`")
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
    seeds, budget = int(seeds), checked_budget(budget)
    if model is not None:
        model = load_model(model)
        model.check(task)

    prepared = prepare_task(task, first.hide, state_limit, budget)

    baselines = solve_baselines(prepared, first, lambda share: budget.stage(time_share=share))
    with budget.stage(time_share=1 / 4):
        lrtdp = plan_policy(prepared, "lrtdp", first) if task.has_chance else None
    with budget.stage(time_share=1 / 4):
        uses = model_methods(task.has_chance)
        guided = model_results(task, model, uses, budget) if model is not None else {}
    for found in filter(None, [lrtdp, *guided.values()]):
        baselines.explain(found)

    with budget.stage(time_share=1 / 4):
        experiment = design_experiment(prepared, baselines, first)
    results = _run_agents(experiment, kinds, range(first.seed, first.seed + seeds))

    return Comparison(
        baselines.planned,
        baselines.exact,
        baselines.exact_limit,
        tuple(results),
        lrtdp,
        baselines.yardstick,
        experiment.checkpoints[-1],
        hide=first.hide,
        aliasing=baselines.aliasing,
        model=guided,
        model_given=None if model is None else model.given,
        explanation=baselines.cause,
    )


def _run_agents(
    experiment: Experiment, kinds: dict[str, AgentKind], seeds: range
) -> list[AgentRuns]:
    """Each run has an equal share of the time that is left."""
    results, runs_left = [], len(kinds) * len(seeds)
    for name, kind in kinds.items():
        runs = []
        for seed in seeds:
            with experiment.task.budget.stage(time_share=1 / runs_left):
                runs.append(experiment.run(kind, seed))
            runs_left -= 1
        figures = summary(runs, knows_optimum=experiment.baselines.yardstick.cost is not None)
        results.append(AgentRuns(name, runs[0].given, tuple(runs), figures, kind.has_mixed_policy))
    return results
