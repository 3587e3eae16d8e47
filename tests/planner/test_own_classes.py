"""`planner.solve` with a heuristic or a search of the caller's: those of docs/extending.md."""

import pytest

import planner
import rl
from pages import blocks_of
from random_tasks import mixed_tasks
from samples import CHECKOUT, ENDLESS, MONKEY, codes, read

SHOWN = {}
for block in blocks_of(CHECKOUT / "docs/extending.md"):
    if block.kind == "py":
        exec(block.text, SHOWN)
OneStep, DepthFirst = SHOWN["OneStep"], SHOWN["DepthFirst"]


class Hopeful(planner.Heuristic):
    admissible = False

    def estimate(self, state):
        return 1000 * state


class Silent(OneStep):
    pass


@pytest.mark.parametrize(("maker", "number"), mixed_tasks(20))
def test_they_agree_with_brute_force(maker, number):
    truth = maker(number)
    task = read(truth.text)
    best = planner.solve(task, heuristic=OneStep, optimal=True, explain=False)
    assert (best.cost, best.optimal) == (truth.cost, truth.cost is not None)
    for choice in ({"search": DepthFirst}, {"search": "astar", "heuristic": Hopeful}):
        solution = planner.solve(task, explain=False, **choice)
        if truth.cost is None:
            assert solution.status == "unsolvable"
        else:
            assert solution.cost == truth.cost_of(codes(solution))
            assert solution.optimal == (solution.cost == 0)


def test_a_limit_ends_them():
    for choice in ({"search": DepthFirst}, {"heuristic": OneStep}):
        budget = planner.Budget(time_limit=0.2)
        assert planner.solve(read(ENDLESS), budget=budget, **choice).status == "limit"


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"heuristic": Silent}, "Silent must set `admissible`"),
        ({"heuristic": Hopeful, "optimal": True}, "cannot prove"),
        ({"search": DepthFirst, "optimal": True}, "cannot prove"),
        ({"search": DepthFirst, "heuristic": "ff"}, "takes no heuristic"),
        ({"search": OneStep}, "subclass of `planner.Search`"),
        ({"heuristic": len}, "subclass of `planner.Heuristic`"),
    ],
)
def test_what_is_refused(choice, message):
    with pytest.raises(planner.SettingError, match=message):
        planner.solve(planner.load(MONKEY), **choice)


@pytest.mark.parametrize("value", [-2, None, 1.5, "3", 10**30, float("nan")])
def test_a_bad_estimate_is_named_and_proves_nothing(value):
    kind = type("Odd", (planner.Heuristic,), {"admissible": False, "estimate": lambda *_: value})
    with pytest.raises(planner.SettingError, match="Odd estimated"):
        planner.solve(planner.load(MONKEY), heuristic=kind)


@pytest.mark.parametrize(("value", "status"), [(2.0, "solved"), (float("inf"), "unsolvable")])
def test_an_estimate_may_be_a_float(value, status):
    kind = type("Even", (planner.Heuristic,), {"admissible": False, "estimate": lambda *_: value})
    assert planner.solve(planner.load(MONKEY), heuristic=kind, explain=False).status == status


def test_the_limits_are_checked_at_each_estimate_and_often_for_an_agent():
    events = []

    class Slow(planner.Heuristic):
        admissible = False

        def estimate(self, state):
            events.append("x")
            return 0

    class Pondering(rl.TabularAgent):
        def update(self, state, action, reward, next_state):
            events.append("x")

    budget = planner.Budget(on_progress=lambda _: events.append(" "))
    planner.solve(planner.load(MONKEY), heuristic=Slow, budget=budget)
    assert set("".join(events).split()) == {"x"}
    rl.learn(planner.load(MONKEY), agent=Pondering, steps=1000, budget=budget)
    assert max(map(len, "".join(events).split())) == 64
