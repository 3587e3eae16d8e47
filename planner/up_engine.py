"""The planner as an engine of the unified-planning library, which `register` adds it to."""

import sys
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any

from planner.authoring.converting.up_reader import ProblemReader
from planner.errors import InputError, LimitReached, MemoryLimitReached
from planner.language.model import Step, Task
from planner.runtime.budget import STOPS, Budget
from planner.search.solution import Solution
from planner.solving import solve
from planner.wording import cost_text, listed

try:
    from unified_planning import engines
    from unified_planning.engines import (
        LogLevel,
        LogMessage,
        PlanGenerationResult,
        PlanGenerationResultStatus as Status,
    )
    from unified_planning.engines.mixins import AnytimePlannerMixin, OneshotPlannerMixin
    from unified_planning.environment import Environment, get_environment
    from unified_planning.model import Problem, ProblemKind
    from unified_planning.plans import ActionInstance, SequentialPlan
except ModuleNotFoundError as missing:
    missing.add_note('Install the extra: in a clone, `pip install ".[unified-planning]"`.')
    raise

FEATURES = (
    "ACTION_BASED",
    "FLAT_TYPING",
    "HIERARCHICAL_TYPING",
    "NEGATIVE_CONDITIONS",
    "DISJUNCTIVE_CONDITIONS",
    "EQUALITIES",
    "EXISTENTIAL_CONDITIONS",
    "UNIVERSAL_CONDITIONS",
    "CONDITIONAL_EFFECTS",
    "FORALL_EFFECTS",
    "STATIC_FLUENTS_IN_BOOLEAN_ASSIGNMENTS",
    "FLUENTS_IN_BOOLEAN_ASSIGNMENTS",
    "PLAN_LENGTH",
    "ACTIONS_COST",
    "STATIC_FLUENTS_IN_ACTIONS_COST",
    "INT_NUMBERS_IN_ACTIONS_COST",
    "REAL_NUMBERS_IN_ACTIONS_COST",
    "UNDEFINED_INITIAL_NUMERIC",
)
_KIND_VERSION = 3  # of the library's list of features


def register(environment: Environment | None = None) -> None:
    """Adds the engines `plan` and `plan-opt`, by default to the library's global environment."""
    factory = get_environment(environment).factory
    for engine in (PlanEngine, OptimalPlanEngine):
        if engine.name not in factory.engines:
            factory.add_engine(engine.name, __name__, engine.__name__)


class _OneshotEngine(engines.Engine, OneshotPlannerMixin):
    """`choices` are keywords of `planner.solve`."""

    def __init__(self, memory_limit: float | None = None, **choices: Any) -> None:
        engines.Engine.__init__(self)
        OneshotPlannerMixin.__init__(self)
        self._memory_limit, self._choices = memory_limit, choices

    @staticmethod
    def supported_kind() -> ProblemKind:
        return ProblemKind(FEATURES, version=_KIND_VERSION)

    @staticmethod
    def supports(problem_kind: ProblemKind) -> bool:
        return bool(problem_kind <= _OneshotEngine.supported_kind())

    def _solve(
        self,
        problem: Problem,
        heuristic: object = None,
        timeout: float | None = None,
        output_stream: object = None,
    ) -> PlanGenerationResult:
        return self._solve_with_params(
            problem, timeout, heuristic=heuristic, output_stream=output_stream
        )

    def _solve_with_params(
        self, problem: Problem, timeout: float | None = None, **ignored: object
    ) -> PlanGenerationResult:
        call = self._call(problem, timeout, ignored)
        return call.result(call.solve(**self._choices))

    def _call(self, problem: Problem, timeout: float | None, ignored: dict[str, object]) -> _Call:
        for name, value in ignored.items():
            if value is not None:
                warnings.warn(f"{self.name} ignores `{name}`", stacklevel=4)
        time_limit = None if timeout is None else max(timeout, sys.float_info.epsilon)
        return _Call(self.name, problem, Budget(time_limit, self._memory_limit))


class OptimalPlanEngine(_OneshotEngine):
    """Gives a cheapest plan or none."""

    name = "plan-opt"

    def __init__(self, **choices: Any) -> None:
        super().__init__(**{**choices, "optimal": True})

    @staticmethod
    def satisfies(optimality_guarantee: engines.OptimalityGuarantee) -> bool:
        return True


class PlanEngine(_OneshotEngine, AnytimePlannerMixin):
    """Gives a cheapest plan if that is quickly done, and otherwise any."""

    name = "plan"

    @staticmethod
    def satisfies(optimality_guarantee: engines.OptimalityGuarantee) -> bool:
        return optimality_guarantee is engines.OptimalityGuarantee.SATISFICING

    @staticmethod
    def ensures(anytime_guarantee: engines.AnytimeGuarantee) -> bool:
        return anytime_guarantee is engines.AnytimeGuarantee.INCREASING_QUALITY

    def _get_solutions(
        self, problem: Problem, timeout: float | None = None, output_stream: object = None
    ) -> Iterator[PlanGenerationResult]:
        return self._get_solutions_with_params(problem, timeout, output_stream=output_stream)

    def _get_solutions_with_params(
        self, problem: Problem, timeout: float | None = None, **ignored: object
    ) -> Iterator[PlanGenerationResult]:
        """The search reports to a callback, so it takes a thread to turn it into an iterator."""
        call = self._call(problem, timeout, ignored)
        found: SimpleQueue[Solution | None] = SimpleQueue()
        ending: Future[Solution] = Future()
        is_closed = threading.Event()

        def stop_if_closed(budget: Budget) -> None:
            if is_closed.is_set():
                raise LimitReached("no more plans are wanted")

        def search() -> None:
            try:
                ending.set_result(call.solve(anytime=True, on_plan=found.put, **self._choices))
            except BaseException as error:
                ending.set_exception(error)
            found.put(None)

        call.budget.on_progress = stop_if_closed
        # Not an executor, which would keep Python from exiting while an iterator is left open.
        thread = threading.Thread(target=search, daemon=True)
        thread.start()
        try:
            for solution in iter(found.get, None):
                yield call.result(solution, Status.INTERMEDIATE)
        finally:
            is_closed.set()
            if not sys.is_finalizing():
                thread.join()
        yield call.result(ending.result())


class _Call:
    """Converts one problem for the planner, and its solutions back."""

    def __init__(self, engine_name: str, problem: Problem, budget: Budget) -> None:
        self.budget = budget
        self._engine_name, self._problem = engine_name, problem
        self._reader = ProblemReader(problem, budget)
        self._is_supported = True

    def solve(self, **choices: Any) -> Solution:
        try:
            return solve(self._task(), budget=self.budget, **{"explain": False, **choices})
        except InputError as error:
            self._is_supported = False
            is_negative = self._reader.has_negative_cost
            return Solution(explanation="a step's cost is negative" if is_negative else str(error))
        except STOPS as stop:
            return Solution.stopped(stop)

    def result(self, solution: Solution, status: Status | None = None) -> PlanGenerationResult:
        plan, metrics = None, {"expanded": str(solution.expanded)}
        if solution.plan is not None:
            plan = SequentialPlan(list(map(self._action, solution.plan)), self._problem.environment)
            metrics["cost"] = cost_text(solution.cost)
        log = []
        if rounded := self._reader.rounded_cost:
            log.append(LogMessage(LogLevel.WARNING, f"costs such as {rounded} were rounded"))
        if solution.explanation:
            level = LogLevel.INFO if self._is_supported else LogLevel.ERROR
            log.append(LogMessage(level, solution.explanation))
        status = status or self._status(solution)
        return PlanGenerationResult(status, plan, self._engine_name, metrics, log)

    def _task(self) -> Task:
        if not _OneshotEngine.supports(kind := self._problem.kind):
            features = sorted(kind.features.difference(FEATURES))
            raise InputError(f"the engine does not support {listed(features)}")
        self.budget.check()
        return self._reader.task()

    def _action(self, step: Step) -> ActionInstance:
        items = self._reader.items
        return ActionInstance(items[step.operator.name], [items[name] for name in step.arguments])

    def _status(self, solution: Solution) -> Status:
        if not self._is_supported:
            return Status.UNSUPPORTED_PROBLEM
        if solution.status == "solved":
            is_best = (
                solution.optimal and self._problem.quality_metrics and not self._reader.rounded_cost
            )
            return Status.SOLVED_OPTIMALLY if is_best else Status.SOLVED_SATISFICING
        if solution.status == "unsolvable":
            return Status.UNSOLVABLE_PROVEN
        if solution.stopped_by in (MemoryError, MemoryLimitReached):
            return Status.MEMOUT
        return Status.TIMEOUT if self.budget.is_out_of_time else Status.UNSOLVABLE_INCOMPLETELY
