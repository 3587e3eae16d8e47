"""The default penalty for failing."""

from fractions import Fraction
from itertools import pairwise, product

import pytest

import planner
import rl
from commands import plan
from doors import DOORS
from planner.mdp.solvers import least_penalty, penalty
from planner.runtime.budget import Budget
from random_mdps import random_mdp, solve
from samples import DOMAINS, case, cases, corridor, expected, files_of, pack, read

long_runs = pytest.mark.skipif(not planner.COMPILED, reason="takes minutes uncompiled")
SMALL_RISK = "chance/small-risk-saves-three-steps"


def penalty_for(task, state_limit=None):
    return penalty.DefaultPenalty(pack(task), Budget(), state_limit).amount


def hanoi_with_quit(discs):
    names, pegs = [f"d{size}" for size in range(discs)], ["left", "middle", "right"]
    pile = " ".join(f"on({a},{b})" for a, b in pairwise(names))
    fits = " ".join(f"fits({a},{b})" for at, a in enumerate(names) for b in names[at + 1 :] + pegs)
    return read(f"""
        Initial Situation: playing {pile} on({names[-1]},left) {fits}
          clear(d0) clear(middle) clear(right)
        Final Situation: playing {pile} on({names[-1]},right)
        MOVE ?disc from ?from to ?to
          IF playing on(?disc,?from) clear(?disc) clear(?to) fits(?disc,?to)
          ADD on(?disc,?to) clear(?from) DELETE on(?disc,?from) clear(?to)
        QUIT
          IF playing DELETE playing""")


def chances_and_costs(mdp):
    """Of every policy that ends, giving up included. A free step has its charge."""
    charge = Fraction(min(cost for own in reachable(mdp).values() for cost, _ in own if cost), 10)
    for policy in product(*([None, *range(len(own))] for own in mdp.actions)):
        moves = {s: mdp.actions[s][a] for s, a in enumerate(policy) if a is not None}
        ending = [state for state in range(mdp.goal + 1) if state not in moves]
        for end in ending:
            ending += [
                s for s in moves if s not in ending and any(to == end for _, to in moves[s][1])
            ]
        if 0 not in moves or len(ending) <= mdp.goal:
            continue

        def step(source, target, moves=moves):
            return sum(p for p, to in moves[source][1] if to == target)

        matrix = [
            [(a == b) * sum(p for p, _ in moves[a][1]) - step(a, b) for b in moves] for a in moves
        ]
        chance = solve(matrix, [step(state, mdp.goal) for state in moves])[0]
        yield chance, solve(matrix, [cost or charge for cost, _ in moves.values()])[0]
    yield 0, 0


def reachable(mdp):
    states = [0]
    for state in states:
        targets = {to for _, moves in mdp.actions[state] for _, to in moves}
        states += targets - {mdp.goal, *states}
    return {state: mdp.actions[state] for state in states}


def least_by_brute_force(mdp):
    """The least penalty at which some safe policy earns as much as every risky one."""
    best = mdp.success_rate
    enough = 1 if best == 1 else best - min(Fraction(1, 100), best / 2)
    policies = set(chances_and_costs(mdp))
    risky = [(chance, cost) for chance, cost in policies if chance < enough]
    return min(
        max((cost - cheaper) / (chance - less) for less, cheaper in risky)
        for chance, cost in policies
        if chance >= enough
    )


@pytest.mark.parametrize("number", range(60))
def test_it_is_twice_the_least_that_brute_force_finds(number, monkeypatch):
    mdp = random_mdp(number)
    task = read(mdp.text)
    found = penalty_for(task)
    assert found > 0
    if not mdp.success_rate:
        return
    least = float(least_by_brute_force(mdp))
    if rl.solve_exactly(task).dead_ends:
        assert found == pytest.approx(2 * least, rel=1e-5)
    monkeypatch.setattr(least_penalty, "MAX_EXACT_EDGES", 0)
    rough = penalty_for(task)
    assert found * (1 - 1e-5) <= rough <= found * 1.25 * (1 + 1e-5)
    assert rough > least


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("strips/looping-trap", 1 / 0.7),  # -1 - 0.3 p against -p for giving up
        (SMALL_RISK, 600),  # -1 - 0.005 p against -4
        ("chance/safe-retry-or-gamble", 1998),  # -1 - 0.5 p against -1000
    ],
)
def test_by_hand(name, least):
    assert penalty_for(planner.load(*files_of(name))) == pytest.approx(2 * least, rel=1e-5)


def test_q_learning_soon_leaps_past_a_trap_that_has_moves():
    task = planner.load(case("looping-trap"))
    assert [rl.learn(task, seed=seed, steps=5000).success_rate for seed in range(10)] == [0.7] * 10


@long_runs
@pytest.mark.parametrize(
    "name", [name for name in cases("mdp") if "q-learning" in expected(name).get("methods", ())]
)
def test_q_learning_finds_the_best_policy(name):
    task, best = planner.load(*files_of(name)), expected(name)
    for seed in range(3):
        run = rl.learn(task, seed=seed, steps=2_000_000)
        assert (run.success_rate, run.cost) == (best["success_rate"], best["cost"])


@pytest.mark.parametrize("state_limit", [None, 10])
def test_a_long_plan_earns_more_than_quitting(state_limit):
    discs = 9 if planner.COMPILED else 6
    assert penalty_for(hanoi_with_quit(discs), state_limit) == 2 * (2**discs - 1)


def test_so_does_a_plan_that_is_too_hard_to_find(monkeypatch):
    monkeypatch.setattr(
        penalty, "_STAGES", [each._replace(work_limit=1) for each in penalty._STAGES]
    )
    assert penalty_for(hanoi_with_quit(9), state_limit=10) > 511


def test_a_small_risk_does_not_pay_beyond_the_exact_solver_either():
    task = planner.load(*files_of(SMALL_RISK))
    assert penalty_for(task, state_limit=1) > 600


def test_a_free_plan_earns_more_than_quitting():
    task = read("Initial Situation: a\nGoal: b\nWIN IF a COST 0 ADD b\nQUIT IF a COST 0 DELETE a")
    assert penalty_for(task) == 0.2  # twice the charge for one free step


def test_without_dead_ends_nothing_is_solved_and_no_policy_is_too_long(monkeypatch):
    monkeypatch.delattr(least_penalty, "least_penalty")
    monkeypatch.delattr(penalty, "plan_on")
    tries = "".join(f"TRY{n} IF a OUTCOME 0.00{n} ADD b\n" for n in (1, 3))
    run = rl.learn(read(f"Initial Situation: a\nGoal: b\n{tries}"), steps=3000)
    assert run.settings.dead_end_penalty == 1e9


def test_q_learning_without_chance_needs_neither_a_plan_nor_the_states(monkeypatch):
    monkeypatch.delattr(penalty, "MDP")
    monkeypatch.delattr(penalty, "plan_on")
    assert rl.learn(read(corridor(3))).optimal


def test_a_comparison_works_it_out_once_and_states_it(monkeypatch):
    calls, original = [], least_penalty.least_penalty
    monkeypatch.setattr(
        least_penalty, "least_penalty", lambda *given: calls.append(1) or original(*given)
    )
    comparison = rl.compare(planner.load(*files_of(SMALL_RISK)), seeds=2, steps=100)
    used = {run.settings.dead_end_penalty for agent in comparison.agents for run in agent.runs}
    assert (len(calls), used, comparison.yardstick.penalty) == (1, {1200}, 1200)
    assert comparison.yardstick.best_return == -4
    assert "dead-end penalty is 1200." in comparison._repr_html_()


def test_a_run_states_it_and_can_be_repeated_with_it():
    arguments = "learn", DOMAINS / "slippery-monkey.strips", "--steps", 2000, "--json"
    first = plan(*arguments).json
    stated = f"{first['settings']['dead_end_penalty']:g}"
    assert f"dead-end penalty {stated}" in plan(*arguments[:-1]).out
    assert (
        plan(*arguments, "--dead-end-penalty", stated).json["start_value"] == first["start_value"]
    )


def test_with_hidden_facts_it_makes_an_expensive_look_pay():
    # A guess fails one time in 1,000. To be sure costs 32 more: a walk, a look and a walk.
    doors = DOORS.replace("0.4", "0.001").replace("0.6", "0.999")
    task = read(doors + "LOOK\n IF at(den) tiger(x) COST 30 ADD saw(x)\n")
    run = rl.learn(task, agent="belief", hide="tiger")
    assert (run.success_rate, run.cost) == (1, 34)
