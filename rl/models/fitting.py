"""Ridge regression on training sets, and cross-validation that leaves out whole problems."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse import linalg

from planner.mdp.policies.linear import Flags, Floats
from planner.runtime.budget import STOPS, Budget, stop_reason
from rl.models.training_sets import Matrix, TrainingSet

PENALTIES = (10.0, 1.0, 0.1)
DEFAULT_PENALTY = 1.0  # without cross-validation
MAX_FOLDS = 5
_MAX_ITERATIONS = 1000
_MIN_ITERATIONS = 10  # even past a limit; they take about as long as joining the sets


class TrainingData:
    """All training sets, joined. `set_numbers` says which set each difference comes from."""

    def __init__(self, sets: Sequence[TrainingSet]) -> None:
        colours = [each.colours for each in sets]
        self.colours, columns = np.unique(np.concatenate(colours), return_inverse=True)
        self._columns = np.split(columns, np.cumsum([len(each) for each in colours])[:-1])
        self.counts = self._stacked([each.counts for each in sets])
        self.inputs = self._stacked([each.inputs for each in sets])
        self.costs = np.concatenate([each.costs for each in sets])
        self.differences: Matrix = sparse.block_diag([each.differences for each in sets], "csr")
        self.targets: Floats = self.differences @ self.costs
        self.training_set_count = len(sets)
        sizes = [each.differences.shape[0] for each in sets]
        self.set_numbers = np.repeat(np.arange(len(sets)), sizes)
        self.is_step = np.diff(self.set_numbers, append=len(sets)) == 0

    def _stacked(self, blocks: Sequence[Matrix]) -> Matrix:
        widened = [
            sparse.csr_array(
                (block.data, columns[block.indices], block.indptr),
                shape=(block.shape[0], len(self.colours)),
            )
            for block, columns in zip(blocks, self._columns, strict=True)
        ]
        return sparse.vstack(widened, "csr")


def ridge(data: TrainingData, rows: Flags, penalty: float, budget: Budget) -> tuple[Floats, str]:
    """Minimises the squared error on the chosen `rows`, plus `penalty` times the squared weights.

    Each iteration of conjugate gradients lowers that loss. So a limit only ends them early, and
    the second result then names it.
    """
    inputs = data.inputs[np.flatnonzero(rows)]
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
            transposed @ data.targets[rows],
            rtol=1e-6,
            maxiter=_MAX_ITERATIONS,
            M=sparse.diags_array(1 / diagonal),
            callback=keep,
        )
    except STOPS as stop:
        return latest, stop_reason(stop)
    return latest, ""


def cross_validate(data: TrainingData, predict: Callable[[Flags], Floats]) -> list[float | None]:
    """Each set's held-out error: the mean error in a step's change of cost, by a fit without it.

    `predict` fits the rows that it is given, and returns an estimate of every state's cost.
    """
    folds = min(data.training_set_count, MAX_FOLDS)
    if folds == 1:
        return [None]
    residuals = np.zeros(len(data.targets))
    for fold in range(folds):
        left_out = data.set_numbers % folds == fold
        predicted = data.differences @ predict(~left_out)
        residuals[left_out] = np.abs(predicted - data.targets)[left_out]
    owns = [data.is_step & (data.set_numbers == at) for at in range(data.training_set_count)]
    return [float(residuals[own].mean()) if own.any() else None for own in owns]
