"""Each limit on size refuses, names the way to raise it, and gives way."""

import os
import time
from types import SimpleNamespace

import pytest

import planner
import rl
from commands import plan
from planner.runtime import budget as budgets
from samples import MONKEY, corridor, pack, read, tower

NESTED = (
    "(define (domain d) (:predicates (p) (q)) (:action a :effect (and (p) (q))))"
    f"(define (problem p) (:domain d) (:init) (:goal {'(or (q) (and (p) ' * 400}(p){'))' * 400}))"
)
LIMITS = [
    ("file", corridor(1) + "#" * 2**20, 1, 2),
    ("nesting", NESTED, 100, 800),
    ("ground", corridor(20), 30, 1000),
    ("stored", tower(4), 10, 1000),
]
EACH_LIMIT = pytest.mark.parametrize(
    ("name", "text", "low", "high"), LIMITS, ids=[limit[0] for limit in LIMITS]
)


@EACH_LIMIT
def test_from_the_command_line(name, text, low, high, tmp_path):
    (task := tmp_path / "task").write_text(text)
    refused = plan(task, "--search", "bfs", f"--{name}-limit", low)
    assert refused.code == 4
    assert f"--{name}-limit, or in Python Budget({name}_limit=" in refused.out
    assert plan(task, "--search", "bfs", f"--{name}-limit", high).code == 0
    assert f"PLAN_{name.upper()}_LIMIT" not in os.environ


@EACH_LIMIT
def test_from_python_over_the_environment(name, text, low, high, tmp_path, monkeypatch):
    (task := tmp_path / "task").write_text(text)
    monkeypatch.setenv(f"PLAN_{name.upper()}_LIMIT", str(low))
    assert plan(task, "--search", "bfs").code == 4
    budget = planner.Budget(**{f"{name}_limit": high})
    solution = planner.solve(planner.load(task, budget=budget), search="bfs", budget=budget)
    assert solution.status == "solved"


def test_the_limit_on_outcomes(tmp_path):
    (task := tmp_path / "task").write_text(
        "(define (domain d) (:predicates (up ?x))"
        " (:action toss :effect (forall (?x) (probabilistic 0.5 (up ?x)))))"
        "(define (problem p) (:objects a b c d e f g h i j k l m) (:init) (:goal (up a)))"
    )
    refused = plan(task)
    assert refused.code == 4
    assert "4,096. Raise the limit with --outcome-limit" in refused.out + refused.err
    assert "limit of 8,191" in plan("check", task, "--outcome-limit", 8191).err
    (toss,) = planner.load(task, budget=planner.Budget(outcome_limit=2**13)).operators
    assert len(toss.outcomes) == 2**13


@pytest.mark.parametrize("command", ["check", "step", "graph", "learn", "compare"])
def test_other_commands_obey(command):
    result = plan(command, MONKEY, "--ground-limit", 3, typed="hint\n")
    assert "--ground-limit" in result.out + result.err


@pytest.mark.parametrize("command", ["sweep", "train"])
def test_commands_for_many_tasks_obey(command, tmp_path):
    (large := tmp_path / "large.strips").write_text("#" * 2**21)
    result = plan(command, large, large, "--out", tmp_path / "out.npz", "--file-limit", 1)
    assert (result.code, "--file-limit" in result.err) == (4, True)


def test_values_out_of_range(monkeypatch):
    assert plan(MONKEY, "--nesting-limit", 0).code == 2
    with pytest.raises(planner.SettingError, match="1 to 1,000"):
        planner.Budget(nesting_limit=1001)
    monkeypatch.setenv("PLAN_FILE_LIMIT", "lots")
    result = plan(MONKEY)
    assert (result.code, "PLAN_FILE_LIMIT" in result.err) == (2, True)


@pytest.mark.parametrize("name", ["time_limit", "memory_limit", "ground_limit", "on_progress"])
@pytest.mark.parametrize("value", ["3", [3], True, float("nan")])
def test_a_budget_refuses_other_types(name, value):
    with pytest.raises(planner.SettingError):
        planner.Budget(**{name: value})


def test_a_large_start_is_not_blamed_on_an_operator():
    solution = planner.solve(read(corridor(20)), budget=planner.Budget(ground_limit=30))
    assert "from the start" in solution.explanation


def test_a_count_may_have_commas_or_an_exponent():
    for text in ("10,000,000", "1e7"):
        assert plan(MONKEY, "--ground-limit", text).code == 0
    assert plan(MONKEY, "--ground-limit", "1,0").code == 2


@pytest.fixture
def late(monkeypatch):
    """Call it to move the budgets' clock an hour on."""
    now = time.perf_counter
    clock = SimpleNamespace(perf_counter=now)
    monkeypatch.setattr(budgets, "time", clock)
    return lambda: setattr(clock, "perf_counter", lambda: now() + 3600)


def test_a_row_of_short_stages_meets_the_time_limit(late):
    budget = planner.Budget(time_limit=60)
    late()
    with pytest.raises(planner.LimitReached), budget.stage():
        budget.spend(1)


def test_replaying_a_plan_heeds_the_time_limit_and_no_limit_on_work(late):
    task = pack(read(corridor(500))).task
    numbers = {step.code: number for number, step in enumerate(task.steps)}
    operators = [numbers[f"(walk {at} {at + 1})"] for at in range(500)]
    budget = planner.Budget(time_limit=60)
    with budget.stage(work_limit=1):
        assert task.checked_plan(operators, budget)[1] == 500
    late()
    with pytest.raises(planner.LimitReached, match="time limit"):
        task.checked_plan(operators, budget)


def test_a_limit_ends_graphviz(late):
    picture, budget = planner.draw_states(planner.load(MONKEY)), planner.Budget(time_limit=60)
    late()
    with pytest.raises(planner.LimitReached, match="time limit"):
        picture.render("svg", budget=budget)


def test_a_limit_cuts_a_q_table_short_and_keeps_the_result(late, monkeypatch):
    rows = rl.QTable.__iter__
    monkeypatch.setattr(rl.QTable, "__iter__", lambda table: late() or rows(table))
    result = plan("learn", MONKEY, "--q-table", "--time-limit", 60)
    assert "12 more states left out: raise the time or memory limit." in result.out
    assert (result.code, "Learnt plan: 4 steps" in result.out) == (0, True)


def test_a_limit_drops_a_trace_and_keeps_the_plan(late, monkeypatch, tmp_path):
    (task := tmp_path / "task").write_text(corridor(500))
    trace = planner.trace
    monkeypatch.setattr(planner, "trace", lambda *args, **more: late() or trace(*args, **more))
    result = plan(task, "--trace", "--json", "--time-limit", 60)
    assert (result.code, result.json["cost"], result.json["trace"]) == (0, 500, None)
    assert "The trace is left out" in result.err
