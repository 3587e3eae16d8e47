"""Whatever Python callers pass either works or raises `SettingError`."""

import json
from dataclasses import fields
from fractions import Fraction

import numpy as np
import pytest

import rl
from planner.errors import SettingError
from samples import corridor, read

TASK = read(corridor(2))
SETTINGS = [each.name for each in fields(rl.Settings)]
WRONG = [[0.1, 0.2], [[1]], {"q-learning": {"epsilon": 0.5}}, object(), 1j, b"1", np.ones(2), int]
WRONG += [float("nan"), 10**400]
CALLS = [
    *((rl.Settings, name) for name in SETTINGS),
    *((rl.learn, name) for name in [*SETTINGS, "walks", "updates", "state_limit", "explain"]),
    *((rl.compare, name) for name in [*SETTINGS, "agents", "seeds", "model", "state_limit"]),
    *((call, name) for call in (rl.learn, rl.compare) for name in ("task", "budget", "epsilom")),
]


@pytest.mark.parametrize(("call", "name"), CALLS)
def test_an_argument_of_the_wrong_type_is_refused(call, name):
    task = {} if call is rl.Settings else {"task": TASK}
    for value in WRONG:
        with pytest.raises(SettingError):
            call(**{**task, name: value})


@pytest.mark.parametrize(
    "wrong",
    [
        {"task": [TASK, TASK]},
        {"epsilon": "0.1"},
        {"epsilon": None},
        {"steps": True},
        {"early_stop": "no"},
        {"walks": "walk"},
        {"updates": -1},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_a_near_miss_is_refused(wrong):
    with pytest.raises(SettingError):
        rl.learn(**{"task": TASK, **wrong})


def test_settings_for_one_agent_are_not_ignored():
    with pytest.raises(SettingError, match="share one set of settings"):
        rl.compare(TASK, agents={"q-learning": {"epsilon": 0.5}})


def test_numbers_of_other_libraries_work():
    numbers = {"seed": np.int64(3), "steps": np.int32(50), "epsilon": np.float32(0.5)}
    comparison = rl.compare(
        TASK, agents=iter(["sarsa"]), seeds=np.int8(2), alpha=Fraction(1, 2), **numbers
    )
    runs = json.loads(json.dumps(comparison.as_json()))["agents"][0]["runs"]
    assert [(run["seed"], run["steps"], run["settings"]["alpha"]) for run in runs] == [
        (3, 50, 0.5),
        (4, 50, 0.5),
    ]
