import csv
import json
import shutil
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import planner
import rl
from commands import finish, plan, start_python
from rl.sweeps import clusters, executors
from rl.sweeps.fingerprints import class_digest
from samples import DOMAINS, WALK, corridor

SLIPPERY = "\nSLIDE IF at(x) road(x,y) OUTCOME 0.5 ADD at(y) DELETE at(x)"
OPTIONS = ["--agents", "q-learning,sarsa", "--seeds", 2, "--steps", 400]
FORMAT_1 = Path(__file__).parent / "sweep-format-1"  # `out` was written by version 0.1.0
AGENT = """
import functools, rl
RATE = 0.5
@functools.cache
def scaled(value): return RATE * value
class Parent(rl.TabularAgent):
    def update(self, state, action, reward, next_state):
        self.learn(state, action, reward, next_state, scaled(self.values[next_state]) + self.bonus)
class Mine(Parent):
    bonus = 0
    tags = {"a", "b", "c"}
"""


def write_files(tmp_path):
    texts = {
        "rules": WALK,
        "=short": corridor(2, operators=""),
        "長い$": corridor(5, operators=SLIPPERY),
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.strips").write_text(text)
    return [tmp_path / f"{name}.strips" for name in texts]


@pytest.fixture
def files(tmp_path):
    return write_files(tmp_path)


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """The folder of a sweep with one worker."""
    folder = tmp_path_factory.mktemp("alone")
    result = sweep(write_files(folder), folder / "out", *OPTIONS, "--jobs", 1)
    assert (result.code, result.err, result.json["runs"]) == (0, "", 6 + 7)
    return folder / "out"


def sweep(files, out, *options):
    """In a process of its own, since forking one that has threads is unsafe."""
    return finish(start_python("-m", "planner", "sweep", *files, "--out", out, *options, "--json"))


def rows(out):
    with (out / "runs.csv").open(encoding="utf-8", newline="") as file:
        return [row | {"seconds": ""} for row in csv.DictReader(file)]


def test_results_do_not_depend_on_the_workers(files, tmp_path, alone):
    result = sweep(files, tmp_path / "3", *OPTIONS, "--jobs", 3)
    assert (result.code, result.err, result.json["runs"]) == (0, "", 6 + 7)
    found = rows(alone)
    assert found == rows(tmp_path / "3")
    assert {(row["task"], row["optimum"]) for row in found} == {("'=short", "2"), ("長い$", "5")}
    compared = plan("compare", *files[:2], *OPTIONS, "--json").json["agents"][0]["runs"][1]
    assert float(found[3]["regret"]) == compared["curve"]["regret"][-1]
    assert "長い$" in (alone / "report.html").read_text(encoding="utf-8")


def test_a_dask_cluster_gives_the_same(files, tmp_path, alone):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=2, **options) as cluster:
        result = sweep(files, tmp_path / "dask", *OPTIONS, "--cluster", cluster.scheduler_address)
    assert result.code == 0, result.err
    assert rows(tmp_path / "dask") == rows(alone)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_it_resumes_after_a_kill(files, tmp_path, stop):
    out, options = tmp_path / "out", ["--agents", "q-learning", "--seeds", 150, "--steps", 400]
    process = start_python(
        *("-m", "planner", "sweep", *files, "--out", out, *options, "--jobs", 2),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    table = out / "runs.csv"
    while process.poll() is None and not (table.exists() and table.read_bytes().count(b"\n") > 5):
        time.sleep(0.005)
    workers = psutil.Process(process.pid).children()
    process.send_signal(stop)
    assert finish(process).code in (130, -signal.SIGKILL)  # this waits for the workers' pipes too
    assert workers
    saved = table.read_bytes().splitlines()
    with table.open("ab") as file:
        file.write(b"'=short,q-learning,149,sol")
    result = sweep(files, out, *options)
    assert result.json["new_runs"] == 305 - (len(saved) - 1) > 0
    assert set(saved) <= set(table.read_bytes().splitlines())
    assert (
        len({(row["task"], row["method"], row["seed"]) for row in rows(out)})
        == len(rows(out))
        == 305
    )


def test_a_folder_never_mixes_unlike_runs(files, tmp_path, alone):
    out = shutil.copytree(alone, tmp_path / "out")
    assert sweep(files[:2], out, *OPTIONS, "--seeds", 3).json["new_runs"] == 2
    before = (out / "runs.csv").read_bytes()
    assert (
        "epsilon 0.1, not 0.2"
        in plan("sweep", *files, "--out", out, *OPTIONS, "--epsilon", 0.2).err
    )
    files[1].write_text(corridor(3, operators=""))
    assert "has changed" in plan("sweep", *files, "--out", out, *OPTIONS).err
    (out / "sweep.json").unlink()
    assert "another program" in plan("sweep", *files, "--out", out, *OPTIONS).err
    assert (out / "runs.csv").read_bytes() == before


def test_a_fooled_planner_has_not_mastered_its_task(tmp_path):
    situations, _, rules = (DOMAINS / "tyres.strips").read_text().partition("DRIVE")
    (tmp_path / "rules").write_text("DRIVE" + rules)
    (tmp_path / "tyres").write_text(situations)
    with ThreadPoolExecutor(1) as executor:
        options = {"agents": ["sarsa"], "seeds": 1, "steps": 400, "executor": executor}
        rl.sweep(tmp_path / "rules", [tmp_path / "tyres"], tmp_path / "out", **options)
    assert "replanner mastered 0" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def quick_sweep(files, out, **options):
    with ThreadPoolExecutor(1) as executor:
        options = {"agents": ["q-learning"], "seeds": 2, "executor": executor} | options
        return rl.sweep(files[0], files[1:], out, **{"steps": 400} | options)


def agent_from(text):
    """As a notebook defines it: with no file."""
    exec(text, names := {"__name__": "__main__"})
    return names["Mine"]


def test_size_limits_reach_the_workers(files, tmp_path):
    result = sweep(files[:2], tmp_path / "out", *OPTIONS, "--ground-limit", 1, "--jobs", 1)
    assert result.code == 0
    assert {"--ground-limit" in row["note"] for row in rows(tmp_path / "out")} == {True}


def test_the_table_states_each_agents_dead_end_penalty(files, tmp_path):
    quick_sweep(files[:2], tmp_path / "given", dead_end_penalty=7.5)
    assert [row["dead_end_penalty"] for row in rows(tmp_path / "given")] == ["", "", "7.5", "7.5"]
    default = rl.learn(planner.load(*files[::2]), steps=400).settings.dead_end_penalty
    assert quick_sweep(files[::2], tmp_path / "default").rows[-1].dead_end_penalty == default > 0


def test_a_second_sweep_is_kept_out_of_a_busy_folder(files, tmp_path):
    out, others = tmp_path / "out", []

    def intrude(done, total):
        if done == 1:
            others.append(sweep(files, out, *OPTIONS))

    quick_sweep(files[:2], out, on_progress=intrude)
    assert (others[0].code, "another sweep is running" in others[0].err) == (2, True)
    assert len(rows(out)) == 4
    assert quick_sweep(files[:2], out, seeds=3).new_runs == 1


def test_a_changed_domain_is_refused_with_new_problems_too(files, tmp_path):
    quick_sweep(files[:2], tmp_path / "out")
    files[0].write_text(WALK.replace("DELETE at(x)", ""))
    with pytest.raises(planner.OutputError, match="the domain has changed"):
        quick_sweep(files[::2], tmp_path / "out")


@pytest.mark.parametrize(
    "edit", [("0.5", "0.9"), ("RATE *", "RATE +"), ("+ self", "- self"), ("bonus = 0", "bonus = 1")]
)
def test_an_edited_agent_is_refused(files, tmp_path, edit):
    def run(text):
        return quick_sweep(files[:2], tmp_path / "out", agents=[agent_from(text)]).new_runs

    assert [run(AGENT), run("# A comment\n" + AGENT)] == [4, 0]
    with pytest.raises(planner.OutputError, match="the agent Mine has changed"):
        run(AGENT.replace(*edit))


@pytest.mark.parametrize(
    "statement",
    [
        "from helpers.rates import RATE",
        "import helpers.rates; RATE = helpers.rates.RATE",
        "from helpers import rates; RATE = rates.RATE",
        "from helpers.indirect import RATE",
    ],
)
def test_an_edit_to_a_module_imported_inside_a_function_counts(statement, tmp_path, monkeypatch):
    (package := tmp_path / "helpers").mkdir()
    (package / "__init__.py").write_text("raise AssertionError('a digest runs no module')")
    (package / "indirect.py").write_text("from .rates import RATE")
    monkeypatch.syspath_prepend(tmp_path)
    kind = agent_from(AGENT.replace("return RATE", f"import numpy; {statement}; return RATE"))
    digests = []
    for text in ("RATE = 1", "# A comment\nRATE = 1", "RATE = -100", "RATE = ("):
        (package / "rates.py").write_text(text)
        digests.append(class_digest(kind))
    assert [digests.index(digest) for digest in digests] == [0, 0, 2, 3]


def test_an_agent_without_runs_may_be_fixed_but_not_pass_for_another(files, tmp_path):
    broken = agent_from(AGENT.replace("RATE * value", "1 / 0"))
    with pytest.raises(ZeroDivisionError):
        quick_sweep(files[:2], tmp_path / "out", agents=[broken])
    result = quick_sweep(files[:2], tmp_path / "out", agents=[agent_from(AGENT), "sarsa"])
    assert result.new_runs == 4
    with pytest.raises(planner.OutputError, match="the agent sarsa has changed"):
        quick_sweep(files[:2], tmp_path / "out", agents=[agent_from(f"{AGENT}    name = 'sarsa'")])


@pytest.fixture
def old(tmp_path):
    shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)
    return [tmp_path / f"{name}.strips" for name in ("rules", "short", "jump")]


def test_a_folder_of_format_1_opens_whole_and_its_rows_are_marked(old, tmp_path):
    out = tmp_path / "out"
    before = (out / "runs.csv").read_text().splitlines()[1:]
    result = quick_sweep(old, out)
    assert (result.new_runs, result.versions) == (0, ["0.1.0"])
    assert "version 0.1.0" in result._repr_html_()
    assert quick_sweep(old, out, seeds=3).new_runs == 2
    after = (out / "runs.csv").read_text().splitlines()[1:]
    assert [line for line in after if line.endswith(",0.1.0")] == [f"{b},,0.1.0" for b in before]
    assert [row["version"] for row in rows(out) if row["seed"] == "2"] == [planner.__version__] * 2
    page = (out / "report.html").read_text(encoding="utf-8")
    _, earlier, later = page.split("<h2>Runs of version ")
    assert (earlier[:5], "lrtdp" in earlier, "lrtdp" in later) == ("0.1.0", True, False)


def test_a_folder_of_format_1_takes_new_problems_only_of_its_domain(old, tmp_path):
    out, rules = tmp_path / "out", old[0].read_text()
    (new := tmp_path / "new.strips").write_text(corridor(3, operators=""))
    old[0].write_text(rules.replace("DELETE at(x)", ""))
    with pytest.raises(planner.OutputError, match="the domain may have changed"):
        quick_sweep([old[0], new], out)
    assert json.loads((out / "sweep.json").read_text())["format"] == 1
    assert rows(out) == rows(FORMAT_1 / "out")
    old[0].write_text(rules)
    assert quick_sweep([old[0], new], out).new_runs == 4
    assert len(rows(out)) == 9 + 4


def test_a_script_needs_no_guard_and_may_define_its_agent(files, tmp_path):
    out = tmp_path / "out"
    call = f"rl.sweep({str(files[0])!r}, [{str(files[1])!r}], {str(out)!r}, agents=[Mine], "
    call += "seeds=2, steps=400, jobs=1)"
    (script := tmp_path / "script.py").write_text(f"{AGENT}\nprint({call}.new_runs)")
    assert finish(start_python(script)) == (0, "4\n", "")
    assert quick_sweep(files[:2], out, agents=[agent_from(AGENT)]).new_runs == 0


def test_workers_do_not_run_other_code_than_the_callers(files, tmp_path, monkeypatch):
    (module := tmp_path / "edited_agent.py").write_text(AGENT)
    monkeypatch.syspath_prepend(tmp_path)
    kind = __import__("edited_agent").Mine
    digest = class_digest(kind)
    module.write_text(AGENT.replace("RATE * value", "-RATE * value"))
    with pytest.raises(planner.SettingError, match="other code for the agent Mine"):
        quick_sweep(files[:2], tmp_path / "out", agents=[kind], executor=None, jobs=1)
    assert class_digest(kind) == digest
    assert [row["method"] for row in rows(tmp_path / "out")] == ["planner", "exact"]


def test_workers_share_the_default_memory_limit(files, tmp_path, monkeypatch):
    monkeypatch.setattr(executors, "default_memory_limit", lambda: 3000)
    monkeypatch.setattr("loky.cpu_count", lambda: 64)
    for jobs, runs, share in [(4, 9, 750), (4, 2, 1500), (None, 99, 600)]:
        with executors.local_workers(jobs, runs) as workers:
            assert workers.memory_limit()() == share
    monkeypatch.setattr(executors, "_memory_share", lambda processes: 1)
    result = quick_sweep(files[:2], tmp_path / "out")
    assert {row.note for row in result.rows} == {"the memory limit of 1 MB was reached"}


@pytest.fixture
def client():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with (
        distributed.LocalCluster(n_workers=0, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_cluster_that_cannot_work_says_why(files, tmp_path, client, monkeypatch):
    def run(**options):
        return quick_sweep(files[:2], tmp_path / "out", executor=client.get_executor(), **options)

    with monkeypatch.context() as patch:
        patch.setattr(clusters, "_SECONDS_WITHOUT_WORKERS", 0)
        with pytest.raises(planner.LimitReached, match="has had no workers"):
            run()
    client.cluster.scale(1)
    client.wait_for_workers(1)
    assert run().new_runs == 4
    client.run(exec, "import planner; planner.__version__ = '0.0.1'", {})
    with pytest.raises(planner.SettingError, match=r"has version 0\.0\.1"):
        run(seeds=3)
    ours = "[name for name in sys.modules if name.split('.')[0] in ('planner', 'rl')]"
    client.run(exec, f"import sys; sys.modules.update(dict.fromkeys({ours}))", {})
    with pytest.raises(planner.SettingError, match="cannot import this package"):
        run(seeds=3)
    assert len(rows(tmp_path / "out")) == 4


def test_a_lost_worker_or_scheduler_is_named(files, tmp_path, client):
    fatal = agent_from(AGENT.replace("RATE * value", "__import__('os')._exit(1)"))
    client.cluster.scheduler.allowed_failures = 0
    client.cluster.scale(1)
    client.wait_for_workers(1)
    options = {"executor": client.get_executor(), "seeds": 1}
    quick_sweep(files[:2], tmp_path / "out", **options)
    with pytest.raises(planner.LimitReached, match=r"worker at .* was killed"):
        quick_sweep(files[:2], tmp_path / "out", agents=[fatal], **options)
    client.close()
    with pytest.raises(planner.LimitReached, match="scheduler was lost"):
        quick_sweep(files[:2], tmp_path / "out", agents=["sarsa"], **options)
    assert len(rows(tmp_path / "out")) == 3


def test_a_failing_report_keeps_the_runs(files, tmp_path, monkeypatch):
    monkeypatch.setattr("rl.presentation.plots.Plot.svg", lambda self: 1 / 0)
    with pytest.raises(planner.OutputError, match=r"cannot be drawn.*runs\.csv"):
        quick_sweep(files[:2], tmp_path / "out")
    assert len(rows(tmp_path / "out")) == 4


@pytest.mark.parametrize(
    "wrong",
    [
        {"agents": {"q-learning": {"epsilon": 0.5}}},
        {"epsilon": [0.1, 0.2]},
        {"epsilom": 0.1},
        {"seeds": [1, 2]},
        {"jobs": 0},
        {"jobs": "2"},
        {"executor": "tcp://127.0.0.1:8786"},
        {"time_limit": [1, 2]},
        {"size_limits": {"time_limit": 1}},
        {"state_limit": [1, 2]},
        {"domain": ["rules.strips"]},
        {"problems": [["rules.strips", "p.strips"]]},
        {"problems": [planner.parse(corridor(2))]},
        {"problems": planner.parse(corridor(2))},
        {"out": None},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_wrong_arguments_are_setting_errors(files, tmp_path, wrong):
    with pytest.raises(planner.SettingError):
        rl.sweep(**{"domain": files[0], "problems": files[1:], "out": tmp_path / "out"} | wrong)
    assert not (tmp_path / "out").exists()


def test_a_sweep_shows_a_warning_of_its_domain_once(tmp_path):
    domain = tmp_path / "domain.strips"
    domain.write_text("PASS IF !lockd(gate) ADD through\nOPEN IF locked(gate) DELETE locked(gate)")
    problems = [tmp_path / "a.strips", tmp_path / "b.strips"]
    for path in problems:
        path.write_text("Initial Situation: locked(gate)\nFinal Situation: through")
    brief = ("--agents", "random", "--seeds", 1, "--steps", 10, "--jobs", 1)
    result = plan("sweep", domain, *problems, "--out", tmp_path / "out", *brief)
    assert (result.code, result.err.count("warning: `lockd`")) == (0, 1)
