"""The compiled and the uncompiled code are one program."""

import shutil
import zlib

import pytest

import planner
from commands import finish, start_python
from planner.runtime.build import ROOT, stale_sources
from samples import CHECKOUT

RESULTS = CHECKOUT / "tests/support/print_results.py"
needs_compiled = pytest.mark.skipif(not planner.COMPILED, reason="there is no compiled build")


@needs_compiled
def test_uncompiled_code_gives_the_same_results(tmp_path):
    built = shutil.ignore_patterns("*.so", "*.pyd", "_generated.py", "__pycache__")
    for package in ("planner", "rl"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=built)
    script = (
        f"import runpy, sys; sys.path.append({str(RESULTS.parent)!r}); "
        f"runpy.run_path({str(RESULTS)!r})"
    )
    # Different hash seeds also show that no result depends on the order of a set.
    started = [
        start_python("-c", script, root=root, environment={"PYTHONHASHSEED": seed})
        for root, seed in ((ROOT, "1"), (tmp_path, "2"))
    ]
    compiled, uncompiled = map(finish, started)
    assert (compiled.err, uncompiled.err) == ("", "")
    first, second = compiled.out.splitlines(), uncompiled.out.splitlines()
    assert (first[0], second[0]) == ("compiled: True", "compiled: False")
    assert len(first) > 500
    assert first[1:] == second[1:]


@needs_compiled
def test_every_module_with_declarations_is_compiled():
    for path in [*ROOT.glob("planner/**/*.pxd"), *ROOT.glob("rl/**/*.pxd")]:
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        is_python = __import__(name, fromlist=["_"]).__file__.endswith(".py")
        assert is_python == (path.stem == "machine"), name


def test_an_edit_after_the_build_is_noticed(tmp_path):
    (tmp_path / "planner/runtime").mkdir(parents=True)
    (tmp_path / "planner/runtime/compiled_from.txt").write_text(f"{zlib.crc32(b'old')} hot.py\n")
    (tmp_path / "hot.py").write_text("old")
    assert stale_sources(tmp_path) == []
    (tmp_path / "hot.py").write_text("new")
    assert stale_sources(tmp_path) == ["hot.py"]
