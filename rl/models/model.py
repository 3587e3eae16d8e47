"""A model: the weights of a learned heuristic, and their file."""

import io
import json
import os
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from planner.errors import InputError, SettingError
from planner.language.model import Task, check_task
from planner.runtime.saving import save
from rl.models.archives import read_arrays
from rl.models.signature import Signature, difference, signature

FORMAT = 1
TEACHERS = ("planner", "experience")
DEFAULT_ROUNDS, MAX_ROUNDS = 4, 8
_ARRAYS = {"colours": "<u8", "weights": "<f8", "biases": "<f8", "outputs": "<f8"}
_MAX_WEIGHT = 1e100  # so that no sum overflows
_TRAIN_AGAIN = "Make it again with `plan train`."


@dataclass(frozen=True, eq=False)
class Model:
    """Predicts the cost to the goal from how often each of `colours` occurs in a state.

    With `sums = counts @ weights + biases`, that is `sums[0] + max(sums[1:], 0) @ outputs`. A
    linear model has only the first sum.
    """

    signature: Signature = field(repr=False)
    teacher: str
    rounds: int
    colours: NDArray[np.uint64] = field(repr=False)
    weights: NDArray[np.float64] = field(repr=False)
    biases: NDArray[np.float64] = field(repr=False)
    outputs: NDArray[np.float64] = field(repr=False)

    @property
    def network(self) -> str:
        return "mlp" if len(self.outputs) else "linear"

    @property
    def given(self) -> str:
        """What a method that uses it knows, for a comparison."""
        return f"model, values learnt from {'the ' * (self.teacher == 'planner')}{self.teacher}"

    def check(self, task: Task) -> None:
        """Raises `InputError` unless the task is of the model's domain."""
        check_task(task)
        if (own := signature(task)) != self.signature:
            raise InputError(
                f"the model is for another domain: {difference(own, self.signature)}",
                mend="Train one on this domain with `plan train`.",
            )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the whole file or nothing. The same model gives the same bytes."""
        buffer = io.BytesIO()
        np.savez_compressed(buffer, allow_pickle=False, **self._arrays())
        save(Path(path), buffer.getvalue())

    def digest(self) -> str:
        return sha256(b"".join(each.tobytes() for each in self._arrays().values())).hexdigest()

    def _arrays(self) -> dict[str, NDArray[Any]]:
        about = {"signature": self.signature, "teacher": self.teacher, "rounds": self.rounds}
        return {
            "format": np.array(FORMAT, "<i8"),
            "about": np.frombuffer(json.dumps(about).encode(), np.uint8),
            **{name: np.asarray(getattr(self, name), kind) for name, kind in _ARRAYS.items()},
        }


type ModelOrFile = Model | str | os.PathLike[str]


def check_rounds(rounds: int) -> None:
    if not isinstance(rounds, int) or not 0 <= rounds <= MAX_ROUNDS:
        raise SettingError(f"there must be from 0 to {MAX_ROUNDS} rounds, not {rounds!r}")


def load_model(path: ModelOrFile) -> Model:
    """Raises `InputError` if the file is damaged. Nothing in it is ever run or unpickled."""
    if isinstance(path, Model):
        return path
    if not isinstance(path, str | os.PathLike):
        raise SettingError(f"a model is a `Model` or its file, not a {type(path).__name__}")
    try:
        arrays = read_arrays(Path(path), ("format", "about", *_ARRAYS))
        version = _array(arrays, "format", "<i8", 0).item()
        if version > FORMAT:
            raise InputError(
                f"{path} is a model of format {version}, and this version reads up to {FORMAT}",
                mend="Upgrade this package, or make the model again with `plan train`.",
            )
        if version != FORMAT:
            raise ValueError(f"there is no format {version}")
        return _model(arrays)
    except ValueError as error:
        raise InputError(f"{path} is damaged, or not a model: {error}", mend=_TRAIN_AGAIN) from None


def _array(arrays: dict[str, NDArray[Any]], name: str, kind: str, axes: int) -> NDArray[Any]:
    if name not in arrays:
        raise ValueError(f"it has no `{name}`")
    if arrays[name].dtype != np.dtype(kind) or arrays[name].ndim != axes:
        raise ValueError(f"`{name}` has the wrong type or shape")
    return arrays[name]


def _model(arrays: dict[str, NDArray[Any]]) -> Model:
    colours, weights, biases, outputs = (
        _array(arrays, name, kind, 1 + (name == "weights")) for name, kind in _ARRAYS.items()
    )
    if weights.shape != (len(colours), len(biases)) or len(outputs) != len(biases) - 1:
        raise ValueError("the shapes of its arrays do not fit each other")
    if not (colours[1:] > colours[:-1]).all():
        raise ValueError("its colours are out of order")
    if not all((np.abs(each) < _MAX_WEIGHT).all() for each in (weights, biases, outputs)):
        raise ValueError("some of its weights are not numbers")
    try:
        about = json.loads(_array(arrays, "about", "u1", 1).tobytes())
    except json.JSONDecodeError, UnicodeError, RecursionError:
        about = None
    match about:
        case {"signature": [*lines], "teacher": str(teacher), "rounds": int(rounds)} if (
            teacher in TEACHERS
            and 0 <= rounds <= MAX_ROUNDS
            and all(isinstance(line, str) for line in lines)
        ):
            domain = tuple(sorted(set(lines)))
            return Model(domain, teacher, rounds, colours, weights, biases, outputs)
    raise ValueError("`about` is not as training wrote it")
