"""The examples in the README and the docs do what they show. Each runs in a scratch folder."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import planner
from commands import plan
from pages import PAGES, blocks_of, broken_links
from planner.runtime.build import ROOT
from samples import CHECKOUT, DOMAINS, MONKEY, read

TUTORIAL = CHECKOUT / "docs/tutorial.md"  # its blocks build on each other
BLOCKS = [block for page in PAGES if page != TUTORIAL for block in blocks_of(page)]
PYTHON, QUOTATIONS = ("python", "py"), ("", "text")
# Commands that install, build, test or benchmark. CI runs the README's own.
NOT_RUN = re.compile(
    r"(\w+=\S+ )*(\S*/)?(pip|pipx|uv|git|pytest|ruff|mypy|lint-imports|cibuildwheel"
    r"|source \S+/activate|python3? (-m (venv|pip|build)|benchmarks/\S+)|\.ci/run)(\s|$)"
)
OPTIONAL_LIBRARIES = ("sb3_contrib", "unified_planning")


def blocks(*kinds):
    return [block for block in BLOCKS if block.kind in kinds]


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """With the example tasks, and the files that the docs take a reader to have."""
    shutil.copytree(DOMAINS, tmp_path / "domains")
    domain, problem = planner.convert(planner.load(MONKEY), "pddl").values()
    (tmp_path / "domain.pddl").write_text(domain)
    for name in ("problem", "p01", "p02", "p03"):
        (tmp_path / f"{name}.pddl").write_text(problem)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def test_every_block_is_of_a_kind_that_is_run():
    covered = blocks("console", "sh", "strips", "pddl", "diagram", *PYTHON, *QUOTATIONS)
    assert [f"{block} ({block.kind})" for block in BLOCKS if block not in covered] == []


@pytest.mark.parametrize("block", blocks("diagram"), ids=str)
def test_a_diagram_names_real_folders(block):
    folders = re.findall(r"\b(?:planner|rl)/\w+", block.text)
    assert folders
    assert [folder for folder in folders if not (CHECKOUT / folder).is_dir()] == []


def without_times(text):
    return re.sub(r"[\d.]+ m?s\b", "TIME", text).strip()


def check_console(text):
    """Commands, each perhaps after `printf ... |`, and then what they print."""
    before, *examples = re.split(r"^\$ ", text, flags=re.M)
    assert not before
    for example in examples:
        command, _, shown = example.partition("\n")
        words, typed = shlex.split(command), ""
        if words[0] == "printf":
            typed, words = words[1].replace("\\n", "\n"), words[3:]
        assert words[0] == "plan"
        finished = plan(*words[1:], typed=typed)
        printed = finished.out or finished.err
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        checker = doctest.OutputChecker()
        assert checker.check_output(without_times(shown), without_times(printed), flags), printed


@pytest.mark.parametrize("block", blocks("console"), ids=str)
def test_commands_and_their_output(block, scratch):
    check_console(block.text)


def commands_to_run(text):
    commands = re.split(r"\n| && ", re.sub(r"\\\n|(?m:(^| )#.*)", "", text))
    return [each for each in map(str.strip, commands) if each and not NOT_RUN.match(each)]


@pytest.mark.skipif(not planner.COMPILED, reason="their default budgets take minutes uncompiled")
@pytest.mark.skipif(not shutil.which("bash"), reason="there is no bash")
@pytest.mark.parametrize(
    "block", [block for block in blocks("sh") if commands_to_run(block.text)], ids=str
)
def test_shell_commands(block, scratch):
    script = "\n".join(commands_to_run(block.text)).replace(".venv/bin/", "")
    assert re.search(r"\bplan\b", script), "it neither calls plan, nor installs or benchmarks"
    script = script.replace("plan sweep ", "plan sweep --steps 500 ")  # by default, for minutes
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = {name: value for name, value in os.environ.items() if "XDG_" not in name}
    finished = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        env={
            **environment,
            "PATH": path,
            "PYTHONPATH": str(ROOT),
            "HOME": str(scratch),
            "MPLCONFIGDIR": font_cache(),
        },
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert finished.returncode == 0, finished.stdout + finished.stderr


def font_cache():
    """Matplotlib would otherwise list the fonts again for each new home folder."""
    import matplotlib

    return matplotlib.get_cachedir()


def test_the_tutorial(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    task = tmp_path / "slide.strips"
    for block in blocks_of(TUTORIAL):
        if block.kind == "strips":
            task.write_text(block.text)
        elif block.kind == "diff":
            old, new = (line[1:] for line in block.text.splitlines())
            assert task.read_text().count(old) == 1
            task.write_text(task.read_text().replace(old, new))
        else:
            check_console(block.text)
    assert "DEAD END" in (tmp_path / "slide.svg").read_text("utf-8")
    assert "q-learning" in (tmp_path / "report.html").read_text("utf-8")


def skip_without_its_library(block):
    for library in OPTIONAL_LIBRARIES:
        if library in block.text:
            pytest.importorskip(library)


def file_name(block):
    """A block that starts with a comment such as `# agent.py` is that file."""
    return (found := re.match(r"# (\w+\.py)\n", block.text)) and found[1]


SCRIPTS = [block for block in blocks(*PYTHON) if ">>>" not in block.text and not file_name(block)]


@pytest.mark.parametrize("block", SCRIPTS, ids=str)
def test_python_scripts(block, scratch):
    skip_without_its_library(block)
    exec(compile(block.text, str(block), "exec"), {"__name__": "__main__"})


@pytest.mark.parametrize(
    "page",
    dict.fromkeys(block.page for block in blocks(*PYTHON) if block not in SCRIPTS),
    ids=lambda page: page.name,
)
def test_python_sessions(page, scratch):
    """A page's blocks share their names, and must import the files that it shows."""
    names, files = {}, []
    for block in blocks(*PYTHON):
        if block.page != page or block in SCRIPTS:
            continue
        skip_without_its_library(block)
        if name := file_name(block):
            files.append(Path(name))
            files[-1].write_text(block.text)
            sys.path_importer_cache.pop(str(scratch), None)
            continue
        session = doctest.DocTestParser().get_doctest(
            block.text, names, str(block), str(page), block.line
        )
        failed, tried = doctest.DocTestRunner(verbose=False).run(session, clear_globs=False)
        assert (failed, tried > 0) == (0, True), block
        names = session.globs
    assert [file for file in files if not sys.modules.pop(file.stem, None)] == []


@pytest.mark.parametrize("block", blocks("strips"), ids=str)
def test_tasks(block):
    assert read(block.text).operators


def check_pddl(texts):
    """Each is a part of an example task, or a domain, or a problem for the last domain."""
    unread = []
    for text in texts:
        if re.search(r"\(define\s*\(domain", text):
            unread, domain = [*unread, text], [text]
        if re.search(r"\(define\s*\(problem", text):
            assert read(*dict.fromkeys([*domain, text])).operators
            unread = [each for each in unread if each not in domain]
        elif text not in unread:
            unread.append(text)
    assert [text for text in unread if not is_quoted(text, example_tasks())] == []


def test_pddl():
    for page in PAGES:
        check_pddl([block.text for block in blocks("pddl") if block.page == page])


def example_tasks():
    return [
        path.read_text("utf-8")
        for kind in ("strips", "pddl")
        for path in DOMAINS.rglob(f"*.{kind}")
    ]


def is_quoted(text, originals):
    return any(" ".join(text.split()) in " ".join(each.split()) for each in originals)


@pytest.mark.parametrize("block", blocks(*QUOTATIONS), ids=str)
def test_plain_blocks_quote_a_task_or_real_output(block, scratch):
    shutil.copy(MONKEY, scratch)
    Path("plan.txt").write_text("(go a c)\n(push c b)\n(go b a)\n(climb b)\n")
    monkey = planner.load(MONKEY)
    outputs = [
        planner.plan_text(monkey, planner.solve(monkey).plan[:2]),
        plan("validate", "monkey.strips", "--plan", "plan.txt").out,
    ]
    assert is_quoted(block.text, [*example_tasks(), *outputs]), "make it a block that can be run"


@pytest.mark.parametrize("page", [*PAGES, CHECKOUT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links(page):
    assert broken_links(page) == []


def test_these_checks_can_fail(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `.strips` format\n[a](#the-strips-format) [b](#gone) ![c](gone.png) [d](page.md)\n"
        "- A list\n  ```toml\n  # gone\n  ```\n"
    )
    assert broken_links(page) == ["#gone", "gone.png"]
    assert [(block.kind, block.text) for block in blocks_of(page)] == [("toml", "# gone\n")]
    assert commands_to_run("A=1 pip install . && plan x  # why\n.ci/run\nls") == ["plan x", "ls"]
    domain, problem = planner.convert(planner.load(MONKEY), "pddl").values()
    check_pddl([domain, problem])
    with pytest.raises(planner.InputError):
        check_pddl([domain, problem.replace(":init", ":start")])
    with pytest.raises(AssertionError):
        check_pddl(["(:action nowhere)"])
