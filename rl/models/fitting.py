"""Fits a value function to lessons, and cross-validates it by problem."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import linalg

from planner.runtime.budget import Budget
from rl.models.lessons import Lesson
from rl.policies.linear import Flags, Floats

PENALTIES = (10.0, 1.0, 0.1)
DEFAULT_PENALTY = 1.0  # where one problem leaves nothing to validate on
MOST_FOLDS = 5
_MOST_ITERATIONS = 1000

Matrix = Any  # sparse; SciPy's types do not say that its product with an array is an array


class Examples:
    """All the lessons' states, as rows of colour counts.

    A search only compares states that are close to each other. So what is fitted is `contrasts`:
    how the cost changes over each step, and then only its level at each problem's start.
    """

    def __init__(self, lessons: Sequence[Lesson], budget: Budget) -> None:
        rows = [row for lesson in lessons for row in lesson.colours]
        lengths = list(map(len, rows))
        budget.reserve(64 * sum(lengths))
        self.colours, columns = np.unique(
            np.concatenate([np.zeros(1, np.uint64), *rows]), return_inverse=True
        )
        # The first colour is 0, which no node has. Its column is all ones, for the bias.
        states = np.arange(len(rows))
        places = np.append(states, np.repeat(states, lengths)), np.pad(columns[1:], (len(rows), 0))
        self.counts: Matrix = sparse.csr_array((np.ones(len(places[0])), places))
        self.costs = np.concatenate([lesson.costs for lesson in lessons])

        starts = np.cumsum([0, *(len(lesson.costs) for lesson in lessons)])[:-1]
        pairs = np.concatenate([each.pairs + at for each, at in zip(lessons, starts, strict=True)])
        one_of = sparse.eye_array(len(rows), format="csr")
        self.contrasts: Matrix = sparse.csr_array(
            sparse.vstack([one_of[pairs[:, 0]] - one_of[pairs[:, 1]], one_of[starts]])
        )
        self.lesson_count = len(lessons)
        self.owners = np.searchsorted(starts, np.append(pairs[:, 0], starts), side="right") - 1
        self.is_step = np.arange(len(self.owners)) < len(pairs)
        self.inputs: Matrix = sparse.csr_array(self.contrasts @ self.counts)
        self.targets: Floats = self.contrasts @ self.costs


def ridge(examples: Examples, rows: Flags, penalty: float, budget: Budget) -> Floats:
    """The weights with the least squared error on those contrasts, plus the penalty on them."""
    inputs = examples.inputs[np.flatnonzero(rows)]
    transposed = inputs.T.tocsr()

    def times(weights: Floats) -> Floats:
        budget.spend(2 * inputs.nnz)
        return np.asarray(transposed @ (inputs @ weights) + penalty * weights)

    diagonal = np.asarray(inputs.power(2).sum(axis=0)) + penalty
    weights, _ = linalg.cg(
        linalg.LinearOperator((len(diagonal), len(diagonal)), times, dtype=float),
        transposed @ examples.targets[rows],
        rtol=1e-6,
        maxiter=_MOST_ITERATIONS,
        M=sparse.diags_array(1 / diagonal),
    )
    return np.asarray(weights)


def cross_validate(examples: Examples, predict: Callable[[Flags], Floats]) -> list[float | None]:
    """For each lesson, by how much a fit without it misjudges a step's change of cost, on average.

    `predict` fits some of the contrasts, and estimates every state's cost.
    """
    folds = min(examples.lesson_count, MOST_FOLDS)
    if folds == 1:
        return [None]
    misses = np.zeros(len(examples.targets))
    for fold in range(folds):
        left_out = examples.owners % folds == fold
        predicted = examples.contrasts @ predict(~left_out)
        misses[left_out] = np.abs(predicted - examples.targets)[left_out]
    owns = [examples.is_step & (examples.owners == at) for at in range(examples.lesson_count)]
    return [float(misses[own].mean()) if own.any() else None for own in owns]
