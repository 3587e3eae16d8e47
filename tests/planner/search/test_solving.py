import math

import pytest

import planner
from planner.search.optimal import OptimalPortfolio
from planner.search.solving import solve_packed
from planner.search.strategy import DEFAULT_STAGES, FAST, OPTIMAL
from samples import ENDLESS, MONKEY, case, codes, corridor, pack, read, tower


def test_the_monkey():
    solution = planner.solve(planner.load(MONKEY))
    assert codes(solution) == ["(go a c)", "(push c b)", "(climb b)", "(grasp b high)"]
    assert (solution.cost, solution.optimal) == (4, True)


def test_the_shortest_plan_is_not_called_cheapest():
    task = planner.load(case("cost-table"))
    solution = planner.solve(task, search="bfs")
    assert (solution.cost, solution.optimal) == (9, False)
    with pytest.raises(planner.SettingError, match="costs differ"):
        planner.solve(task, search="bfs", optimal=True)


def test_the_fast_stage_follows_when_the_work_is_spent():
    stages = [OPTIMAL._replace(work_limit=10**5), FAST]
    packed = pack(read(tower(9)))
    first, again = (solve_packed(packed, stages, planner.Budget()) for _ in range(2))
    assert (first.status, first.optimal, first.search) == ("solved", False, "lazy")
    assert 0 < first.lower_bound < 16 <= first.cost  # 8 blocks must be picked up and stacked
    assert (first.expanded, first.plan) == (again.expanded, again.plan)


def test_a_time_limit_leaves_time_for_the_fast_stage(monkeypatch):
    def never_ending(portfolio):
        portfolio.counts["astar with blind"] = 0
        while True:
            portfolio.space.budget.spend(10**4)
            yield

    monkeypatch.setattr(OptimalPortfolio, "schedule", never_ending)
    endless_first = [DEFAULT_STAGES[0]._replace(work_limit=math.inf), DEFAULT_STAGES[1]]
    solution = solve_packed(pack(read(corridor(3))), endless_first, planner.Budget(time_limit=1.5))
    assert solution.status == "solved"
    assert list(solution.expanded_by) == ["astar with blind", "lazy"]


def test_long_plans():
    for search in ("bfs", "astar"):
        assert planner.solve(read(corridor(300)), search=search).cost == 300


@pytest.mark.parametrize("choice", [{}, {"optimal": True}, {"fast": True}])
def test_a_limit_is_never_no_plan(choice):
    solution = planner.solve(read(ENDLESS), budget=planner.Budget(time_limit=0.2), **choice)
    assert (solution.status, solution.plan) == ("limit", None)
    assert "time limit of 0.2 s" in solution.explanation


def test_limits_hold_in_reading_and_grounding(tmp_path):
    (tmp_path / "long.strips").write_text(corridor(2000))
    with pytest.raises(planner.LimitReached, match="time"):
        planner.load(tmp_path / "long.strips", budget=planner.Budget(time_limit=1e-6))
    task = read(corridor(200, operators="MIX(u,v,w,x,y) IF ADD at(u)"))
    for limit, word in (({"time_limit": 0.05}, "time"), ({"memory_limit": 1}, "memory")):
        solution = planner.solve(task, budget=planner.Budget(**limit))
        assert (solution.status, solution.search) == ("limit", None)
        assert f"{word} limit" in solution.explanation


@pytest.mark.parametrize(
    ("choice", "mention"),
    [
        ({"optimal": True, "fast": True}, "not both"),
        ({"optimal": True, "search": "gbfs"}, "cannot prove"),
        ({"optimal": True, "search": "astar", "heuristic": "ff"}, "cannot prove"),
        ({"search": "bfs", "heuristic": "ff"}, "no heuristic"),
        ({"search": "astar", "weight": 2}, "no weight"),
        ({"weight": float("nan")}, "from 1 up"),
        ({"search": "dfs"}, "choose from"),
    ],
)
def test_choices_that_contradict(choice, mention):
    with pytest.raises(planner.SettingError, match=mention):
        planner.solve(planner.load(MONKEY), **choice)


@pytest.mark.parametrize(
    ("options", "is_used"),
    [
        ({}, False),  # blind search finishes within its head start
        ({"search": "bfs"}, False),
        ({"search": "ucs"}, False),
        ({"search": "gbfs", "heuristic": "blind"}, False),
        ({"heuristic": "hmax"}, True),
        ({"heuristic": "lmcut"}, True),
        ({"search": "width"}, True),
        ({"fast": True}, True),
    ],
)
def test_a_solution_says_whether_a_heuristic_was_used(options, is_used):
    task = read("Initial Situation: a\nGoal: c\nAB IF a ADD b COST 1\nBC IF b ADD c COST 2")
    assert planner.solve(task, **options).used_heuristic is is_used
