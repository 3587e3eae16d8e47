"""Where a sweep's runs go: local processes, or a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from ctypes import c_bool
from importlib import import_module

from planner.errors import SettingError
from planner.source import printable

_CONNECT_SECONDS = 10


@contextmanager
def local_executor(jobs: int | None) -> Iterator[Executor]:
    """Its processes end when the block does, or when this process is killed."""
    is_over = multiprocessing.RawValue(c_bool, False)
    executor = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(is_over,))
    try:
        yield executor
    except BaseException:
        is_over.value = True
        raise
    finally:
        executor.shutdown(cancel_futures=True)


def _start_worker(is_over: c_bool) -> None:
    def watch() -> None:
        parent = multiprocessing.parent_process()
        while parent and parent.is_alive() and not is_over.value:
            time.sleep(0.1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    """The workers need this package installed."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise SettingError('a cluster needs Dask: run `pip install ".[cluster]"`') from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SettingError(printable(f"no Dask scheduler answers at {address}: {error}")) from None
    with client:
        yield client.get_executor(pure=False)
