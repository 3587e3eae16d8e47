import planner
import rl
from samples import ENDLESS, MONKEY, read


def test_ten_seeds_of_ten_reach_the_monkeys_cost():
    comparison = rl.compare(planner.load(MONKEY))
    assert (comparison.planner.cost, comparison.exact.cost, comparison.optimum) == (4, 4, 4)
    (agent,) = comparison.agents
    assert [(run.seed, run.cost) for run in agent.runs] == [(seed, 4) for seed in range(10)]


def test_a_run_is_the_same_as_on_its_own():
    task = planner.load(MONKEY)
    runs = rl.compare(task, seeds=2, seed=5, alpha=0.5).agents[0].runs
    alone = rl.learn(task, seed=6, alpha=0.5)
    assert (runs[1].steps, runs[1].start_value) == (alone.steps, alone.start_value)


def test_methods_that_fail_stay_in_the_comparison():
    comparison = rl.compare(read(ENDLESS), seeds=2, budget=planner.Budget(time_limit=1))
    assert (comparison.planner.status, comparison.exact, comparison.optimum) == (
        "limit",
        None,
        None,
    )
    assert not comparison.is_unsolvable
    assert [run.status for run in comparison.agents[0].runs] == ["limit", "limit"]


def test_without_a_time_limit_the_planner_still_gives_up(monkeypatch):
    monkeypatch.setattr(rl.comparison, "PLANNER_WORK", 10**5)
    comparison = rl.compare(read(ENDLESS), seeds=1, steps=10, state_limit=10)
    assert "budget of work" in comparison.planner.explanation
