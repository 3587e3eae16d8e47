"""One method and seed on one task, as a worker runs it."""

import threading
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple

import planner
from planner.language.loading import read_task
from planner.runtime.budget import STOPS, Budget, stop_reason
from planner.search.solution import Solution
from planner.source import Source
from rl.agents import AgentKind, given_to
from rl.agents.prepared_task import prepare_task
from rl.experiments.baselines import given_to_planner, plan_policy, solve_baselines
from rl.experiments.experiment import design_experiment
from rl.experiments.sweep_results import Row
from rl.presentation.runs import guarantee_text
from rl.settings import Settings
lazy from rl.models.model import Model
lazy from rl.models.using import model_results


@dataclass(frozen=True)
class Setup:
    """It has the task's text, since a cluster's workers need not see the same files."""

    name: str
    texts: tuple[tuple[str, str], ...]  # each file's name and text
    settings: Settings
    state_limit: int | None
    time_limit: float | None
    memory_limit: float | None
    size_limits: Mapping[str, int] = frozendict()


class Job(NamedTuple):
    setup: Setup
    method: str
    seed: int | None = None  # only an agent has a seed and a kind
    kind: AgentKind | None = None
    model: Model | None = None  # for a method that uses one


_worker = threading.local()  # keeps the last task's experiment, which its next jobs will need


def run_job(job: Job) -> Row:
    setup = job.setup
    given = job.model.given if job.model else "model"
    given = given_to(job.kind, bool(setup.settings.hide)) if job.kind else given
    blank = Row(setup.name, job.method, job.seed, given=given, version=planner.__version__)
    try:
        if getattr(_worker, "setup", None) != setup:
            _worker.setup = _worker.jobs = None
            _worker.jobs, _worker.setup = _TaskJobs(setup), setup
        row: Row = _worker.jobs.run(job, blank)
    except STOPS as stop:
        row = blank._replace(note=stop_reason(stop))
    sees_more = setup.settings.hide and not job.kind
    return row._replace(given=f"{row.given}, all facts") if sees_more else row


class _TaskJobs:
    """Each stage of the preparation, like each run, has the whole time limit."""

    def __init__(self, setup: Setup) -> None:
        budget = Budget(setup.time_limit, setup.memory_limit, None, **setup.size_limits)
        self._budget = budget
        task = read_task([Source(*text) for text in setup.texts], budget)
        self._task = prepare_task(task, setup.settings.hide, setup.state_limit, budget)
        self._baselines = solve_baselines(self._task, setup.settings, self._stage)
        with self._stage(1):
            self._experiment = design_experiment(self._task, self._baselines, setup.settings)

    def _stage(self, share: float) -> AbstractContextManager[None]:
        self._budget.restart_clock()
        return self._budget.stage()

    def run(self, job: Job, row: Row) -> Row:
        row = self._measured(job, row)
        yardstick, cause = self._baselines.yardstick, self._baselines.cause
        is_approximate = self._task.has_chance
        if job.kind:
            is_approximate = self._task.is_uncertain or job.kind.has_mixed_policy
        is_met = yardstick.is_met_by(row.success_rate, row.cost, is_approximate)
        if row.status == "unsolvable" and cause:
            row = row._replace(note=" ".join(cause.split()))
        return row._replace(is_optimal=None if yardstick.cost is None else int(is_met))

    def _measured(self, job: Job, row: Row) -> Row:
        task, baselines, exact = self._task, self._baselines, self._baselines.exact
        self._budget.restart_clock()
        row = row._replace(
            optimum=baselines.yardstick.cost,
            states=exact.states if exact else None,
            operators=len(task.packed.task.steps),
        )
        if job.kind and job.seed is not None:
            return self._learnt(job.kind, job.seed, row)
        if job.model:
            found = model_results(task.packed.task.lifted, job.model, [job.method], self._budget)
            return _planned(found[job.method], row)._replace(given=row.given)
        if job.method == "lrtdp":
            return _planned(plan_policy(task, "lrtdp", self._experiment.settings), row)
        if job.method != "exact":
            return _planned(baselines.planned, row)
        if exact is None:
            return row._replace(note=baselines.exact_limit or "")
        return row._replace(
            status=exact.status,
            success_rate=exact.success_rate,
            cost=exact.cost,
            work=exact.backups,
            seconds=exact.seconds,
            evaluation="exact",
        )

    def _learnt(self, kind: AgentKind, seed: int, row: Row) -> Row:
        run = self._experiment.run(kind, seed)
        if (curve := run.curve) and curve.steps:
            row = row._replace(
                steps_to_optimal=curve.steps_to_optimal,
                regret=curve.regret[-1] if curve.regret else None,
                training_return=curve.mean_training_return,
                greedy_return=curve.greedy_return[-1],
            )
        return row._replace(
            status=run.status,
            success_rate=run.success_rate,
            cost=run.cost,
            work=run.work[0],
            dead_end_penalty=run.settings.dead_end_penalty,
            seconds=run.seconds,
            evaluation=run.evaluation or "",
            note=guarantee_text(run.guarantee) if run.guarantee else run.ended_because,
        )


def _planned(found: Solution, row: Row) -> Row:
    return row._replace(
        status=found.status,
        success_rate=found.chance,
        cost=found.cost,
        work=found.expanded,
        seconds=found.seconds["search"],
        evaluation=getattr(found, "evaluation", None) or "exact",
        given=given_to_planner(found),
        note=found.explanation or "",
    )
