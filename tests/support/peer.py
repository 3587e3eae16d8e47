"""Fast Downward as an oracle, where it is installed."""

import importlib.util
import re
import subprocess
import sys
from pathlib import Path

import pytest

_PACKAGE = importlib.util.find_spec("up_fast_downward")
needs_peer = pytest.mark.skipif(_PACKAGE is None, reason="needs the `benchmark` extra")


def peer_cost(folder, *files):
    """The least cost, or None if it proves that there is no plan. It leaves `sas_plan`."""
    driver = Path(_PACKAGE.origin).parent / "downward/fast-downward.py"
    command = [sys.executable, driver, *files, "--search", "astar(blind())"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert run.returncode in (0, 10, 11), run.stdout + run.stderr
    return None if run.returncode else int(re.search(r"Plan cost: (\d+)", run.stdout)[1])
