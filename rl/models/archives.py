"""Reads an .npz file that may be damaged."""

import io
import math
import warnings
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from planner.errors import InputError
from planner.runtime.budget import MEGABYTE

MAX_MEGABYTES = 256  # of the file, and of each array in it


def read_arrays(path: Path, names: Iterable[str]) -> dict[str, NDArray[Any]]:
    """The named arrays that the file has. If it is damaged, a `ValueError` says how."""
    try:
        with path.open("rb") as file:
            content = _bounded(file.read(MAX_MEGABYTES * MEGABYTE + 1), "it")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = {}
            for name in names:
                if f"{name}.npy" in archive.namelist():
                    with archive.open(f"{name}.npy") as member:
                        members[name] = member.read(MAX_MEGABYTES * MEGABYTE + 1)
                    if len(members[name]) > MAX_MEGABYTES * MEGABYTE:
                        break
    except MemoryError:
        raise
    except Exception:  # zipfile and its decompressors have no common error
        raise ValueError("it is not a whole .npz file") from None
    return {name: _array(name, _bounded(data, f"`{name}`")) for name, data in members.items()}


def _bounded(data: bytes, what: str) -> bytes:
    if len(data) > MAX_MEGABYTES * MEGABYTE:
        raise ValueError(f"{what} is larger than {MAX_MEGABYTES} MB")
    return data


def _array(name: str, data: bytes) -> NDArray[Any]:
    """NumPy would allocate whatever size the header declares, so that is checked first."""
    stream = io.BytesIO(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            np.lib.format.read_magic(stream)
            shape, _, kind = np.lib.format.read_array_header_1_0(stream)
            if math.prod(shape) * kind.itemsize == len(data) - stream.tell():
                array: NDArray[Any] = np.load(io.BytesIO(data), allow_pickle=False)
                return array
    except MemoryError:
        raise
    except Exception:  # the header goes through Python's own tokenizer and parser
        pass
    raise ValueError(f"`{name}` is not a whole array of numbers")
