"""Runs many tasks, agents and seeds, and resumes where an earlier call stopped."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, as_completed
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import planner
from planner.errors import LimitReached, SettingError
from planner.language.files import read_source
from planner.language.loading import read_task
from planner.markup import Shown, short_table
from planner.runtime.budget import Budget
from planner.runtime.saving import save
from planner.source import printable
from planner.wording import counted
from rl.agents import AgentKind
from rl.comparing.comparison import chosen_agents
from rl.hidden.hiding import hidden_predicates
from rl.settings import DEFAULT_SEEDS, Settings, model_methods, state_limit_for
from rl.sweeps.executors import local_executor
from rl.sweeps.jobs import Job, Row, Setup, run_job
from rl.sweeps.journal import Journal, Key

if TYPE_CHECKING:
    from rl.models.model import ModelOrFile

FilePath = str | os.PathLike[str]
_NOT_SHARED = ("agent", "seed", "early_stop", "hide", "particles")  # the last two only if used


@dataclass(frozen=True, repr=False)
class Sweep(Shown):
    """The lines of a sweep's table, and its two files."""

    rows: list[Row]  # by task, method and seed
    new_runs: int  # the others were in the folder already
    table: Path
    report: Path

    def gist(self) -> str:
        earlier = len(self.rows) - self.new_runs
        kept = f", and {earlier:,} from before" * bool(earlier)
        return f"{counted(self.new_runs, 'run')}{kept}.\n{self.table}\n{self.report}"

    def html_parts(self) -> Iterator[str]:
        names = ("task", "method", "seed", "status", "success_rate", "cost", "work")
        values = ([getattr(row, name) for name in names] for row in self.rows)
        yield short_table(names, [["-" if v is None else v for v in row] for row in values])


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
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    **settings: Any,
) -> Sweep:
    """Compares on each problem, in `jobs` local processes or else on the `executor`.

    The limits are for each run. Without them, results do not depend on where runs go.
    """
    kinds, first = chosen_agents(agents, seeds, settings), Settings(**settings)
    Budget(time_limit, memory_limit)  # these two only check their arguments
    state_limit_for(False, state_limit)
    if model is not None:
        from rl.models.model import load_model

        model = load_model(model)
    rules = read_source(domain)
    wanted: dict[Key, Job] = {}
    digests = {}
    for name, problem in named_problems(problems):
        sources = [rules, read_source(problem)]
        task = read_task(sources, Budget())
        hidden_predicates(task, first.hide)  # only checks them
        methods = ["replanner", "lrtdp"] if task.has_chance else ["planner"]
        texts = tuple((source.name, source.text) for source in sources)
        setup = Setup(name, texts, first, state_limit, time_limit, memory_limit)
        digests[name] = hashlib.sha256(json.dumps([s.text for s in sources]).encode()).hexdigest()
        for method in (*methods, "exact"):
            wanted[name, method, None] = Job(setup, method)
        if model is not None:
            model.check(task)
            for method in model_methods(task.has_chance):
                wanted[name, method, None] = Job(setup, method, model=model)
        for agent, kind in kinds.items():
            for seed in range(first.seed, first.seed + seeds):
                wanted[name, agent, seed] = Job(setup, agent, seed, kind)
    shared = {
        "version": planner.__version__,
        **{k: v for k, v in asdict(first).items() if k not in _NOT_SHARED},
        **({"hide": ", ".join(first.hide), "particles": first.particles} if first.hide else {}),
        **{"state_limit": state_limit, "time_limit": time_limit, "memory_limit": memory_limit},
    }
    journal = Journal(Path(out), shared, digests, None if model is None else model.digest())
    left = [job for key, job in wanted.items() if key not in journal.rows]
    on_progress(len(wanted) - len(left), len(wanted))
    with nullcontext(executor) if executor else local_executor(jobs) as chosen:
        for done, row in enumerate(_results(chosen, left), len(wanted) - len(left) + 1):
            journal.add(row)
            on_progress(done, len(wanted))
    journal.rewrite(wanted)

    from rl.sweeps.page import sweep_report  # Matplotlib stays out of the workers

    rows = [journal.rows[key] for key in wanted]
    every = list(journal.rows.values())
    used = sorted({row.seed for row in every if row.seed is not None})
    shown = {**shared, "seeds": ", ".join(map(str, used))}
    save(journal.report, sweep_report(Path(domain).name, every, shown).encode())
    return Sweep(rows, len(left), journal.table, journal.report)


def named_problems(problems: Sequence[FilePath]) -> Iterator[tuple[str, Path]]:
    """By the file's name, or by its path where two share that."""
    if isinstance(problems, str | os.PathLike) or not problems:
        raise SettingError("give the problems as a list of one file or more")
    paths = list(dict.fromkeys(map(Path, problems)))
    stems = Counter(printable(path.stem) for path in paths)
    for path in paths:
        yield printable(path.stem if stems[printable(path.stem)] == 1 else str(path)), path


def _results(executor: Executor, jobs: list[Job]) -> Iterator[Row]:
    futures = [executor.submit(run_job, job) for job in jobs]
    try:
        for future in as_completed(futures):
            yield future.result()
    except BrokenExecutor:
        raise LimitReached(
            "a worker was killed, perhaps for lack of memory. The same command resumes."
        ) from None
