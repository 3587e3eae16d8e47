"""Runs many tasks, agents and seeds, and resumes where an earlier call stopped."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext, suppress
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Any

from planner.errors import PlanError, SettingError
from planner.language.files import read_source
from planner.language.loading import read_task
from planner.mdp.settings import state_limit_for
from planner.runtime.budget import Budget
from planner.runtime.saving import save_drawn
from planner.runtime.sizes import SIZE_LIMITS
from planner.source import Source, printable
from rl.agents import AGENTS, AgentKind
from rl.experiments.comparison import chosen_agents
from rl.experiments.sweep_results import Sweep
from rl.presentation.sweeps import sweep_report
from rl.settings import DEFAULT_SEEDS, Settings, model_methods
from rl.simulation.hiding import hidden_predicates
from rl.sweeps.clusters import workers_of
from rl.sweeps.executors import local_workers
from rl.sweeps.fingerprints import class_digest, text_digest
from rl.sweeps.jobs import Job, Setup
from rl.sweeps.journal import Journal, Key, locked
from rl.sweeps.manifest import BUILT_IN, Manifest, shared_settings
lazy from rl.models.model import ModelOrFile, load_model

type FilePath = str | os.PathLike[str]


def sweep(
    domain: FilePath,
    problems: Sequence[FilePath],
    out: FilePath,
    *,
    agents: Sequence[str | AgentKind] | None = None,
    seeds: int = DEFAULT_SEEDS,
    model: ModelOrFile | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    state_limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    size_limits: Mapping[str, int] = frozendict(),
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    on_warnings: Callable[[Sequence[str]], None] = lambda warnings: None,
    **settings: Any,
) -> Sweep:
    """Compares on each problem, in `jobs` local processes or else on the `executor`.

    The limits are for each run. Without them, results do not depend on where runs go.
    `size_limits` has further arguments for each run's `Budget`, such as `ground_limit`.
    `on_warnings` gets each task's warnings, before any run.
    """
    kinds, first = chosen_agents(agents, seeds, settings), Settings(**settings)
    _check_path("the domain", domain)
    _check_path("the folder", out)
    _check_workers(jobs, executor)
    state_limit = None if state_limit is None else state_limit_for(False, state_limit)
    _check_size_limits(size_limits)
    checked = Budget(time_limit, memory_limit)
    limits: dict[str, Any] = {"state_limit": state_limit}
    limits |= {"time_limit": checked.time_limit, "memory_limit": checked.memory_limit}
    budget = Budget(None, None, None, **size_limits)  # for reading the tasks here
    model = None if model is None else load_model(model)
    rules = read_source(domain, budget)
    wanted: dict[Key, Job] = {}
    digests = {}
    paths = dict(named_problems(problems))
    for name, problem in paths.items():
        sources = [rules, read_source(problem, budget)]
        task = read_task(sources, budget)
        on_warnings(task.warnings)
        hidden_predicates(task, first.hide)  # only checks them
        methods = ["replanner", "lrtdp"] if task.has_chance else ["planner"]
        texts = tuple((source.name, source.text) for source in sources)
        setup = Setup(name, texts, first, **limits, size_limits=frozendict(size_limits))
        digests[name] = text_digest(*(source.text for source in sources))
        for method in (*methods, "exact"):
            wanted[name, method, None] = Job(setup, method)
        if model is not None:
            model.check(task)
            for method in model_methods(task.has_chance):
                wanted[name, method, None] = Job(setup, method, model=model)
        for agent, kind in kinds.items():
            for seed in range(first.seed, first.seed + seeds):
                wanted[name, agent, seed] = Job(setup, agent, seed, kind)
    agent_digests = {
        name: BUILT_IN if kind is AGENTS.get(name) else class_digest(kind)
        for name, kind in kinds.items()
    }
    shared, model_digest = shared_settings(first) | limits, model.digest() if model else None
    call = Manifest(shared, digests, text_digest(rules.text), agent_digests, model_digest)
    with locked(Path(out)):
        journal = Journal(Path(out), call, partial(_tasks_beside, rules, paths.values(), budget))
        left = [job for key, job in wanted.items() if key not in journal.rows]
        on_progress(len(wanted) - len(left), len(wanted))
        place = nullcontext(workers_of(executor)) if executor else local_workers(jobs, len(left))
        with place as workers:
            for done, row in enumerate(workers.rows(left), len(wanted) - len(left) + 1):
                journal.add(row)
                on_progress(done, len(wanted))
        journal.rewrite(wanted)
        every = list(journal.rows.values())
        draw = partial(sweep_report, Path(domain).name, every, call.settings)
        save_drawn(journal.report, draw, f"The runs are in {journal.table}.")
    rows = [journal.rows[key] for key in wanted]
    versions = sorted({row.version for row in every})
    return Sweep(rows, len(left), journal.table, journal.report, versions)


def _check_workers(jobs: object, executor: object) -> None:
    if jobs is not None and not (isinstance(jobs, Integral) and int(jobs) >= 1):
        raise SettingError(f"jobs must be a whole number above 0, not {jobs!r}")
    if not isinstance(executor, Executor | None):
        raise SettingError(
            "the executor must be a `concurrent.futures.Executor`, such as Dask's "
            f"`client.get_executor()`, not a {type(executor).__name__}"
        )


def _check_size_limits(size_limits: object) -> None:
    names = [limit.argument for limit in SIZE_LIMITS]
    if not isinstance(size_limits, Mapping) or size_limits.keys() - names:
        raise SettingError(f"size_limits must be a dictionary with some of {', '.join(names)}")


def _check_path(name: str, path: object) -> None:
    if not isinstance(path, str | os.PathLike):
        raise SettingError(f"{name} must be a path, not a {type(path).__name__}")


def named_problems(problems: Sequence[FilePath]) -> Iterator[tuple[str, Path]]:
    """Names each problem after its file, or after its whole path if two files share a name."""
    is_list = isinstance(problems, Iterable) and not isinstance(problems, str)
    if not (problems := list(problems) if is_list else []):
        raise SettingError("give the problems as a list of one file or more")
    for problem in problems:
        _check_path("each problem", problem)
    paths = list(dict.fromkeys(map(Path, problems)))
    stems = Counter(printable(path.stem) for path in paths)
    for path in paths:
        yield printable(path.stem if stems[printable(path.stem)] == 1 else str(path)), path


def _tasks_beside(
    rules: Source, problems: Iterable[Path], budget: Budget, names: Iterable[str]
) -> dict[str, str]:
    """The digests of the named tasks, for those whose file is in the folder of some problem."""
    digests = {}
    for folder, ending in {(path.parent, path.suffix) for path in problems}:
        for name in names:
            with suppress(PlanError):
                problem = read_source(folder / (name + ending), budget)
                digests[name] = text_digest(rules.text, problem.text)
    return digests
