from array import array

import pytest

import planner
from planner.mdp.bridge import MDP
from rl.pomdp.bayes_filter import normalise, posterior, predict, update
from rl.simulation.hidden_world import HiddenWorld
from rl.simulation.hiding import ground_with_hidden
from samples import read

SKY = """Initial Situation: asleep\nGoal: done
WAKE IF asleep DELETE asleep
  OUTCOME 0.3 ADD rain clouds OUTCOME 0.2 ADD clouds OUTCOME 0.5 ADD sun
LEAVE IF clouds DELETE rain sun ADD done"""


def test_each_stage_by_hand():
    budget = planner.Budget()
    packed, model = ground_with_hidden(read(SKY), ["rain"], budget)
    world = HiddenWorld(MDP(packed, budget), model)
    start = array("i", [0]), array("d", [1.0])
    wake = [str(step) for step in model.actions].index("WAKE")

    def named(chances):
        return {" ".join(sorted(world.mdp.facts(state))): p for state, p in chances.items()}

    predicted = predict(world, *start, wake)
    assert named(predicted) == pytest.approx({"clouds rain": 0.3, "clouds": 0.2, "sun": 0.5})
    clouds = world.observation(min(predicted, key=predicted.get))
    weights = update(world, predicted, clouds)
    assert named(weights) == pytest.approx({"clouds rain": 0.3, "clouds": 0.2})
    assert named(normalise(weights)) == pytest.approx({"clouds rain": 0.6, "clouds": 0.4})
    assert posterior(world, *start, wake, clouds) == normalise(weights)
    assert posterior(world, *start, wake, world.observation(0)) == {}
