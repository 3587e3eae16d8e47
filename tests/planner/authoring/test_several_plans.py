import pytest

import planner
from commands import plan
from planner.authoring.listing import plans as listing
from planner.heuristics import scp
from random_tasks import random_task
from samples import DOMAINS, GRID, case, corridor, read, tower


def listed(found):
    return [[step.code for step in each.steps] for each in found.plans]


def test_the_slide_has_a_plan_that_walks_on_air():
    report = plan(case("slide-laid-out"), "--all", "--json").json
    assert (report["complete"], [each["cost"] for each in report["plans"]]) == (True, [4, 4])
    assert [each["plan"][1:3] for each in report["plans"]] == [
        ["(climb c)", "(go c b)"],
        ["(push c b)", "(climb b)"],
    ]


def test_counts_that_can_be_worked_out():
    # Down in any of 5 columns. A self-avoiding walk across 2 x n cells has 2^(n-1) ways.
    assert len(planner.cheapest_plans(planner.load(GRID)).plans) == 5
    every = planner.cheapest_plans(planner.load(GRID), 1000)
    assert (len(every.plans), every.complete) == (16, True)
    ladder = DOMAINS / "grid-ladder"
    square = planner.load(ladder / "domain.strips", ladder / "p04.strips")
    assert len(planner.cheapest_plans(square).plans) == 20  # 6 choose 3
    assert len(planner.cheapest_plans(square, 1000).plans) == 184  # OEIS A007764


def test_free_cycles_end():
    found = planner.cheapest_plans(read(corridor(3, "road(0,2) road(2,0)") + "COST 0"))
    assert ([len(each.steps) for each in found.plans], found.complete) == ([2, 3], True)


def test_steps_that_the_planner_prunes_count():
    task = read(corridor(1, "dry") + "WASH IF dry DELETE dry")
    assert listed(planner.cheapest_plans(task, 5)) == [["(walk 0 1)"], ["(wash)", "(walk 0 1)"]]


def test_a_cut_list_says_so():
    assert "There may be more cheapest plans" in plan(GRID, "--all", "--plans", 3).out
    assert "Those are all 5" in plan(GRID, "--all", "--plans", 5).out


def test_no_plan_and_bad_usage():
    result = plan(case("misspelt-predicate"), "--all")
    assert (result.code, "`raod`" in result.out) == (3, True)
    assert plan(GRID, "--all", "--fast").code == 2
    assert plan(DOMAINS / "tyres.strips", "--plans", 2).code == 2


def loopless_costs(truth, read_facts, most):
    """Of all plans, cheapest first, by trying every path in that order."""
    costs, paths = [], [(truth.cost, 0, truth.initial, {truth.initial & read_facts})]
    for _ in range(300):
        if not paths or len(costs) == most:
            return costs
        paths.sort(key=lambda path: -path[0])
        _, cost, state, seen = paths.pop()
        if truth.is_goal(state):
            costs.append(cost)
            continue
        for _, more, after in truth.edges[state]:
            if after in truth.distances and after & read_facts not in seen:
                paths.append(
                    (
                        cost + more + truth.distances[after],
                        cost + more,
                        after,
                        seen | {after & read_facts},
                    )
                )
    return None


@pytest.mark.parametrize("heuristics", ["blind", "lmcut", "scp", "lmcut blind"])
@pytest.mark.parametrize("number", range(30))
def test_it_agrees_with_brute_force(number, heuristics, monkeypatch):
    monkeypatch.setattr(listing, "_FIRST_WORK", 1)  # so that it has to explore again
    monkeypatch.setattr(listing, "_heuristics", lambda *_: heuristics.split())
    monkeypatch.setattr(scp, "FIRST_ROUND_WORK", 100_000)
    truth = random_task(number)
    if truth.cost is None:
        return
    task = read(truth.text)
    found = planner.cheapest_plans(task, 6)
    assert len(set(map(tuple, listed(found)))) == len(found.plans)
    assert [truth.cost_of(codes) for codes in listed(found)] == [each.cost for each in found.plans]
    assert found.plans[0].cost == truth.cost
    read_facts = frozenset(listing.ground(task, planner.Budget()).facts)
    if (costs := loopless_costs(truth, read_facts, 6)) is not None:
        assert [each.cost for each in found.plans] == costs
        assert found.complete or len(costs) == 6
        cheapest = planner.cheapest_plans(task, 6, only_optimal=True)
        assert [each.cost for each in cheapest.plans] == [c for c in costs if c == truth.cost]
        assert cheapest.complete or len(cheapest.plans) == 6


@pytest.mark.skipif(not planner.COMPILED, reason="blind search's first turns take long")
def test_a_heuristic_lists_what_blind_search_could_not():
    budget = planner.Budget(stored_limit=2_000_000)  # 12 blocks have 12 billion states
    found = planner.cheapest_plans(read(tower(12)), budget=budget)
    assert ([each.cost for each in found.plans], found.complete) == ([2 * 11], True)


def test_plans_are_ordered_by_their_exact_costs():
    steps = "AAA IF here ADD there COST {0}2\nBBB IF here ADD there COST {0}1".format(
        "1." + "0" * 16
    )
    task = read(f"Initial Situation: here\nGoal: there\n{steps}")
    assert listed(planner.cheapest_plans(task, 2)) == [["(bbb)"], ["(aaa)"]]


def test_a_limit_beyond_the_cheapest_plans_does_not_lose_them():
    text = corridor(9).replace("road(0,1)", "road(0,1) door(0)") + "COST 9e17\n"
    found = planner.cheapest_plans(read(text + "JUMP IF at(0) door(0) ADD at(9) DELETE at(0)"))
    assert (listed(found), found.complete) == ([["(jump)"]], True)
