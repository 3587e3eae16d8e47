"""A Dask cluster as a sweep's workers. Dask is optional, so it is imported lazily."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

lazy import distributed

from planner.errors import LimitReached, SettingError
from planner.runtime.budget import MEGABYTE
from planner.source import printable
from rl.sweeps.executors import RESUMES, Workers

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 15  # enough for Dask to restart one
_MEMORY_SHARE = 0.75  # Dask pauses a worker at 0.8 of its limit


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    """The workers need this package installed."""
    try:
        connect: Any = distributed.Client  # Dask has no annotations for it
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except ImportError:
        raise SettingError('a cluster needs Dask: run `pip install ".[cluster]"`') from None
    except (OSError, ValueError) as error:
        raise SettingError(printable(f"no Dask scheduler answers at {address}: {error}")) from None
    # After a failure, which the sweep explains, Dask logs a traceback for each unfinished run.
    logging.disable(logging.ERROR)
    try:
        with client:
            yield client.get_executor(pure=False)
    finally:
        logging.disable(logging.NOTSET)


def workers_of(executor: Executor) -> Workers:
    is_dask = type(executor).__module__.startswith("distributed.")
    return _Cluster(executor) if is_dask else Workers(executor)


class _Cluster(Workers):
    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self._client = vars(executor)["_client"]
        self._empty_since: float | None = None

    def memory_limit(self) -> Callable[[], float | None]:
        return _worker_memory_limit

    def check(self) -> None:
        if self._client.nthreads(callback_timeout=_CONNECT_SECONDS):
            self._empty_since = None
            return
        self._empty_since = self._empty_since or time.monotonic()
        if time.monotonic() - self._empty_since >= _SECONDS_WITHOUT_WORKERS:
            address = self._client.scheduler.address
            raise LimitReached(
                f"the Dask scheduler at {address} has had no workers for "
                f"{_SECONDS_WITHOUT_WORKERS} s. Start some with `dask worker {address}`. {RESUMES}"
            )

    def cause(self, error: Exception) -> str | None:
        if isinstance(error, distributed.KilledWorker):
            return (
                f"the Dask worker at {error.last_worker.address} crashed or was killed, "
                "perhaps for lack of memory"
            )
        is_lost = isinstance(error, CancelledError | distributed.comm.core.CommClosedError)
        if is_lost or self._client.status != "running":
            return "the connection to the Dask scheduler was lost"
        return None


def _worker_memory_limit() -> float | None:
    """Dask has already shared the machine's or the container's memory among its workers."""
    limit = distributed.get_worker().memory_manager.memory_limit
    return int(limit * _MEMORY_SHARE / MEGABYTE) if limit else None
