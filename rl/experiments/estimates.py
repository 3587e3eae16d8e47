"""Figures over seeds: interquartile means with bootstrap intervals (Agarwal et al. 2021)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000


@dataclass(frozen=True)
class Estimate:
    """The interquartile mean, with its 95% interval. Failures can make any of them infinite."""

    value: float
    low: float
    high: float


def estimate(values: Sequence[float]) -> Estimate:
    ordered = np.sort(np.asarray(values, dtype=float))
    means = np.sort(_interquartile_mean(ordered[_resamples(len(ordered))]))
    tail = RESAMPLES // 40
    return Estimate(
        *(float(f"{x:.12g}") for x in (_interquartile_mean(ordered), means[tail], means[-1 - tail]))
    )


def _interquartile_mean(ordered: NDArray[np.float64]) -> NDArray[np.float64]:
    count = ordered.shape[-1]
    return np.asarray(ordered[..., count // 4 : count - count // 4].mean(axis=-1))


@lru_cache(maxsize=4)
def _resamples(count: int) -> NDArray[np.int64]:
    return np.sort(np.random.default_rng(0).integers(count, size=(RESAMPLES, count)))


def or_infinite(value: float | None) -> float:
    return math.inf if value is None else value
