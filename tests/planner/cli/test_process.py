"""What only a process of its own can show."""

import os
import select
import signal
import sys

import pytest

from commands import finish, start_python
from planner.runtime.budget import OUT_OF_MEMORY
from samples import ENDLESS, MONKEY, case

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


def test_output_survives_an_ascii_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    result = finish(start_python("-m", "planner", case("japanese"), environment=ascii_only))
    assert (result.code, result.err) == (0, "")
    assert "cost 2" in result.out


@pytest.mark.parametrize("arguments", [[MONKEY], ["--help"], ["missing.strips", "--json"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = finish(start_python("-m", "planner", *arguments, stdout=writer))
    os.close(writer)
    assert result.code == 141
    assert "Error" not in result.err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_named():
    with open("/dev/full", "w") as full:
        result = finish(start_python("-m", "planner", MONKEY, stdout=full))
    assert (result.code, result.err) == (2, "The output failed: No space left on device\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
def test_running_out_of_memory_is_a_limit(tmp_path):
    import resource

    (task := tmp_path / "task.strips").write_text("Initial state: " + "at(a,b) " * 3 * 10**6)
    cap = (120 * 2**20,) * 2
    process = start_python(
        "-m",
        "planner",
        "check",
        task,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, cap),
    )
    result = finish(process)
    assert (result.code, result.err) == (4, "Stopped: the machine ran out of memory\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
@pytest.mark.parametrize("megabytes", [100, 170, 240, 310])
def test_too_little_room_for_numpy_and_scipy_is_a_limit(megabytes):
    import resource

    cap = (megabytes * 2**20,) * 2
    lake = MONKEY.with_name("frozen-lake.strips")
    process = start_python(
        "-m", "planner", lake, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, cap)
    )
    result = finish(process)
    assert (result.code, result.err) in ((0, ""), (4, ""), (4, f"Stopped: {OUT_OF_MEMORY}\n"))


def test_ctrl_c_during_start_up():
    script = """import sys
class Interrupter:
    def find_spec(self, name, *_):
        if name == "click":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupter())
import planner.__main__"""
    result = finish(start_python("-c", script, MONKEY, "--json"))
    assert (result.code, result.err) == (130, "Interrupted.\n")
    assert result.json == {"status": "interrupted"}


@pytest.mark.parametrize(("setting", "has_codes"), [("", True), ("1", False)])
def test_no_color_leaves_out_escape_codes(endless, setting, has_codes):
    screen, terminal = os.openpty()
    environment = {"NO_COLOR": setting, "TERM": "xterm"}
    process = start_python("-m", "planner", endless, stderr=terminal, environment=environment)
    shown = os.read(screen, 1000) if select.select([screen], [], [], 30)[0] else b""
    process.kill()
    finish(process)
    os.close(screen)
    os.close(terminal)
    assert (b" s  " in shown, b"\x1b" in shown) == (True, has_codes)
