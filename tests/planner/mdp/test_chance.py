"""The exact solver, LRTDP and the replanner."""

import threading
from fractions import Fraction

import pytest

import planner
import rl
from commands import plan
from lakes import lake
from planner.mdp.policies import linear
from planner.mdp.solvers import replanner
from random_mdps import random_mdp
from samples import DOMAINS, case, corridor, read

SLIPPERY = "WALK from x to y IF at(x) road(x,y) OUTCOME 0.8 ADD at(y) DELETE at(x)"
COINS = """(define (domain coins) (:predicates (up ?c) (tossed))
  (:action toss :precondition (not (tossed))
    :effect (and (tossed) {})))
  (define (problem p) (:objects a b c) (:init) (:goal (and (up a) (up b))))"""


def approximately(value):
    return None if value is None else pytest.approx(float(value), rel=1e-9, abs=1e-9)


def test_the_random_tasks_vary():
    rates = [random_mdp(number).success_rate for number in range(200)]
    assert min(rates.count(0), rates.count(1), sum(0 < rate < 1 for rate in rates)) >= 20


@pytest.mark.parametrize("number", range(200))
def test_the_best_policy_matches_brute_force(number):
    truth = random_mdp(number)
    task = read(truth.text)
    best = rl.solve(task, explain=False)
    assert best.status == ("solved" if truth.success_rate else "unsolvable")
    assert (best.success_rate, best.cost) == tuple(
        map(approximately, (truth.success_rate, truth.cost))
    )
    assert truth.value(truth.policy_of(best.policy or ())) == (truth.success_rate, truth.cost)


@pytest.mark.parametrize("method", ["lrtdp", "replan"])
@pytest.mark.parametrize("number", range(60))
def test_other_policies_are_evaluated_exactly(number, method):
    truth = random_mdp(number)
    found = rl.solve(read(truth.text), method=method, explain=False)
    assert not found.optimal
    assert (found.status == "solved") == (truth.success_rate > 0)
    assert found.status != "unsolvable" or not truth.success_rate
    if found.status == "solved":
        values = truth.value(truth.policy_of(found.policy))
        assert (found.success_rate, found.cost) == tuple(map(approximately, values))
        assert method == "replan" or values[0] == truth.success_rate


@pytest.mark.parametrize("number", range(40))
def test_a_learnt_policy_is_evaluated_exactly(number):
    truth = random_mdp(number)
    run = rl.learn(read(truth.text), steps=60, seed=number)
    policy = [0 if own else None for own in truth.actions]  # where it has never been
    for row in run.q_table:
        if row.best:
            state, action = row.best.operator.name.split("-")[1:]
            policy[int(state)] = int(action)
    assert (run.success_rate, run.cost) == tuple(map(approximately, truth.value(policy)))


@pytest.mark.parametrize("number", range(20))
def test_chance_survives_conversion(number):
    truth = random_mdp(number)
    there = read(*planner.convert(read(truth.text), "pddl").values())
    for task in (there, read(*planner.convert(there, "strips").values())):
        exact = rl.solve_exactly(task)
        assert (exact.success_rate, exact.cost) == tuple(
            map(approximately, (truth.success_rate, truth.cost))
        )


def test_the_frozen_lake():
    exact = rl.solve_exactly(planner.load(DOMAINS / "frozen-lake.strips"))
    assert exact.success_rate == pytest.approx(14 / 17)


def test_the_lake_is_gymnasiums():
    import gymnasium

    rows = ["SFFH", "FFFF", "HFHF", "FFFG"]
    table = gymnasium.make("FrozenLake-v1", desc=rows).unwrapped.P
    values = [0.0] * 16
    for _ in range(500):
        values = [
            max(
                sum(p * (r + 0.9 * values[to] * (not end)) for p, to, r, end in moves)
                for moves in table[s].values()
            )
            for s in range(16)
        ]
    exact = rl.solve_exactly(read(lake(rows)), reward="goal", gamma=0.9)
    assert exact.start_value == pytest.approx(values[0])


def test_replanning_is_fooled_by_the_tyres():
    task = planner.load(DOMAINS / "tyres.strips")
    # Two stops without a spare; or five drives, and a change after half of the first four.
    assert rl.solve(task, method="replan").success_rate == 0.25
    for method in ("exact", "lrtdp"):
        found = rl.solve(task, method=method)
        assert (found.success_rate, found.cost) == (1, 5 + 4 / 2)


def test_a_tiny_risk_is_not_certainty():
    leap = "\nLEAP IF at(0) DELETE at(0) OUTCOME 0.999999999999999 ADD at(3)"
    assert rl.solve(read(corridor(3, operators=SLIPPERY + leap))).cost == pytest.approx(3 / 0.8)


def test_lrtdp_waits_for_a_rare_outcome():
    task = read("Initial Situation:\nGoal: done\nTRY IF OUTCOME 0.0001 ADD done")
    assert rl.solve(task, method="lrtdp").cost == pytest.approx(10_000)


def test_a_long_way():
    assert rl.solve(read(corridor(2000, operators=SLIPPERY))).cost == pytest.approx(2000 / 0.8)


def test_past_the_state_limit_lrtdp_and_rollouts_take_over():
    task = read(corridor(20, operators=SLIPPERY))
    found = rl.solve(task, state_limit=5)
    assert (found.search, found.evaluation, found.optimal) == ("lrtdp with ff", "rollouts", False)
    assert (found.success_rate, found.cost) == (1, pytest.approx(25, abs=0.4))
    assert "limit of 5" in found.given_up["exact"]
    assert rl.solve(task, method="exact", state_limit=5).status == "limit"


def test_lrtdp_sees_few_of_many_states():
    lamps = " ".join(f"lamp(l{n})" for n in range(40))
    task = read(corridor(5, lamps, SLIPPERY + "\nLIGHT x IF lamp(x) !lit(x) ADD lit(x)"))
    found = rl.solve(task, method="lrtdp")
    assert (found.cost, found.evaluation) == (6.25, "exact")
    assert found.expanded < 10**5


@pytest.mark.parametrize(
    ("effect", "chance"),
    [
        ("(probabilistic 0.5 (up a)) (probabilistic 1/4 (up b))", 1 / 8),
        ("(forall (?c) (probabilistic 0.5 (up ?c)))", 1 / 4),
        ("(probabilistic 0.5 (forall (?c) (up ?c)))", 1 / 2),
        ("(probabilistic .5 (and (up a) (probabilistic 0.2 (up b) 0.3 (up c))) .1 (up b))", 0.1),
        ("(up a) (when (not (up a)) (probabilistic 0.3 (up b)))", 0.3),
        ("(up a) (up b) (probabilistic 0.5 (not (up a)))", 1),
    ],
)
def test_probabilistic_effects(effect, chance):
    assert rl.solve(read(COINS.format(effect))).success_rate == pytest.approx(chance)


def test_an_outcome_of_chance_one_needs_no_policy():
    task = read(corridor(2, operators=SLIPPERY.replace("0.8", "1") + " OUTCOME 0 ADD at(2)"))
    assert planner.solve(task).cost == 2
    assert isinstance(planner.solve(planner.load(case("slippery-road"))), rl.PolicySolution)


def test_the_command_prints_the_policy():
    out = plan(case("risky-shortcut")).out
    assert out.startswith("Policy: chance of success 1, mean cost 3 when it succeeds, proven best")
    assert "{at(b)}  ->  WALK from b to c" in out
    report = plan(case("risky-shortcut"), "--json", "--policy-limit", 1).json
    assert report["policy"] == [{"state": ["at(a)"], "step": "(walk a b)"}]
    assert not report["policy_is_whole"]


def test_a_fixed_plan_has_a_chance():
    task = planner.load(case("slippery-road"))
    result = planner.validate(task, ["(walk a b)", "(walk b c)"])
    assert (result.valid, result.success_rate, result.failed_step) == (
        False,
        float(Fraction(16, 25)),
        2,
    )
    safe = ["(walk a b)", "(walk b c)", "(walk c d)"]
    assert planner.validate(planner.load(case("risky-shortcut")), safe).valid


def test_a_limit_ends_a_factorisation(monkeypatch):
    release, factorise = threading.Event(), linear.linalg.spilu
    task = planner.load(DOMAINS / "tyres.strips")
    monkeypatch.setattr(linear, "_MIN_SLOW_EDGES", 0)
    assert rl.solve_exactly(task).cost == 7

    def stuck(*matrix, **options):
        budget.on_progress = interrupt
        release.wait(20)
        return factorise(*matrix, **options)

    def interrupt(_):
        assert threading.current_thread() is threading.main_thread()
        raise planner.LimitReached("enough")

    budget = planner.Budget()
    monkeypatch.setattr(linear.linalg, "spilu", stuck)
    with pytest.raises(planner.LimitReached, match="enough"):
        rl.solve_exactly(task, budget=budget)
    release.set()


def test_a_hurried_replanner_joins_its_earlier_plan(monkeypatch):
    monkeypatch.setattr(replanner, "_ALL_CHEAPEST_WORK", 0)
    slips = SLIPPERY + " OUTCOME 0.2 DELETE at(x) ADD ditch(x)"
    task = read(corridor(50, operators=slips + "\nRISE IF ditch(x) DELETE ditch(x) ADD at(x)"))
    found = rl.solve(task, method="replan")
    assert (found.success_rate, found.cost) == (1, pytest.approx(50 * (1 + 0.2) / 0.8))
    assert found.expanded < 4 * 50  # a plan from each ditch would take 50 * 50 / 2
