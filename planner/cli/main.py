"""The entry point. It imports next to nothing, so that it can answer Ctrl-C during start-up."""

import gc
import io
import os
import sys

from planner.cli.exit_codes import BAD_INPUT, CLOSED_PIPE, INTERRUPTED
from planner.cli.libraries import guard_libraries
lazy from planner.cli.commands import dispatch


def main() -> None:
    gc.set_threshold(200_000)  # tasks are millions of small objects without cycles
    guard_libraries()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    try:
        code = run()
    except BrokenPipeError:
        code = CLOSED_PIPE
        _discard_output()
    except OSError as error:  # such as a full disk
        code = BAD_INPUT
        subject = error.filename or "The output failed"
        print(f"{subject}: {error.strerror or error}", file=sys.stderr)
        _discard_output()
    _exit_if_a_thread_runs(code)
    gc.freeze()  # skips the garbage collection at exit
    sys.exit(code)


def run(arguments: list[str] | None = None) -> int:
    """Runs the command line, by default the process's own, and returns the exit code."""
    try:
        return dispatch(arguments)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        if "--json" in (sys.argv if arguments is None else arguments):
            print('{"status": "interrupted"}')
        return INTERRUPTED


def _exit_if_a_thread_runs(code: int) -> None:
    """A limit may abandon a factorisation in its thread (`linear.py`). Exit would wait for it."""
    threading = sys.modules.get("threading")
    if threading and sum(not thread.daemon for thread in threading.enumerate()) > 1:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(code)


def _discard_output() -> None:
    """Python would otherwise fail again at exit, when it flushes what is left."""
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
