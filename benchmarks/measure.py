"""Runs whole processes on one core, and records their time and peak memory. Needs Linux."""

import compileall
import contextlib
import importlib.util
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

CHECKOUT = Path(__file__).resolve().parents[1]
PLAN = [str(Path(sys.executable).with_name("plan"))]
Command = Sequence[str | Path]


class Measured(NamedTuple):
    seconds: float
    megabytes: float  # resident, of the largest process
    output: str
    code: int | None  # None if it ran out of time
    files: dict[str, str]  # the plans that it wrote

    @property
    def json(self) -> Any:
        return json.loads(self.output)


def measure(
    command: Command, exit_codes: Container[int] | None = (0,), time_limit: float | None = None
) -> Measured:
    """Any other exit code ends the benchmark, unless `exit_codes` is None."""
    # An empty working folder, so that no checkout can hide the installed package.
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=subprocess.STDOUT, process_group=0
        )
        timer = threading.Timer(time_limit or 10**6, _kill, [process.pid])
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        finally:
            timer.cancel()
            _kill(process.pid)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
        files = {path.name: path.read_text() for path in Path(folder).glob("*plan")}
    if time_limit and seconds >= time_limit:
        return Measured(time_limit, usage.ru_maxrss / 1024, text, None, {})
    if exit_codes is not None and process.returncode not in exit_codes:
        sys.exit(f"{' '.join(map(str, command))} ended with {process.returncode}:\n{text}")
    return Measured(seconds, usage.ru_maxrss / 1024, text, process.returncode, files)


def _kill(group: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(group, signal.SIGKILL)


def in_turns(
    commands: Sequence[Command], rounds: int, exit_codes: Container[int] = (0,)
) -> list[list[Measured]]:
    """Each command's measurements. They take turns, so that they share the machine's moods."""
    turns = [[measure(command, exit_codes) for command in commands] for _ in range(rounds)]
    return [list(column) for column in zip(*turns, strict=True)]


def median_seconds(runs: Iterable[Measured]) -> float:
    return statistics.median(run.seconds for run in runs)


def prepare() -> None:
    """Pins to one core, and refuses to time anything but this checkout, freshly compiled.

    This process never imports the planner: a child's peak memory starts at its parent's.
    """
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    script = "import planner; print(planner.COMPILED, planner.__file__)"
    found = measure([sys.executable, "-W", "error::UserWarning", "-c", script]).output.strip()
    if found != f"True {CHECKOUT / 'planner' / '__init__.py'}":
        sys.exit(f"Run `pip install -e .` with a C compiler first. Compiled, and where: {found}")
    for package in ("planner", "rl"):
        compileall.compile_dir(CHECKOUT / package, quiet=1)


def fast_downward() -> list[str]:
    """The peer's command, byte-compiled as its users have it."""
    package = importlib.util.find_spec("up_fast_downward")
    if package is None or package.origin is None:
        sys.exit('The peer is missing: run `pip install -e ".[benchmark]"`.')
    folder = Path(package.origin).parent / "downward"
    measure([sys.executable, "-m", "compileall", "-q", folder])
    return [sys.executable, str(folder / "fast-downward.py")]


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))
