"""LRTDP and the replanner on tasks that mislead them, and the digits of exact results."""

import pytest

import planner
import rl
from commands import plan
from planner.mdp.policies.rows import PolicyRow
from planner.mdp.solvers import replanner
from planner.presentation.solutions import choices
from random_mdps import random_mdp
from samples import cases, corridor, expected, files_of, read

CHANCE_CASES = [name for name in cases("mdp") if name.startswith("chance/")]
WALK = "WALK from x to y IF at(x) road(x,y) OUTCOME {} ADD at(y) DELETE at(x)"


def slippery_line(length, chance):
    """A step that fails stays in place. The task, and its least mean cost."""
    return corridor(length, operators=WALK.format(chance)), length / chance


def sliding_line(length, chance):
    """A step that fails goes back, except from the first cell."""
    cells = " ".join(f"next({n},{n + 1})" for n in range(length))
    text = f"""Initial Situation: at(0) {cells}\nFinal Situation: at({length})
START IF at(0) DELETE at(0) ADD at(1)
BACK x y IF at(y) next(x,y) DELETE at(y) ADD at(x)
GO x y z IF at(y) next(x,y) next(y,z) DELETE at(y)
  OUTCOME {chance} ADD at(z) OUTCOME {1 - chance:.2f} ADD at(x)"""
    crossings = [1.0]  # the mean steps from each cell to the next
    while len(crossings) < length:
        crossings.append((1 + (1 - chance) * crossings[-1]) / chance)
    return text, sum(crossings)


@pytest.mark.parametrize(
    ("name", "method"),
    [
        (name, method)
        for name in CHANCE_CASES
        for method in (None, *expected(name)["methods"])
        if method != "q-learning"
    ],
)
def test_each_method_of_a_case_reaches_its_figures(name, method):
    result = plan(*files_of(name), "--json", *(["--method", method] if method else []))
    assert result.code == 0
    assert bool(result.err) == ("warns" in expected(name))
    assert all(text in result.err for text in expected(name).get("warns", []))
    assert all(result.json[key] == expected(name)[key] for key in ("success_rate", "cost"))


@pytest.mark.parametrize("method", ["exact", "lrtdp"])
@pytest.mark.parametrize("number", range(100))
def test_extreme_costs_and_chances_match_brute_force(number, method):
    truth = random_mdp(number, is_extreme=True)
    found = rl.solve(read(truth.text), method=method, explain=False)
    assert found.success_rate == pytest.approx(float(truth.success_rate), rel=1e-9, abs=0)
    assert (found.success_rate == 1) == (truth.success_rate == 1)
    if truth.success_rate:
        assert found.cost == pytest.approx(float(truth.cost), rel=1e-3)


@pytest.mark.parametrize("risk", ["0.5", "0.001", "0.000000000000001"])
def test_lrtdp_takes_a_long_sure_way_over_any_risk(risk):
    leap = f"\nLEAP IF at(0) OUTCOME {risk} DELETE at(0) ADD lost"
    leap += f" OUTCOME {1 - float(risk):.15f} DELETE at(0) ADD at(30)"
    text, cost = slippery_line(30, 0.0001)
    found = rl.solve(read(text + leap), method="lrtdp")
    assert (found.success_rate, found.cost) == (1, pytest.approx(cost))


@pytest.mark.parametrize(
    ("line", "chance"),
    [(slippery_line, 0.8), (slippery_line, 0.001), (sliding_line, 0.8), (sliding_line, 0.5)],
)
def test_lrtdps_work_grows_in_step_with_a_line(line, chance):
    work = []
    for length in (100, 1000):
        text, cost = line(length, chance)
        budget = planner.Budget()
        found = rl.solve(read(text), method="lrtdp", budget=budget)
        assert (found.success_rate, found.cost) == (1, pytest.approx(cost))
        work.append(budget.work)
    assert work[1] < 15 * work[0]


@pytest.mark.parametrize("is_hurried", [False, True])
@pytest.mark.parametrize("length", [1, 20, 300])
@pytest.mark.parametrize("gamble", ["OUTCOME 0.001", "COST 0 OUTCOME 0.001"])
def test_the_replanner_shuns_a_long_shot(monkeypatch, gamble, length, is_hurried):
    if is_hurried:
        monkeypatch.setattr(replanner, "_ALL_CHEAPEST_WORK", -1)
    long_shot = f"GAMBLE IF at(0) DELETE at(0) {gamble} ADD at({length})\n"
    found = rl.solve(read(corridor(length, operators=long_shot + WALK.format(1))), method="replan")
    assert (found.success_rate, found.cost) == (1, length)
    assert found.search.endswith("ff" if is_hurried else "blind")


def test_the_replanner_retries_where_that_is_cheaper():
    retry = "TRY IF at(0) OUTCOME 0.25 ADD at(9) DELETE at(0)\n"
    assert rl.solve(read(corridor(9, operators=retry + WALK.format(1))), method="replan").cost == 4


@pytest.mark.parametrize(
    ("operators", "cost"),
    [
        ("TRY IF here OUTCOME 0.000000001 ADD done", 10**9),
        (
            "OUT IF here DELETE here ADD away\n"
            "IN IF away DELETE away ADD here OUTCOME 0.000000001 ADD done",
            2 * 10**9,
        ),
    ],
)
def test_a_rare_outcome_costs_no_digits(operators, cost):
    assert rl.solve(read(f"Initial Situation: here\nGoal: done\n{operators}")).cost == cost


@pytest.mark.parametrize("nines", [7, 13, 20])
def test_a_chance_below_one_never_shows_as_one(nines):
    leap = f"LEAP IF here DELETE here OUTCOME 0.{'9' * nines} ADD done"
    found = rl.solve(read(f"Initial Situation: here\nGoal: done\n{leap}"))
    assert found.success_rate < 1
    assert f"chance of success 0.{'9' * min(nines, 12)}," in repr(found)


def test_a_steps_share_never_shows_as_zero_or_one():
    rows = [PolicyRow(("here",), "GO", chance) for chance in (0.9999, 0.0001, 0.25, 1)]
    assert choices(rows)[0] == [("{here}", "GO (> 0.999), GO (< 0.001), GO (0.250), GO (1.000)")]
