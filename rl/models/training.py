"""Trains a model: a teacher labels states of each task, and regression fits their costs."""

import math
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from planner.errors import InputError, LimitReached, SettingError
from planner.language.model import Task, check_task
from planner.mdp.policies.linear import Flags, Floats
from planner.mdp.solvers.planning import PLANNER_WORK
from planner.results import NOT_IN_JSON, Displayable, Record
from planner.runtime.budget import STOPS, Budget, checked_budget, stop_reason
from planner.runtime.random_numbers import RandomNumbers
from rl.models.fitting import DEFAULT_PENALTY, PENALTIES, TrainingData, cross_validate
from rl.models.from_experience import Experience
from rl.models.from_planner import optimal_teacher
from rl.models.graph import Graph
from rl.models.model import DEFAULT_ROUNDS, TEACHERS, Model, check_rounds
from rl.models.perceptron import Layers, linear, perceptron
from rl.models.signature import difference, signature
from rl.models.training_sets import Teacher, TrainingSet, add_nearby_states, training_set_of
from rl.settings import Settings

NETWORKS = {"linear": linear, "mlp": perceptron}
DEFAULT_STEPS = 5_000_000  # of experience, for each problem and try
# For each problem, after its first plan. Further states help, but are not worth a long wait.
_NEARBY_STATES_WORK = PLANNER_WORK // 10
_UNLEARNT = "Q-learning did not converge on a path to the goal. Add smaller problems, or more steps"


@dataclass
class Problem:
    """One problem's part in the training. With no states it was left out, and `note` says why."""

    name: str
    states: int = 0
    cost: float | None = None  # from the start to the goal, according to the teacher
    steps: int = 0  # of experience
    error: float | None = None  # the held-out error; see `cross_validate`
    note: str = ""
    is_unsolvable: bool = False


@dataclass(frozen=True, repr=False)
class Training(Displayable, Record):
    """A model, and how it was trained."""

    model: Model = field(metadata=NOT_IN_JSON)
    teacher: str
    network: str
    rounds: int
    features: int  # how many
    penalty: float  # of ridge regression, on the squares of the weights
    seconds: float
    stop: str | None  # the limit that ended the fit early
    problems: list[Problem]


def train(
    tasks: Sequence[Task] | Mapping[str, Task],
    *,
    teacher: str = "planner",
    network: str = "linear",
    rounds: int = DEFAULT_ROUNDS,
    steps: int | None = None,
    seed: int = 0,
    budget: Budget | None = None,
) -> Training:
    """Learns the cost to the goal from tasks of one domain, given in a list or by their names.

    A task that the teacher cannot solve is left out. Raises `LimitReached` if none is left.
    Otherwise a limit gives the model of what was learnt by then.
    """
    for name, choice, known in (("teacher", teacher, TEACHERS), ("network", network, NETWORKS)):
        if choice not in tuple(known):
            raise SettingError(f"the {name} must be {' or '.join(known)}, not {choice!r}")
    check_rounds(rounds)
    if steps is not None and teacher != "experience":
        raise SettingError("steps are only for learning from experience")
    Settings(seed=seed, steps=steps)  # checks them
    started = time.perf_counter()
    budget = checked_budget(budget)
    steps = DEFAULT_STEPS if steps is None else steps
    trainer = _Trainer(_of_one_domain(tasks), teacher, rounds, steps, seed, budget)
    trainer.collect_training_sets()
    with budget.doing(lambda: "fitting"):
        model, penalty, stop = trainer.fit(network)
    seconds, problems = time.perf_counter() - started, list(trainer.problems.values())
    features = len(model.colours)
    return Training(model, teacher, network, rounds, features, penalty, seconds, stop, problems)


def _of_one_domain(tasks: Sequence[Task] | Mapping[str, Task]) -> dict[str, Task]:
    if isinstance(tasks, str) or not isinstance(tasks, Sequence | Mapping) or not tasks:
        raise SettingError("give the tasks as a list of one or more")
    if not isinstance(tasks, Mapping):
        tasks = {f"task {number}": task for number, task in enumerate(tasks, 1)}
    first = next(iter(tasks))
    for name, task in tasks.items():
        check_task(task)
        if (own := signature(task)) != (other := signature(tasks[first])):
            raise InputError(f"{name} is of another domain than {first}: {difference(own, other)}")
    return dict(tasks)


def _finished(layers: Layers) -> Layers:
    if layers.stop:
        raise LimitReached(layers.stop)
    return layers


@dataclass
class _Trainer:
    tasks: dict[str, Task]
    teacher: str
    rounds: int
    steps: int
    seed: int
    budget: Budget
    problems: dict[str, Problem] = field(default_factory=dict)
    training_sets: dict[str, TrainingSet] = field(default_factory=dict)

    def collect_training_sets(self) -> None:
        self.problems = {name: Problem(name) for name in self.tasks}
        names = sorted(self.tasks, key=lambda name: len(self.tasks[name].objects))
        with self.budget.stage(time_share=2 / 3):
            self._label_all(names)
        # If every problem ran out of time, the smallest gets most of the time that is left.
        candidates = [name for name in names if not self.problems[name].is_unsolvable]
        if self.budget.time_limit and candidates and not self.training_sets:
            with self.budget.stage(time_share=0.9):
                self._label(self.problems[candidates[0]], None)

    def _label_all(self, left: list[str]) -> None:
        """Where Q-learning fails, it tries again, shaped by a model of the other problems."""
        model = None
        while left:
            learnt_before = len(self.training_sets)
            for number, name in enumerate(left):
                # Half of the time is kept for the second tries.
                shares = (len(left) - number) * (2 if self.teacher == "experience" else 1)
                with self.budget.stage(time_share=1 / shares):
                    self._label(self.problems[name], model)
            left = [name for name in left if name not in self.training_sets]
            if self.teacher != "experience" or len(self.training_sets) == learnt_before or not left:
                break
            with self.budget.stage(time_share=1 / 4):
                data = TrainingData(list(self._sets_that_fit_memory().values()))
                model = self._model(data, self._layers(data, "linear", DEFAULT_PENALTY))

    def fit(self, network: str) -> tuple[Model, float, str | None]:
        """The model, its penalty, and the limit that ended its fit early, if any."""
        if not self.training_sets:
            first = next(iter(self.problems.values()))
            cause = f"no problem gave anything to learn from. {first.name}: {first.note}"
            if all(problem.is_unsolvable for problem in self.problems.values()):
                raise InputError(cause)
            raise LimitReached(cause)
        # Fit first, so that a limit costs only the cross-validation. The last tenth is for saving.
        with self.budget.finishing(), self.budget.stage(time_share=0.9):
            training_sets = self._sets_that_fit_memory()
            for name in self.training_sets.keys() - training_sets.keys():
                self.problems[name].states = 0
                self.problems[name].note = "there was not enough memory to fit it with the others"
            self.training_sets = training_sets
            data = TrainingData(list(training_sets.values()))
            layers, penalty = self._layers(data, network, DEFAULT_PENALTY), DEFAULT_PENALTY
        if not layers.stop and len(training_sets) > 1:
            with suppress(*STOPS), self.budget.stage(time_share=0.9):
                errors = {penalty: self._validate(data, "linear", penalty)}
                if network == "linear":
                    self._record(errors[penalty])
                for each in PENALTIES:
                    errors[each] = errors.get(each) or self._validate(data, "linear", each)
                best = min(PENALTIES, key=lambda each: sum(filter(None, errors[each])))
                if best != penalty:
                    layers, penalty = _finished(self._layers(data, network, best)), best
                is_linear = network == "linear"
                self._record(errors[best] if is_linear else self._validate(data, network, best))
        return self._model(data, layers), penalty, layers.stop or None

    def _sets_that_fit_memory(self) -> dict[str, TrainingSet]:
        """Drops the largest set until a fit is within the memory limit. One always stays."""
        training_sets = dict(self.training_sets)
        for name in sorted(training_sets, key=lambda name: -training_sets[name].fitting_bytes)[:-1]:
            with suppress(LimitReached):
                self.budget.reserve(sum(each.fitting_bytes for each in training_sets.values()))
                break
            del training_sets[name]
        return training_sets

    def _record(self, errors: list[float | None]) -> None:
        for name, error in zip(self.training_sets, errors, strict=True):
            self.problems[name].error = error

    def _validate(self, data: TrainingData, network: str, penalty: float) -> list[float | None]:
        def predict(rows: Flags) -> Floats:
            self.budget.check()
            layers = NETWORKS[network](data, rows, penalty, self.seed, self.budget)
            return _finished(layers).predict(data)

        return cross_validate(data, predict)

    def _label(self, problem: Problem, model: Model | None) -> None:
        """Makes the problem's training set, or notes why there is none."""
        budget = self.budget
        try:
            with budget.doing(lambda: f"learning from {problem.name}"):
                budget.check()
                graph = Graph(self.tasks[problem.name], budget)
                with budget.stage(time_share=0.8):
                    teacher = self._teacher(graph, problem, model)
                    # The planner searches now. Q-learning has run already, perhaps up to a
                    # limit, and only reads its Q-table.
                    with (
                        budget.stage(work_limit=budget.unless_timed(PLANNER_WORK))
                        if self.teacher == "planner"
                        else budget.finishing()
                    ):
                        costs = teacher.path_costs(0)
                    if costs.get(0, math.inf) == math.inf:
                        problem.is_unsolvable = self.teacher == "planner"
                        problem.note = "it has no plan" if problem.is_unsolvable else _UNLEARNT
                        return
                    cost = teacher.start_cost(costs)
                    with budget.stage(work_limit=_NEARBY_STATES_WORK):
                        add_nearby_states(teacher, costs)
                with budget.finishing(), budget.stage(time_share=1 / 4):
                    training_set = training_set_of(graph, teacher.mdp, costs, self.rounds)
        except STOPS as stop:
            problem.note = stop_reason(stop)
        else:
            self.training_sets[problem.name] = training_set
            problem.states, problem.cost = len(training_set.costs), float(f"{cost + 0.0:.12g}")
            problem.note = "learnt with the help of the other problems' model" if model else ""

    def _teacher(self, graph: Graph, problem: Problem, model: Model | None) -> Teacher:
        random = RandomNumbers(self.seed)
        if self.teacher == "planner":
            return optimal_teacher(graph, random, self.budget)
        experience = Experience(graph, model, random, self.budget)
        with self.budget.stage(time_share=0.8):
            experience.learn(self.steps)
        problem.steps += experience.episodes.steps
        return experience

    def _layers(self, data: TrainingData, network: str, penalty: float) -> Layers:
        every = np.ones(len(data.targets), dtype=bool)
        return NETWORKS[network](data, every, penalty, self.seed, self.budget)

    def _model(self, data: TrainingData, layers: Layers) -> Model:
        domain = signature(next(iter(self.tasks.values())))
        colours, weights, biases = data.colours[1:], layers.weights[1:], layers.weights[0]
        return Model(domain, self.teacher, self.rounds, colours, weights, biases, layers.outputs)
