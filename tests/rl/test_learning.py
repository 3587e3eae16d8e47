import copy
import math

import pytest

import planner
import rl
from planner.runtime.random_numbers import RandomNumbers
from samples import ENDLESS, GRID, MONKEY, WALK, case, codes, corridor, read

LOWER_ROW = ["down", "right", "right", "right", "right"]


def q_values(run):
    return {step.code: value for row in run.q_table for step, value in row.values}


@pytest.mark.parametrize(("walks", "at_nine", "at_eight"), [(1, 0.5, 0), (2, 0.75, 0.025)])
def test_the_slides_worked_example(walks, at_nine, at_eight):
    task = planner.load(GRID)
    q = q_values(rl.learn(task, reward="goal", alpha=0.5, gamma=0.1, walks=[LOWER_ROW] * walks))
    assert (q["(right 9 10)"], q["(right 8 9)"]) == pytest.approx((at_nine, at_eight))


def test_the_textbook_reward_is_learnt_but_proves_nothing():
    run = rl.learn(planner.load(MONKEY), reward="goal", gamma=0.9, steps=5000)
    assert run.start_value == pytest.approx(0.729)
    assert (run.cost, run.optimal, run.steps) == (4, False, 5000)


def test_discounted_costs_prove_nothing():
    run = rl.learn(planner.load(MONKEY), gamma=0.9, steps=3000)
    assert run.start_value == pytest.approx(-(1 + 0.9 + 0.81 + 0.729))
    assert (run.optimal, run.steps) == (False, 3000)


def test_a_seed_repeats_its_run():
    first, again, other = (
        rl.learn(planner.load(MONKEY), seed=seed, updates=200).updates for seed in (7, 7, 8)
    )
    assert [u.after for u in first] == [u.after for u in again] != [u.after for u in other]


def test_recording_changes_nothing():
    task = planner.load(MONKEY)
    assert q_values(rl.learn(task, updates=50)) == q_values(rl.learn(task))


def test_every_update_follows_the_rule():
    run = rl.learn(planner.load(GRID), alpha=0.3, gamma=0.8, steps=500, updates=500)
    q = {}
    for update in run.updates:
        values = [q.get((update.next_state, step), 0) for step in steps_of(run, update.next_state)]
        old = q.get((update.state, update.step.code), 0)
        q[update.state, update.step.code] = old + 0.3 * (-1 + 0.8 * max(values, default=0) - old)
        assert update.after == pytest.approx(q[update.state, update.step.code])
    assert len(run.updates) == 500


def steps_of(run, state):
    return [step.code for row in run.q_table if row.state == state for step, _ in row.values]


def test_epsilon_is_the_share_of_random_choices():
    text = "Initial Situation:\nGoal: done\nWIN IF ADD done\nPAY IF ADD done COST 9"
    run = rl.learn(read(text), epsilon=0.4, steps=4000, updates=4000, early_stop=False)
    paid = sum(update.step.code == "(pay)" for update in run.updates)
    assert paid == pytest.approx(4000 * 0.4 / 2, abs=100)  # four standard deviations


def test_episodes_are_capped_by_the_luby_sequence():
    text = "Initial Situation:\nGoal: done\nWAIT IF"
    run = rl.learn(read(text), steps=32 * 12, updates=32 * 12, early_stop=False)
    episodes = [update.episode for update in run.updates]
    assert [episodes.count(n) // 32 for n in range(1, 8)] == [1, 1, 2, 1, 1, 2, 4]
    assert run.start_value == -32 * 12  # a cap never counted as an ending


def test_no_early_stop_uses_the_budget():
    run = rl.learn(planner.load(MONKEY), steps=5000, early_stop=False)
    assert (run.steps, run.cost, run.optimal) == (5000, 4, True)


def test_a_long_free_way_beats_a_cheap_shortcut():
    # The first charge for 40 free steps is more than the jump costs.
    run = rl.learn(read(corridor(40, operators=f"{WALK} COST 0\nJUMP IF at(0) ADD at(40)")))
    assert (run.cost, run.optimal, len(run.plan)) == (0, True, 40)


def test_a_dead_end_is_worse_than_a_dear_plan():
    text = corridor(1, operators=f"{WALK} COST 1e12\nQUIT IF at(0) DELETE at(0) COST 0")
    assert codes(rl.learn(read(text))) == ["(walk 0 1)"]


def test_a_task_too_large_to_enumerate_can_be_tried():
    run = rl.learn(read(ENDLESS), steps=2000)
    assert (run.status, run.steps, run.success_rate) == ("limit", 2000, 0)
    assert 100 < run.states <= 2001


def test_the_default_budget_bounds_the_table(monkeypatch):
    monkeypatch.setattr(rl.agents.table_learner, "DEFAULT_TABLE_MEGABYTES", 1)
    assert "outgrown" in rl.learn(read(ENDLESS)).ended_because


def test_a_start_without_actions():
    stuck = rl.learn(read("Initial Situation:\nGoal: done"), early_stop=False)
    assert (stuck.status, stuck.steps) == ("limit", 0)
    assert rl.learn(planner.load(case("goal-already-true")), early_stop=False).plan == ()


def test_a_walk_must_name_one_step():
    with pytest.raises(planner.SettingError, match=r"several.*\(go a b\) \(go a c\)"):
        rl.learn(planner.load(MONKEY), walks=[["go"]])


def test_the_table_as_a_matrix():
    run = rl.learn(planner.load(GRID), walks=[["down"]])
    matrix = run.q_table.to_numpy()
    assert matrix.shape == (2, 26)
    first = dict(zip((step.code for step in run.q_table.steps), matrix[0], strict=True))
    known = {code: value for code, value in first.items() if not math.isnan(value)}
    assert known == {"(down 1 6)": -1, "(right 1 2)": 0}


def test_random_numbers_are_splitmix64():
    numbers = RandomNumbers(1234567)
    assert [numbers.bits() for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_a_plan_can_be_walked_and_a_run_copied():
    task = planner.load(MONKEY)
    run = rl.learn(task, walks=[planner.solve(task).plan])
    assert (run.steps, run.ended_because) == (4, "the given walks are done")
    assert len(copy.deepcopy(run).q_table) == 5
