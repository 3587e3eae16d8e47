"""Where a sweep's runs go: local processes, or an executor that the caller gives."""

import os
import queue
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

import loky
import psutil

from planner.errors import LimitReached, SettingError
from planner.runtime.budget import default_memory_limit
from planner.source import printable
from rl.experiments.sweep_results import Row
from rl.sweeps.jobs import Job
from rl.sweeps.parcels import Parcel

RESUMES = "The finished runs are kept, and the same command resumes."
_MIN_WORKER_MEGABYTES = 512  # by default there are fewer workers, rather than smaller ones
_POLL_SECONDS = 1


class Workers:
    """Runs jobs on an executor, and explains its failures."""

    def __init__(self, executor: Executor) -> None:
        self.executor = executor

    def rows(self, jobs: list[Job]) -> Iterator[Row]:
        """In the order in which they end. Every finished row comes before a failure is raised."""
        ended: queue.SimpleQueue[Future[Row | str]] = queue.SimpleQueue()
        memory_limit = self.memory_limit()
        try:
            for job in jobs:
                self.executor.submit(Parcel(job, memory_limit)).add_done_callback(ended.put)
            for _ in jobs:
                if isinstance(result := self._next(ended).result(), str):
                    raise SettingError(printable(f"{result} {RESUMES}"))
                yield result
        except Exception as error:
            while not ended.empty():
                future = ended.get()
                is_good = not future.cancelled() and future.exception() is None
                if is_good and isinstance(result := future.result(), Row):
                    yield result
            if cause := self.cause(error):
                raise LimitReached(printable(f"{cause}. {RESUMES}")) from None
            raise

    def _next[T](self, ended: queue.SimpleQueue[T]) -> T:
        while True:
            with suppress(queue.Empty):
                return ended.get(timeout=_POLL_SECONDS)
            self.check()

    def memory_limit(self) -> Callable[[], float | None]:
        """A function that gives a worker its default limit. Threads share their process's."""
        is_pool = isinstance(self.executor, ProcessPoolExecutor | loky.ProcessPoolExecutor)
        return partial(_memory_share, vars(self.executor)["_max_workers"] if is_pool else 1)

    def check(self) -> None:
        """Called once a second while waiting. Raises if no run can finish any more."""

    def cause(self, error: Exception) -> str | None:
        """Why the executor failed. None if the error is the job's own."""
        if isinstance(error, CancelledError):
            return "the executor cancelled a run"
        if not isinstance(error, BrokenExecutor):
            return None
        if isinstance(self.executor, ProcessPoolExecutor):
            return (
                "a worker of the executor ended. Either the script that made the executor lacks "
                '`if __name__ == "__main__":`, or the worker was killed'
            )
        return "a worker crashed or was killed, perhaps for lack of memory"


def _memory_share(processes: int) -> float | None:
    return max(default_memory_limit() // processes, 1) if processes > 1 else None


@contextmanager
def local_workers(jobs: int | None, runs: int) -> Iterator[Workers]:
    """A pool of processes, which end with the block or when this process is killed.

    Unlike those of `multiprocessing`, loky's workers do not run the user's script again.
    """
    count = jobs or min(loky.cpu_count(), int(default_memory_limit() // _MIN_WORKER_MEGABYTES))
    executor = loky.ProcessPoolExecutor(
        max(min(count, runs), 1), initializer=_start_worker, initargs=(os.getpid(),)
    )
    try:
        with warnings.catch_warnings():
            # Loky takes a large task for a leak, and replaces its worker between two runs.
            warnings.filterwarnings("ignore", "A worker was restarted")
            yield Workers(executor)
    except BaseException:
        executor.shutdown(kill_workers=True)
        raise
    executor.shutdown()


def _start_worker(parent_id: int) -> None:
    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=watch, daemon=True).start()
