"""Pickles a job for a worker, which may lack this package or have another version of it."""

import io
import pickle
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import cloudpickle

import planner
from planner.errors import SettingError
from rl.agents import AGENTS
from rl.experiments.sweep_results import Row
from rl.sweeps.fingerprints import class_digest
from rl.sweeps.jobs import Job, run_job


@dataclass(frozen=True)
class Parcel:
    """Call it to get the job's row, or the reason why this worker cannot run the job."""

    job: Job
    default_memory_limit: Callable[[], float | None]  # called in the worker
    __name__ = "sweep"  # what Dask's dashboard calls the task

    def __call__(self) -> Row | str:
        limit = self.job.setup.memory_limit or self.default_memory_limit()
        return run_job(self.job._replace(setup=replace(self.job.setup, memory_limit=limit)))

    def __reduce__(self) -> tuple[Any, ...]:
        """Uses cloudpickle with any executor, so that a script's or notebook's class is sent."""
        buffer = io.BytesIO()
        try:
            _Pickler(buffer).dump((self.job, self.default_memory_limit, _agent_digest(self.job)))
        except (pickle.PicklingError, TypeError) as error:
            cause = f"the agent {self.job.method} cannot be sent to a worker: {error}"
            raise SettingError(cause) from None
        opener = _opener(planner.__version__, self.job.method, buffer.getvalue())
        return pickle.loads, (cloudpickle.dumps(opener),)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        """Cloudpickle would send only the name of a script's `functools.cache` function."""
        if hasattr(type(value), "cache_info") and value.__module__ == "__main__":
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def _agent_digest(job: Job) -> str | None:
    if job.kind is None or job.kind in AGENTS.values():
        return None
    return class_digest(job.kind, with_data=False)


def _opener(version: str, method: str, content: bytes) -> Callable[[], Row | str]:
    """A nested function is pickled whole. Even its annotations must not name this package."""

    def open_and_run() -> Any:
        import socket

        worker, fix = f"a worker on {socket.gethostname()}", f"Install plan-lab {version} there."
        try:
            from planner import __version__
        except ImportError as error:
            return f"{worker} cannot import this package: {error}. {fix}"
        if __version__ != version:
            return f"{worker} has version {__version__} of this package. {fix}"
        from rl.sweeps.parcels import unpack_and_run

        return unpack_and_run(worker, method, content)

    return open_and_run


def unpack_and_run(worker: str, method: str, content: bytes) -> Row | str:
    try:
        job, default_memory_limit, code = pickle.loads(content)
    except (ImportError, AttributeError) as error:
        return f"{worker} cannot import the agent {method}: {error}. Install its module there."
    if _agent_digest(job) != code:
        return (
            f"{worker} has other code for the agent {method}. If you have edited its module, "
            "restart Python, and the workers of a cluster."
        )
    return Parcel(job, default_memory_limit)()
