"""Gymnasium's spaces, which also know what their entries stand for."""

from copy import deepcopy
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_differing_spaces, batch_space, iterate


class _Labelled:
    """Two labelled spaces are equal only if their entries stand for the same things.

    A plain space has no labels, so it is compared by size alone.
    """

    labels: str  # a digest of the entries' names, in order

    def labelled(self, labels: str) -> Self:
        self.labels = labels
        return self

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Labelled) and other.labels != self.labels:
            return False
        return super().__eq__(other)

    def __repr__(self) -> str:
        return f"{super().__repr__()} with labels {self.labels[:8]}"


class FactSpace(_Labelled, spaces.MultiBinary):
    """A 0 or 1 for each fact."""


class ArraySpace(_Labelled, spaces.Box):
    """Counts of features, or a batch of observations."""


class ActionSpace(_Labelled, spaces.Discrete[np.int64]):
    """Also samples with a mask of booleans."""

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        return super().sample(None if mask is None else np.asarray(mask, np.int8), probability)


class ActionBatchSpace(_Labelled, spaces.MultiDiscrete[np.int64]):
    """Also samples with a mask that is one array, as in a vector environment's `info`."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        rows = None if mask is None else tuple(np.asarray(mask, np.int8))
        return super().sample(rows, probability)


@batch_space.register(ActionSpace)
def _batch_actions(space: ActionSpace, n: int = 1) -> ActionBatchSpace:
    batch = ActionBatchSpace(np.full(n, space.n), seed=deepcopy(space.np_random))
    return batch.labelled(space.labels)


@batch_space.register(FactSpace)
@batch_space.register(ArraySpace)
def _batch_observations(space: FactSpace | ArraySpace, n: int = 1) -> ArraySpace:
    kind = spaces.Box if isinstance(space, ArraySpace) else spaces.MultiBinary
    plain: Any = batch_space.dispatch(kind)(space, n)
    batch = ArraySpace(plain.low, plain.high, dtype=plain.dtype, seed=plain.np_random)
    return batch.labelled(space.labels)


# Gymnasium looks these two up by a space's exact class.
for _kind in _Labelled.__subclasses__():
    batch_differing_spaces.register(_kind, batch_differing_spaces.dispatch(_kind))
    iterate.register(_kind, iterate.dispatch(_kind))
