"""Weisfeiler-Leman features and a model's estimates, for a user's own learner."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from planner.language.model import Task, check_task
from planner.runtime.budget import Budget
from planner.states.space import StateSpace
from rl.models.graph import Graph
from rl.models.learned_heuristic import LearnedHeuristic
from rl.models.model import DEFAULT_ROUNDS, ModelOrFile, check_rounds, load_model
from rl.models.weisfeiler_leman import WeisfeilerLeman


def features(task: Task, rounds: int = DEFAULT_ROUNDS) -> Counter[int]:
    """How often each colour occurs in the graph of the task's start."""
    check_task(task)
    check_rounds(rounds)
    budget = Budget()
    graph = Graph(task, budget)
    colours = WeisfeilerLeman(graph, StateSpace(graph.packed, budget), rounds)
    return Counter(colours.found[at] for at in range(colours.find(0)))


class FeatureVectors:
    """Feature vectors: counts of a model's colours, equally long in every task of its domain."""

    def __init__(self, task: Task, model: ModelOrFile, budget: Budget) -> None:
        self.model = load_model(model)
        self.model.check(task)
        self.graph = Graph(task, budget)
        self._heuristic: LearnedHeuristic | None = None

    def heuristic(self, space: StateSpace) -> LearnedHeuristic:
        """`space` must be a state space of `self.graph.packed`."""
        if self._heuristic is None or self._heuristic.space is not space:
            self._heuristic = LearnedHeuristic(self.model, self.graph, space)
        return self._heuristic

    def of(self, space: StateSpace, state: int) -> NDArray[np.float32]:
        rows = np.array(self.heuristic(space).rows(state), dtype=np.int64)
        return np.bincount(rows, minlength=len(self.model.colours)).astype(np.float32)


def predict(task: Task, model: ModelOrFile) -> float:
    """The cost from the task's start to its goal, as the model estimates it."""
    budget = Budget()
    vectors = FeatureVectors(task, model, budget)
    return vectors.heuristic(StateSpace(vectors.graph.packed, budget)).value(0)
