"""The two networks: linear, and a multi-layer perceptron that adds one hidden layer to it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from planner.mdp.policies.linear import Flags, Floats
from planner.runtime.budget import STOPS, Budget, stop_reason
from rl.models.fitting import TrainingData, ridge

HIDDEN_UNITS = 16
EPOCHS = 200
LEARNING_RATE = 0.003
_MOMENTUM, _SQUARE_MOMENTUM = 0.9, 0.999


class Layers(NamedTuple):
    """`weights` has a row for each feature: the linear weight, then one for each hidden unit."""

    weights: Floats
    outputs: Floats
    stop: str = ""  # the limit that ended the fit early

    def predict(self, data: TrainingData) -> Floats:
        sums = data.counts @ self.weights
        return np.asarray(sums[:, 0] + np.maximum(sums[:, 1:], 0) @ self.outputs)


def linear(data: TrainingData, rows: Flags, penalty: float, seed: int, budget: Budget) -> Layers:
    weights, stop = ridge(data, rows, penalty, budget)
    return Layers(weights[:, None], np.zeros(0), stop)


def perceptron(
    data: TrainingData, rows: Flags, penalty: float, seed: int, budget: Budget
) -> Layers:
    """Starts from the linear fit. At a limit, that is the result unless training has beaten it."""

    def error(layers: Layers) -> float:
        residuals = data.differences @ layers.predict(data) - data.targets
        return float((residuals[rows] ** 2).sum())

    latest = start = linear(data, rows, penalty, seed, budget)
    if start.stop:
        return start
    try:
        for layers in _epochs(data, rows, start, penalty, seed, budget):
            latest = layers
    except STOPS as stop:
        return min(start, latest, key=error)._replace(stop=stop_reason(stop))
    return latest


def _epochs(
    data: TrainingData, rows: Flags, start: Layers, penalty: float, seed: int, budget: Budget
) -> Iterator[Layers]:
    """Lowers the loss of ridge regression by Adam (Kingma and Ba 2015).

    With thousands of features, SciPy's L-BFGS needs longer for as good a fit.
    """
    counts, differences = data.counts, data.differences[np.flatnonzero(rows)]
    budget.reserve(64 * HIDDEN_UNITS * sum(counts.shape))
    scale = float(np.abs(data.targets[data.is_step & rows]).sum() / rows.sum()) or 1.0
    targets = data.targets[rows] / scale  # so that one learning rate suits all costs
    random = np.random.default_rng(seed)
    hidden = random.normal(0, 0.02, (counts.shape[1], HIDDEN_UNITS))
    weights = np.column_stack([start.weights / scale, hidden])
    outputs = random.normal(0, 0.1, HIDDEN_UNITS)
    moments = [(np.zeros_like(each), np.zeros_like(each)) for each in (weights, outputs)]
    for epoch in range(1, EPOCHS + 1):
        budget.spend(counts.nnz * HIDDEN_UNITS)
        sums = counts @ weights
        active = np.maximum(sums[:, 1:], 0)
        errors = differences.T @ (differences @ (sums[:, 0] + active @ outputs) - targets)
        unit_errors = np.column_stack([errors, np.outer(errors, outputs) * (active > 0)])
        gradients = counts.T @ unit_errors, active.T @ errors
        rate = LEARNING_RATE * (1 - (epoch - 1) / EPOCHS) / (1 - _MOMENTUM**epoch)
        for values, gradient, (mean, square) in zip(
            (weights, outputs), gradients, moments, strict=True
        ):
            gradient += penalty * values
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _SQUARE_MOMENTUM) * (gradient**2 - square)
            values -= rate * mean / (np.sqrt(square / (1 - _SQUARE_MOMENTUM**epoch)) + 1e-8)
        yield Layers(weights * [scale, *[1] * HIDDEN_UNITS], outputs * scale)
