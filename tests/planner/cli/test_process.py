"""What only a process of its own can show."""

import os
import select
import signal
import sys

import pytest

from commands import finish, start_python
from samples import ENDLESS, case

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal and signals")
LONG_RUNS = [
    (["--optimal"], b"states expanded"),
    (["--fast"], b"states expanded"),
    (["learn", "--steps", 10**12], b"steps"),
]


@pytest.fixture
def endless(tmp_path):
    (tmp_path / "task.strips").write_text(ENDLESS)
    return tmp_path / "task.strips"


@pytest.mark.parametrize(("arguments", "progress"), LONG_RUNS)
def test_a_long_run_shows_progress_and_stops_at_ctrl_c(endless, arguments, progress):
    screen, terminal = os.openpty()
    process = start_python(
        *("-m", "planner", *arguments, endless, "--json", "--time-limit", 60),
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    shown = b""
    while progress not in shown and select.select([screen], [], [], 30)[0]:
        shown += os.read(screen, 1000)
    process.send_signal(signal.SIGINT)
    result = finish(process)
    os.close(screen)
    os.close(terminal)
    assert progress in shown
    assert (result.code, result.json) == (130, {"status": "interrupted"})


@pytest.mark.parametrize("arguments", [["--optimal"], ["learn", "--steps", 10**12]])
def test_the_memory_limit_ends_a_run_cleanly(endless, arguments):
    process = start_python("-m", "planner", *arguments, endless, "--memory-limit", 40)
    result = finish(process)
    assert (result.code, result.err) == (4, "")
    assert "memory limit of 40 MB" in result.out


def test_output_survives_a_terminal_without_unicode():
    ascii_only = {"PYTHONIOENCODING": "latin-1"}
    result = finish(start_python("-m", "planner", case("japanese"), environment=ascii_only))
    assert (result.code, result.err) == (0, "")
    assert "cost 2" in result.out
