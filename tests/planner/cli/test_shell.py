"""Help and completion."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.shell_completion import ShellComplete

from commands import plan
from planner.cli import commands
from planner.cli.main import run
from samples import MONKEY


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cheese.strips").touch()
    Path("chess").mkdir()


@pytest.mark.parametrize("command", commands.COMMANDS)
def test_help_has_an_example(command):
    result = plan(command, "--help")
    assert result.code == 0
    assert "plan " in result.out.partition("Example")[2]


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("che", ["check", "cheese.strips", f"chess{os.sep}"]),
        ("chee", ["<file>"]),
        ("--opt", ["--optimal"]),
        ("--fast ", ["<file>"]),
        ("domain.pddl pro", ["<file>"]),
        ("task.strips --nest", ["--nesting-limit"]),
        ("task.strips --search bf", ["bfs"]),
        ("validate task.strips --plan ", ["<file>"]),
        ("convert task.strips --to p", ["pddl"]),
        ("convert task.strips --out ", ["<dir>"]),
        ("compare task.strips --agents sarsa,q-s", ["sarsa,q-shaped"]),
        ("graph task.strips --agent dy", ["dyna-q"]),
        ("examples monkey-j", ["monkey-japanese"]),
    ],
)
def test_completion(line, offers):
    *words, incomplete = line.split(" ")
    items = ShellComplete(commands.plan, {}, "plan", "").get_completions(words, incomplete)
    assert [item.value if item.type == "plain" else f"<{item.type}>" for item in items] == offers


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("bash"), reason="needs Bash 4.4")
def test_bash_completes_with_the_script():
    Path("plan").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m planner "$@"\n')
    Path("plan").chmod(0o755)
    script = """eval "$(./plan completion bash)"
        COMP_WORDS=(plan va); COMP_CWORD=1; _plan_completion ./plan; echo "${COMPREPLY[@]}" """
    assert subprocess.check_output(["bash", "-c", script], text=True) == "validate\n"


def test_click_expands_patterns_on_windows(monkeypatch, capsys):
    Path("cheese.strips").write_bytes(MONKEY.read_bytes())
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["plan", "ch*.strips"])
    assert (run(), "GRASP" in capsys.readouterr().out) == (0, True)
