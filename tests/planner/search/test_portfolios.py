"""The parts of `--fast`, `--optimal` and `--anytime`, on tasks whose answers are known."""

import signal
import subprocess

import pytest

import planner
from commands import finish, plan, start_python
from planner.heuristics.ff import FF
from planner.heuristics.landmark_count import LandmarkCount
from planner.heuristics.landmarks import Landmarks
from planner.heuristics.scp import SaturatedCosts
from planner.search import fast, optimal, portfolio
from planner.search.lazy_greedy import LazyGreedy
from planner.search.novelty import Novelty
from planner.search.shortening import cheapest_nearby, without_needless_steps
from planner.search.solving import solve_packed
from planner.search.strategy import Strategy
from planner.search.symmetries import find_symmetries
from planner.states.mutexes import Mutexes
from planner.states.space import StateSpace
from random_machines import random_machine
from samples import ENDLESS, MONKEY, codes, corridor, lamps, pack, read, tower

long_runs = pytest.mark.skipif(not planner.COMPILED, reason="takes minutes uncompiled")
ROADS = """Initial Situation: at(a1) km(a1,a2) = 1 km(a2,a3) = 1 km(a1,a3) = 9 km(a2,a1) = 1
  road(a1,a2) road(a2,a3) road(a1,a3) road(a2,a1)
Goal: at(a3)
DRIVE(x, y) IF at(x) road(x,y) ADD at(y) DELETE at(x) COST km(x,y)"""


def space_of(text):
    return StateSpace(pack(read(text)), planner.Budget())


def operators(space, *steps):
    every = [step.code for step in space.task.steps]
    return [every.index(f"({step})") for step in steps]


def gripper(balls):
    start = " ".join(f"in(ball{n},hall)" for n in range(balls))
    return f"""Initial Situation: robot(hall) free(left) free(right) room(hall) room(yard) {start}
Goal: {start.replace("hall", "yard")}
MOVE(x, y) IF robot(x) room(y) ADD robot(y) DELETE robot(x)
PICK(b, r, h) IF in(b,r) robot(r) free(h) ADD held(b,h) DELETE in(b,r) free(h)
DROP(b, r, h) IF held(b,h) robot(r) ADD in(b,r) free(h) DELETE held(b,h)"""


def test_landmarks_of_a_corridor_are_its_cells_and_count_down():
    space = space_of(corridor(3))
    ff = FF(space, space.task.costs)
    ff.estimate(0)
    assert {space.task.facts[each] for each in Landmarks(ff).literals} == {
        ("at", str(cell)) for cell in range(4)
    }
    count, state, counts = LandmarkCount(ff), 0, []
    count.follow(0, 0)
    for operator in operators(space, "walk 0 1", "walk 1 2", "walk 2 3"):
        counts.append(count.count(state))
        state, parent = space.successor(state, operator), state
        count.follow(state, parent)
    assert [*counts, count.count(state)] == [3, 2, 1, 0]


def test_a_cell_with_a_way_round_it_is_no_landmark():
    space = space_of(ROADS)
    ff = FF(space, space.task.costs)
    ff.estimate(0)
    assert ("at", "a2") not in [space.task.facts[each] for each in Landmarks(ff).literals]


def test_novelty_tells_new_facts_from_new_pairs():
    space = space_of("Initial Situation: none\nGoal: hot, wet\nHEAT IF ADD hot\nWET IF ADD wet")
    heat, wet = operators(space, "heat", "wet")
    one, other = space.successor(0, heat), space.successor(0, wet)
    both, novelty = space.successor(one, wet), Novelty(space)
    assert [novelty.rate(state, 0) for state in (one, other, both, both, one)] == [0, 0, 1, 2, 2]
    assert novelty.rate(both, 1) == 0


def test_looking_ahead_crosses_a_corridor_at_once():
    search = LazyGreedy(space_of(corridor(50)), is_bold=True)
    assert (len(search.run()), search.expanded) == (50, 1)


def test_shortening_drops_a_detour_and_finds_a_cheaper_way():
    space = space_of(ROADS)
    detour = operators(space, "drive a1 a2", "drive a2 a1", "drive a1 a3")
    assert without_needless_steps(space.afresh(), detour, 10**6) == detour[2:]
    cheapest = operators(space, "drive a1 a2", "drive a2 a3")
    assert cheapest_nearby(space.afresh(), detour[2:], 10**6) == cheapest


@pytest.mark.parametrize("mode", ["fast", "anytime"])
def test_a_limit_during_the_shortening_keeps_the_plan(mode, monkeypatch):
    def out_of_time(space, steps, work):
        raise planner.LimitReached("the time is up")

    monkeypatch.setattr(fast, "shortened", out_of_time)
    solution = planner.solve(read(corridor(3)), **{mode: True})
    assert (solution.status, solution.cost) == ("solved", 3)


def test_mutexes_rule_out_a_step_that_only_looking_back_shows_to_be_fatal():
    space = space_of("""Initial Situation: fuel, home\nGoal: arrived
      DRIVE IF fuel, home ADD arrived DELETE fuel, home
      SPILL IF fuel ADD empty DELETE fuel
      WAIT IF empty, home ADD home""")
    is_alive = Mutexes(space.task, space.budget).is_alive
    assert [is_alive.get(each) for each in operators(space, "drive", "spill")] == [1, 0]


def test_the_balls_and_the_hands_are_alike_but_the_rooms_are_not():
    task = pack(read(gripper(4))).task
    symmetries = find_symmetries(task, planner.Budget(), 10**8)
    assert len(symmetries) == 3 + 1  # as few as can generate all orders of each
    assert all(task.facts[fact][0] != "robot" for each in symmetries for fact in each)
    assert find_symmetries(pack(read(corridor(4))).task, planner.Budget(), 10**8) == []


@long_runs
@pytest.mark.parametrize(("text", "cost"), [(gripper(30), 3 * 30 - 1), (tower(14), 2 * 13)])
def test_optimal_goes_far_beyond_blind_search(text, cost):
    first, again = (planner.solve(read(text), optimal=True) for _ in range(2))
    assert (first.cost, first.optimal) == (cost, True)
    assert (first.expanded_by, codes(first)) == (again.expanded_by, codes(again))


def test_patterns_can_be_asked_for_long_after_there_are_none_left():
    space = space_of(corridor(3))
    heuristic = SaturatedCosts(space, space.task.costs)
    heuristic.improve([0] * 300)
    assert heuristic.estimate(0) == 3


@long_runs
@pytest.mark.parametrize("mode", ["optimal", "fast"])
def test_mutexes_prove_what_no_search_could(mode):
    task = read(tower(14, goal="on(b0,b1) on(b1,b0)"))
    assert planner.solve(task, explain=False, **{mode: True}).status == "unsolvable"


@pytest.mark.parametrize("number", range(60))
def test_anytime_ends_with_the_cheapest_plan(number, monkeypatch):
    monkeypatch.setattr(portfolio, "TURN", 500)
    monkeypatch.setattr(optimal, "HEAD_START", 1000)
    monkeypatch.setattr(fast, "shortened", lambda space, steps, work: steps)
    truth, seen = random_machine(number), []
    solution = planner.solve(read(truth.text), anytime=True, on_plan=seen.append, explain=False)
    costs = [truth.cost_of(codes(each)) for each in seen]
    assert costs == [each.cost for each in seen] == sorted(set(costs), reverse=True)
    assert (solution.cost, solution.optimal) == (truth.cost, truth.cost is not None)
    assert solution.cost == (costs[-1] if costs else None)


HARD_TO_PROVE = lamps(60, lit={0, 20, 35, 59})  # by hand: 20 + 24 switches


@long_runs
def test_anytime_keeps_its_best_plan_at_a_limit(tmp_path):
    (tmp_path / "task.strips").write_text(HARD_TO_PROVE)
    arguments = [tmp_path / "task.strips", "--json"]
    result = plan(*arguments, "--anytime", "--time-limit", 1.5, "--plan-file", tmp_path / "plan")
    assert (result.code, result.json["status"], result.json["optimal"]) == (0, "solved", False)
    assert "time limit of 1.5 s" in result.json["explanation"]
    assert 0 < result.json["lower_bound"] < 44 <= result.json["cost"]
    checked = plan("validate", *arguments, "--plan", tmp_path / "plan")
    assert checked.json["cost"] == result.json["cost"]


@long_runs
def test_anytime_keeps_its_best_plan_at_ctrl_c(tmp_path):
    (tmp_path / "task.strips").write_text(HARD_TO_PROVE)
    arguments = [tmp_path / "task.strips", "--json"]
    process = start_python(
        *("-m", "planner", *arguments, "--anytime", "--plan-file", tmp_path / "plan"),
        *("--time-limit", 60),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert "After" in str(process.stderr.readline())
    process.send_signal(signal.SIGINT)
    result = finish(process)
    assert (result.code, result.json["status"]) == (130, "interrupted")
    checked = plan("validate", *arguments, "--plan", tmp_path / "plan")
    assert checked.json["cost"] == result.json["cost"] >= 44


def test_ctrl_c_returns_the_best_plan_to_python():
    def interrupt(solution):
        raise KeyboardInterrupt

    solution = planner.solve(read(corridor(3)), anytime=True, on_plan=interrupt)
    assert (solution.cost, solution.optimal, solution.explanation) == (
        3,
        False,
        "it was interrupted",
    )


def test_anytime_takes_no_other_choice():
    result = plan(MONKEY, "--anytime", "--fast")
    assert (result.code, "its own searches" in result.err) == (2, True)
    with pytest.raises(planner.SettingError, match="its own searches"):
        planner.solve(planner.load(MONKEY), anytime=True, optimal=True)


@pytest.mark.parametrize(("stored_limit", "last"), [(None, "astar with blind"), (2000, "lazy")])
def test_blind_search_tries_a_map_where_it_has_room(stored_limit, last, monkeypatch):
    monkeypatch.setattr(fast, "MIN_MAP_STEPS", 100)
    monkeypatch.setattr(fast, "TURN", 50_000)
    monkeypatch.setattr(portfolio, "TURN", 50_000)
    budget = planner.Budget(stored_limit=stored_limit)
    solution = planner.solve(read(corridor(300)), fast=True, budget=budget)
    assert (solution.cost, solution.search) == (300, last)


def test_stages_that_share_a_search_add_their_counts():
    packed, brief = pack(read(ENDLESS)), Strategy("ucs", work_limit=1)
    cut = solve_packed(packed, [brief], planner.Budget())
    both = solve_packed(packed, [brief] * 2, planner.Budget())
    assert both.expanded == 2 * cut.expanded > 0
