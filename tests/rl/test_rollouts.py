"""Estimates from rollouts: what is unknown stays unknown, and no digit is shown in vain."""

import pytest

import planner
import rl
from planner.mdp.bridge import MDP
from planner.mdp.policies import evaluation
from planner.mdp.policies.policy import Policy
from planner.mdp.policies.rollouts import Rollouts, chance_text, to_margin
from planner.presentation.solutions import describe_policy_solution
from samples import corridor, pack, read

SLIPPERY = "WALK from x to y IF at(x) road(x,y) OUTCOME 0.8 ADD at(y) DELETE at(x)"


def by_rollouts(text):
    return rl.solve(read(text), method="replan", state_limit=1)


def headline(solution):
    return next(describe_policy_solution(solution)).text


@pytest.fixture
def short_cap(monkeypatch):
    monkeypatch.setattr(evaluation, "ROLLOUT_CAP", 2)


def test_a_plan_longer_than_the_cap_is_evaluated_exactly():
    found = rl.solve(read(corridor(7000, operators=SLIPPERY)), method="replan")
    assert (found.success_rate, found.cost, found.evaluation) == (1, 7000 / 0.8, "exact")


@pytest.mark.parametrize(("length", "count"), [(8, 100), (80, 10)])
def test_longer_rollouts_follow_those_that_were_cut_off(short_cap, length, count):
    found = by_rollouts(corridor(length, operators=SLIPPERY))
    assert (found.success_rate, found.cost) == (1, pytest.approx(length / 0.8, rel=0.05))
    assert f"({count} of {count} rollouts arrived)" in headline(found)
    assert "chance of success at least 0." in headline(found)


def test_rollouts_that_are_all_cut_off_leave_the_chance_unknown(short_cap):
    found = by_rollouts(corridor(300, operators=SLIPPERY))
    report = found.as_json()
    assert (report["status"], report["success_rate"]) == ("limit", None)
    assert (report["rollouts"]["undecided"], report["rollouts"]["bounds"]) == (1000, [0, 1])
    for text in (headline(found), found._repr_html_()):
        assert "chance is unknown" in text and "does not" not in text


def test_a_share_of_cut_rollouts_is_no_share_of_failures(short_cap):
    toss = "\nTOSS IF coin DELETE coin OUTCOME 0.5 ADD at(300) OUTCOME 0.5 ADD at(0)"
    found = by_rollouts(corridor(300, operators=SLIPPERY + toss).replace("at(0)", "coin", 1))
    assert (found.status, found.success_rate) == ("solved", None)
    assert "chance of success at least 0.4" in headline(found)
    assert "mean cost at least 1 " in headline(found)


def test_a_policy_that_circles_has_failed(short_cap):
    class Circling(Policy):
        def action(self, state):
            return min(mdp.actions(state), key=lambda each: mdp.successor(state, each, 0))

    mdp = MDP(pack(read(corridor(5))), planner.Budget())
    found = evaluation.sample(Circling(mdp), 50)
    assert (found.success_rate, found.is_conclusive, found.rollouts.undecided) == (0, True, 0)


def test_an_estimate_has_only_the_digits_that_its_error_supports():
    fall = " OUTCOME 0.01 DELETE at(x)"
    found = by_rollouts(corridor(40, operators=SLIPPERY + fall))
    # The margins are about 0.03 and 0.3.
    assert found.success_rate == round(found.success_rate, 2)
    assert found.success_rate == pytest.approx((0.8 / 0.81) ** 40, abs=0.05)
    assert found.cost == round(found.cost, 1) == pytest.approx(40 / 0.81, abs=0.5)


@pytest.mark.parametrize(
    ("estimate", "margin", "shown"),
    [(8746.31, 9, 8746), (8746.31, 30, 8750), (0.5234, 0.03, 0.52), (3.2, 50, 3), (2.5, 0, 2.5)],
)
def test_rounding_to_a_margin(estimate, margin, shown):
    assert to_margin(estimate, margin) == shown


@pytest.mark.parametrize("count", [5, 10, 50, 100, 1000])
def test_no_sample_shows_a_chance_of_zero_or_one(count):
    for arrived in range(count + 1):
        rollouts = Rollouts(count, arrived, 0, 2000)
        assert 0 < float(chance_text(rollouts).split()[-1]) < 1
        assert (0 < rollouts.chance < 1) == (0 < arrived < count)


def test_the_bounds_are_wilsons():
    assert Rollouts(100, 50, 0, 2000).bounds == (0.40, 0.60)  # 0.404 and 0.596
    assert Rollouts(1000, 1000, 0, 2000).bounds == (0.996, 1)  # 1000 / (1000 + 1.96²)
