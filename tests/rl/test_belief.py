"""The agent `belief`, and playing with a belief."""

import pytest

import planner
import rl
from commands import plan
from doors import DOORS
from rl.pomdp import belief_mdp
from samples import DOMAINS, read

LOOK = "LOOK\n IF at(den) tiger(x) ADD saw(x)\n"
NOISE = "WAIT\n IF at(hall) DELETE bird OUTCOME 0.5 ADD bird\n"
# Each wait tells where a mouse was, which is hidden but of no use.
GOSSIP = """
WAIT\n IF at(hall) tiger(mouse) ADD squeak DELETE tiger(mouse) OUTCOME 0.5 ADD tiger(mouse)
WAIT\n IF at(hall) !tiger(mouse) DELETE squeak OUTCOME 0.5 ADD tiger(mouse)
LOOK\n IF at(den) tiger(west) ADD saw(west)
"""
COIN = """Initial Situation: start\nGoal: done coin(heads)
BEGIN IF start DELETE start ADD ready OUTCOME 0.5 ADD coin(heads) OUTCOME 0.5 ADD coin(tails)
POKE\n IF ready coin(heads) COST 7 OUTCOME 0.5 ADD coin(heads)
POKE\n IF ready coin(tails) COST 2 ADD ready
FLIP\n IF ready coin(tails) ADD coin(heads) DELETE coin(tails)
FINISH\n IF ready ADD done"""


@pytest.fixture(params=["over beliefs", "by search"])
def is_exact(request, monkeypatch):
    if request.param == "by search":
        monkeypatch.setattr(belief_mdp, "MAX_EFFORT", 0)
    return request.param == "over beliefs"


@pytest.mark.parametrize(
    ("more", "chance", "cost"), [("", 0.6, 2), (LOOK, 1, 5), (NOISE, 0.6, 2), (NOISE + LOOK, 1, 5)]
)
def test_it_fetches_news_or_guesses_but_never_dithers(more, chance, cost, is_exact):
    run = rl.learn(read(DOORS + more), agent="belief", hide="tiger")
    assert (run.success_rate, run.cost) == (chance, cost)


def test_useless_news_is_not_fetched_for_ever(is_exact):
    run = rl.learn(read(DOORS + GOSSIP), agent="belief", hide="tiger")
    assert run.success_rate == 1
    assert run.cost == 5 or not is_exact


def test_a_fading_hope_is_given_up(monkeypatch):
    monkeypatch.setattr(belief_mdp, "MAX_EFFORT", 0)
    task = planner.load(DOMAINS / "slippery-monkey.strips")
    run = rl.learn(task, agent="belief", hide="at")
    assert run.success_rate > 0.999


def test_a_guess_beats_a_look_that_costs_more_than_the_risk():
    # Guessing risks 0.4 * 5, and the way to the den, the look and the way back cost 3.
    run = rl.learn(read(DOORS + LOOK), agent="belief", hide="tiger", dead_end_penalty=5)
    assert (run.success_rate, run.cost) == (0.6, 2)


def test_a_policy_that_fails_is_shown():
    options = ["--hide", "at", "--steps", 1, "--epsilon", 0]
    result = plan("learn", DOMAINS / "corridor.strips", *options)
    assert (result.code, "does not reach the goal.\n  {}  ->  " in result.out) == (4, True)


@pytest.mark.parametrize(("name", "hide"), [("corridor", "at"), ("umbrella", "weather")])
def test_it_says_when_nothing_is_ever_in_doubt(name, hide):
    task = [DOMAINS / f"{name}.strips", "--hide", hide]
    for result in (
        plan("learn", *task, "--agent", "belief"),
        plan("compare", *task, "--agents", "belief", "--seeds", 1),
        plan("step", *task, typed=""),
    ):
        assert ("first step with chance" in result.out) == (name == "corridor")


def test_chance_in_a_sensor_alone_leaves_no_doubt():
    text = "Initial Situation: key\nGoal: out\nGO IF key ADD out\nHARK IF key OUTCOME 0.5 ADD beep"
    assert not rl.learn(read(text), agent="belief", hide="key").aliasing.is_ever_in_doubt


def test_no_reply_but_reveal_depends_on_the_hidden_state(tmp_path):
    (tmp_path / "coin.strips").write_text(COIN)
    typed = "poke @9\nflip @2\npoke @2\npoke @1\nplan\nwhy flip\nhint\nstate all\nreveal\n"
    heads, tails = (
        [
            each["reply"]
            for each in plan(
                "step", tmp_path / "coin.strips", "--hide", "coin", "--json", typed=first + typed
            ).json["replies"]
        ]
        for first in ("begin @1\n", "begin @2\n")
    )
    assert heads[:-1] == tails[:-1]
    assert heads[1:3] == ["POKE has at most 2 outcomes.", "FLIP has at most 1 outcome."]
    assert (heads[-1][-4:], tails[-1][-3:]) == (": 15", ": 5")
