import os
import re
import shutil
import subprocess

import matplotlib
import pytest

import planner
import rl
from commands import finish, plan, start_python
from samples import MONKEY, case, files_of

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
TRAP = "x<script>document.title=1</script><img/src=x>$^$"
HOSTILE = f"""(define (domain d) (:predicates (done))
  (:action {TRAP} :parameters (?x) :effect (done)))
  (define (problem p) (:objects {TRAP}) (:init) (:goal (done)))"""
# Added to the page, to report what the browser made of it.
PROBE = """<script>document.body.dataset.found = JSON.stringify([
  document.scripts.length - 1 + document.images.length,
  performance.getEntriesByType("resource").length,
  [...document.querySelectorAll("svg")].filter(each => each.getBBox().width > 300).length,
  document.documentElement.scrollWidth <= innerWidth,
  document.querySelectorAll("ol").length,
]).replace(/[\\[\\]]/g, "")</script>"""


def report(tmp_path, *files, code=0):
    page = tmp_path / "report.html"
    assert plan("compare", *files, "--seeds", 2, "--steps", 300, "--report", page).code == code
    return page.read_text(encoding="utf-8")


def test_the_page_opens_with_the_finding(tmp_path):
    page = report(tmp_path, MONKEY)
    marks = [
        "The least cost is 4",
        "<table",
        "optimum",
        "Cumulative regret",
        "GO monkey",
        "Made by plan",
    ]
    assert sorted(marks, key=page.index) == marks
    identifiers = re.findall(r' id="([^"]+)"', page)
    assert len(identifiers) == len(set(identifiers))


@pytest.mark.parametrize(
    ("files", "code", "words"),
    [
        ([case("looping-trap")], 0, "chance 0.7"),
        ([case("goal-already-true")], 0, "The goal holds at the start"),
        ([case("japanese")], 0, "移動"),
        (files_of("pddl/unsolvable-goals-conflict"), 3, "No plan exists"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_every_kind_of_task_has_a_page(tmp_path, files, code, words):
    assert words in report(tmp_path, *files, code=code)


def test_plots_ignore_the_users_style_and_leave_it_alone():
    comparison = rl.compare(planner.load(MONKEY), agents=["sarsa"], seeds=1, steps=100)
    plain = rl.report(comparison)
    style = {"text.usetex": True, "font.size": 40, "savefig.bbox": "tight", "axes.grid": True}
    with matplotlib.rc_context(style):
        assert rl.report(comparison) == plain
        assert {name: matplotlib.rcParams[name] for name in style} == style


@pytest.mark.parametrize(("backend", "kept"), [("not-installed", "None"), ("pdf", "pdf")])
def test_plots_need_no_backend_and_leave_the_users(backend, kept):
    script = (
        "import os, rl.presentation.plots, matplotlib\n"
        "print(os.environ['MPLBACKEND'], matplotlib.get_backend(auto_select=False))"
    )
    result = finish(start_python("-c", script, environment={"MPLBACKEND": backend}))
    assert result.out.split() == [backend, kept], result.err


def test_a_failing_report_keeps_the_table(tmp_path, monkeypatch):
    monkeypatch.setattr("rl.presentation.plots.Plot.svg", lambda self: 1 / 0)
    result = plan("compare", MONKEY, "--seeds", 1, "--steps", 100, "--report", tmp_path / "r.html")
    assert (result.code, "q-learning" in result.out) == (2, True)
    assert "r.html cannot be drawn: ZeroDivisionError" in result.err


def test_names_stay_text(tmp_path):
    (tmp_path / "<b>.pddl").write_text(HOSTILE)
    page = report(tmp_path, tmp_path / "<b>.pddl")
    assert "&lt;script&gt;" in page
    assert not re.search("<(script|img|b)\\b", page)


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
@pytest.mark.parametrize(("hostile", "found"), [(False, "0,0,3,true"), (True, "0,0,2,true")])
def test_in_a_browser(tmp_path, hostile, found):
    (tmp_path / "task.pddl").write_text(HOSTILE)
    page = report(tmp_path, tmp_path / "task.pddl" if hostile else MONKEY)
    (tmp_path / "probed.html").write_text(
        page.replace("</body>", f"{PROBE}</body>"), encoding="utf-8"
    )
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom"
    flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [
        CHROMIUM,
        *(f"--{flag}" for flag in flags.split()),
        f"--user-data-dir={tmp_path / 'user'}",
    ]
    shown = subprocess.run(
        [*command, (tmp_path / "probed.html").as_uri()], capture_output=True, text=True, timeout=120
    )
    assert f'data-found="{found},{page.count("<ol>")}"' in shown.stdout
