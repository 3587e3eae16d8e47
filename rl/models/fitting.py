"""Fits a value function to lessons, and cross-validates it by problem."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse import linalg

from planner.mdp.policies.linear import Flags, Floats
from planner.runtime.budget import STOPS, Budget, stop_reason
from rl.models.training_sets import Matrix, TrainingSet

PENALTIES = (10.0, 1.0, 0.1)
DEFAULT_PENALTY = 1.0  # where one problem leaves nothing to validate on
MAX_FOLDS = 5
_MAX_ITERATIONS = 1000
_MIN_ITERATIONS = 10  # even past a limit; they take about as long as joining the lessons


class Examples:
    """All the lessons, joined. `owners` has the lesson of each contrast."""

    def __init__(self, training_sets: Sequence[TrainingSet]) -> None:
        self.colours, columns = np.unique(
            np.concatenate([training_set.colours for training_set in training_sets]),
            return_inverse=True,
        )
        self._columns = np.split(
            columns, np.cumsum([len(each.colours) for each in training_sets])[:-1]
        )
        self.counts = self._stacked([training_set.counts for training_set in training_sets])
        self.inputs = self._stacked([training_set.inputs for training_set in training_sets])
        self.costs = np.concatenate([training_set.costs for training_set in training_sets])
        self.contrasts: Matrix = sparse.block_diag(
            [each.contrasts for each in training_sets], "csr"
        )
        self.targets: Floats = self.contrasts @ self.costs
        self.training_set_count = len(training_sets)
        sizes = [training_set.contrasts.shape[0] for training_set in training_sets]
        self.owners = np.repeat(np.arange(len(training_sets)), sizes)
        self.is_step = np.diff(self.owners, append=len(training_sets)) == 0

    def _stacked(self, blocks: Sequence[Matrix]) -> Matrix:
        widened = [
            sparse.csr_array(
                (block.data, columns[block.indices], block.indptr),
                shape=(block.shape[0], len(self.colours)),
            )
            for block, columns in zip(blocks, self._columns, strict=True)
        ]
        return sparse.vstack(widened, "csr")


def ridge(examples: Examples, rows: Flags, penalty: float, budget: Budget) -> tuple[Floats, str]:
    """The weights with the least squared error on those contrasts, plus the penalty on them.

    Each iteration of conjugate gradients lowers that loss. So a limit only ends them early, and
    the second result then names it.
    """
    inputs = examples.inputs[np.flatnonzero(rows)]
    transposed = inputs.T.tocsr()
    diagonal = np.asarray(inputs.power(2).sum(axis=0)) + penalty
    latest, iterations = np.zeros(len(diagonal)), 0

    def times(weights: Floats) -> Floats:
        return np.asarray(transposed @ (inputs @ weights) + penalty * weights)

    def keep(weights: Floats) -> None:
        nonlocal iterations
        latest[:] = weights
        iterations += 1
        if iterations >= _MIN_ITERATIONS:
            budget.spend(2 * inputs.nnz)

    try:
        linalg.cg(
            linalg.LinearOperator((len(diagonal), len(diagonal)), times, dtype=float),
            transposed @ examples.targets[rows],
            rtol=1e-6,
            maxiter=_MAX_ITERATIONS,
            M=sparse.diags_array(1 / diagonal),
            callback=keep,
        )
    except STOPS as stop:
        return latest, stop_reason(stop)
    return latest, ""


def cross_validate(examples: Examples, predict: Callable[[Flags], Floats]) -> list[float | None]:
    """For each lesson, by how much a fit without it misjudges a step's change of cost, on average.

    `predict` fits some of the contrasts, and estimates every state's cost.
    """
    folds = min(examples.training_set_count, MAX_FOLDS)
    if folds == 1:
        return [None]
    misses = np.zeros(len(examples.targets))
    for fold in range(folds):
        left_out = examples.owners % folds == fold
        predicted = examples.contrasts @ predict(~left_out)
        misses[left_out] = np.abs(predicted - examples.targets)[left_out]
    owns = [examples.is_step & (examples.owners == at) for at in range(examples.training_set_count)]
    return [float(misses[own].mean()) if own.any() else None for own in owns]
