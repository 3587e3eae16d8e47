import json
import math
from types import SimpleNamespace

import pytest
from scipy import stats

import planner
import rl
from commands import plan
from planner.mdp.solvers import penalty
from rl.agents import shared_estimates
from rl.experiments import baselines, experiment, step_budget
from rl.experiments.estimates import estimate
from rl.presentation.findings import findings
from samples import DOMAINS, ENDLESS, MONKEY, case, corridor, read, tower

ONLY_Q = {"agents": ["q-learning"]}


def test_ten_seeds_of_ten_reach_the_monkeys_cost():
    comparison = rl.compare(planner.load(MONKEY), **ONLY_Q)
    assert (comparison.planner.cost, comparison.exact.cost, comparison.optimum) == (4, 4, 4)
    (agent,) = comparison.agents
    assert [(run.seed, run.cost) for run in agent.runs] == [(seed, 4) for seed in range(10)]
    assert (agent.summary.solved_share, agent.summary.optimal_share) == (1, 1)


@pytest.mark.parametrize("path", [MONKEY, case("looping-trap")])
def test_scoring_changes_no_run(path):
    task, settings = planner.load(path), {"alpha": 0.5, "steps": 150}
    for agent in rl.compare(task, seeds=2, seed=5, **settings).agents:
        alone = rl.learn(task, agent=agent.name, seed=6, early_stop=False, **settings)
        assert (agent.runs[1].episodes, agent.runs[1].start_value) == (
            alone.episodes,
            alone.start_value,
        )


def test_the_figures_of_a_run_by_hand():
    task = read(corridor(3))
    curve = rl.compare(task, seeds=1, steps=300, **ONLY_Q).agents[0].runs[0].curve
    updates = rl.learn(task, steps=300, updates=300, early_stop=False).updates
    # Each step back loses two steps.
    is_back = [u.step.arguments[1] < u.step.arguments[0] for u in updates]
    assert curve.regret == [2 * sum(is_back[:steps]) for steps in curve.steps]
    arrivals = [at for at, update in enumerate(updates, 1) if update.next_state == ("at(3)",)]
    assert curve.mean_training_return == pytest.approx(-arrivals[-1] / len(arrivals))
    for steps, greedy in zip(curve.steps, curve.greedy_return, strict=True):
        is_optimal = rl.learn(task, steps=steps, early_stop=False).cost == 3
        assert greedy == (-3 if is_optimal else -7)  # failing costs twice the farthest, and a step
        assert is_optimal or steps < curve.steps_to_optimal


def test_regret_with_chance():
    # Walking is worth -3, and so is a leap if failing costs 5. At twice that it is -1 - 0.4 * 10.
    task = planner.load(case("risky-shortcut"))
    run = rl.compare(task, seeds=1, steps=400, **ONLY_Q).agents[0].runs[0]
    leaps = sum(
        u.step.operator.name == "LEAP" for u in rl.learn(task, steps=400, updates=400).updates
    )
    assert leaps and run.curve.regret[-1] == pytest.approx(2 * leaps)


def test_with_chance_the_planner_is_the_replanner():
    report = plan("compare", case("risky-shortcut"), "--seeds", 2, "--steps", 500, "--json").json
    chances = [report[method]["success_rate"] for method in ("planner", "lrtdp", "exact")]
    assert chances == [0.6, 1, 1]
    assert [agent["name"] for agent in report["agents"]][:2] == ["q-learning", "sarsa"]
    assert "heuristic" in report["agents"][-1]["given"]
    assert report["agents"][0]["runs"][1]["settings"]["dead_end_penalty"] == 10
    assert report["version"] == planner.__version__
    json.dumps(report, allow_nan=False)


def test_rollouts_are_named():
    out = plan(
        "compare",
        case("slippery-road"),
        "--seeds",
        1,
        "--steps",
        2,
        "--state-limit",
        1,
        "--agents",
        "sarsa",
    ).out
    assert "rollouts, not exactly: replanner, lrtdp, sarsa." in out


@pytest.mark.parametrize("count", [1, 2, 5, 10, 30])
def test_the_interquartile_mean(count):
    values = [(7 * n) % 11 + n**2 for n in range(count)]
    assert estimate(values).value == pytest.approx(stats.trim_mean(values, 0.25))


def test_the_interval_is_scipys():
    values = [(7 * n) % 23 for n in range(40)]
    theirs = stats.bootstrap(
        [values],
        lambda x, axis: stats.trim_mean(x, 0.25, axis),
        method="percentile",
        random_state=0,
    )
    ours = estimate(values)
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs.confidence_interval), abs=0.4)


def test_failed_runs_count():
    assert estimate([4] * 8 + [math.inf] * 2).value == 4
    assert (
        estimate([4] * 8 + [math.inf] * 2).high
        == estimate([4] * 7 + [math.inf] * 3).value
        == math.inf
    )


def test_methods_that_fail_stay_in_the_comparison():
    comparison = rl.compare(read(ENDLESS), seeds=2, budget=planner.Budget(time_limit=1))
    assert (comparison.planner.status, comparison.exact) == ("limit", None)
    assert (comparison.optimum, comparison.is_unsolvable) == (None, False)
    assert {run.status for agent in comparison.agents for run in agent.runs} == {"limit"}
    assert "exact failed" in rl.report(comparison)


def test_the_headline_gives_the_steps_that_were_taken():
    comparison = rl.compare(read(corridor(30)), seeds=2, steps=20, **ONLY_Q)
    assert "in 0 of 2 runs of 20 steps." in " ".join(findings(comparison))
    comparison.agents[0].runs[0].steps, comparison.agents[0].runs[1].steps = 3, 7  # as if cut short
    assert "in 0 of 2 runs of at most 7 steps." in " ".join(findings(comparison))


def test_without_a_time_limit_the_planner_still_gives_up(monkeypatch):
    monkeypatch.setattr(baselines, "PLANNER_WORK", 10**5)
    brief = [each._replace(work_limit=10**5) for each in penalty._STAGES]
    monkeypatch.setattr(penalty, "_STAGES", brief)
    comparison = rl.compare(read(ENDLESS), seeds=1, steps=10, state_limit=10, **ONLY_Q)
    assert "budget of work" in comparison.planner.explanation


def test_a_goal_that_holds_at_the_start_is_learnt_at_once():
    figures = rl.compare(planner.load(case("goal-already-true")), **ONLY_Q).agents[0].summary
    assert (figures.optimal_share, figures.steps_to_optimal.value) == (1, 0)


def test_shared_estimates_change_no_run_and_are_made_once(monkeypatch):
    task = read(tower(4))

    def shaped_runs():
        runs = rl.compare(task, agents=["q-shaped"], seeds=3, steps=500).agents[0].runs
        return [(run.plan, run.states, run.start_value, run.curve) for run in runs]

    alone = shaped_runs()
    made = []
    monkeypatch.setattr(experiment, "EXPENSIVE_ESTIMATE", 0)
    clock = SimpleNamespace(perf_counter=lambda: made.append(None) or 1000.0 * len(made))
    monkeypatch.setattr(shared_estimates, "time", clock)
    assert shaped_runs() == alone
    assert len(made) // 2 < sum(states for _, states, _, _ in alone)
    # Each estimate takes 1000 s by that clock, and the later seed is charged those it is spared.
    later = rl.compare(task, agents=["q-shaped"], seeds=2, steps=500).agents[0].runs[1]
    assert later.seconds > 1000


def test_the_default_budget_follows_the_trial_run(monkeypatch):
    def budget(task, **settings):
        return rl.compare(task, seeds=1, **ONLY_Q, **settings).steps

    monkeypatch.setattr(step_budget, "MIN_CHANCE_STEPS", 100)
    monkeypatch.setattr(step_budget, "CHANCE_STEPS", 2000)
    coin = "Initial Situation: ready\nGoal: won\nTOSS IF ready OUTCOME 0.5 ADD won"
    assert budget(read(coin)) == 100  # its only policy is the best from the start
    assert budget(planner.load(DOMAINS / "frozen-lake.strips")) == 2000  # too few to learn it
