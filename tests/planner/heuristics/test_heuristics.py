import pytest

import planner
from paired_states import paired_states
from planner.heuristics import HEURISTICS
from planner.states.space import StateSpace
from random_tasks import mixed_tasks, random_task
from samples import MONKEY, corridor, pack, read

# `fire` (2) serves both goals: `tea` takes 3 more, and `toast` takes 1 more and `bread` (4).
BREAKFAST = """Initial Situation: none
Goal: tea, toast
LIGHT IF ADD fire COST 2
BUY IF ADD bread COST 4
BREW IF fire ADD tea COST 3
GRILL IF fire, bread ADD toast COST 1"""


def estimates(task, state=0):
    space = StateSpace(pack(task), planner.Budget())
    return {
        name: kind(space, space.task.costs).estimate(state) for name, kind in HEURISTICS.items()
    }


def test_values_by_hand():
    by_hand = {"blind": 1, "goal-count": 2, "hmax": 5, "hadd": 5 + 7, "ff": 2 + 4 + 3 + 1}
    by_hand |= {"lmcut": 10, "scp": 10}  # each operator is the only way to its fact
    assert estimates(read(BREAKFAST)) == by_hand


def test_the_monkey_may_climb_before_it_pushes_when_nothing_is_deleted():
    by_hand = {"blind": 1, "goal-count": 1, "hmax": 3, "hadd": 4, "ff": 4, "lmcut": 4, "scp": 4}
    assert estimates(planner.load(MONKEY)) == by_hand


def test_negated_conditions_count():
    text = "Initial Situation: shut, lit\nGoal: !lit\nOPEN IF DELETE shut\nOFF IF !shut DELETE lit"
    assert estimates(read(text)) == dict.fromkeys(HEURISTICS, 2) | {"blind": 1, "goal-count": 1}


def test_a_derived_fact_is_false_when_each_of_its_reasons_fails():
    task = read("""(define (domain alarm) (:predicates (smoke) (heat) (armed) (ringing))
      (:derived (ringing) (smoke)) (:derived (ringing) (and (heat) (armed)))
      (:action air :effect (not (smoke))) (:action cool :effect (not (heat))))
      (define (problem p) (:domain alarm) (:init (smoke) (heat) (armed))
      (:goal (not (ringing))))""")
    assert [estimates(task)[name] for name in ("hmax", "hadd", "lmcut")] == [1, 2, 2]


def test_patterns_see_the_way_back_that_relaxations_miss():
    text = corridor(5, "parcel(5)").replace("Final Situation: at(5)", "Final Situation: at(0) held")
    values = estimates(read(text + "\nTAKE IF at(x) parcel(x) ADD held"))
    assert (values["lmcut"], values["scp"]) == (5 + 1, 5 + 1 + 5)


def test_a_huge_cost_beside_small_ones():
    values = estimates(read(BREAKFAST.replace("COST 4", f"COST {10**17}")))
    assert (values["hmax"], values["lmcut"], values["ff"]) == (10**17 + 1, 10**17 + 6, 10**17 + 6)
    assert 0.99999 * 10**17 < values["scp"] <= 10**17 + 6
    assert values["hadd"] == (2 + 3) + (2 + 10**17 + 1)


@pytest.mark.parametrize(("maker", "number"), mixed_tasks(100))
def test_claims_hold_in_every_reachable_state(maker, number):
    truth = maker(number)
    space = StateSpace(pack(read(truth.text)), planner.Budget())
    plain = [name for name, kind in HEURISTICS.items() if not kind.has_cheap_estimate]
    heuristics = {name: HEURISTICS[name](space, space.task.costs) for name in plain}
    for facts, state in paired_states(space, truth).items():
        values = {name: heuristic.estimate(state) for name, heuristic in heuristics.items()}
        assert max(values["hmax"], values["ff"]) <= values["hadd"]
        # FF pays once for a chain of one operator's conditional effects.
        assert values["hmax"] <= values["ff"] or maker is not random_task
        if facts in truth.distances:
            for name, value in values.items():
                assert value >= 0
                assert value == 0 or not truth.is_goal(facts)
                if HEURISTICS[name].admissible:
                    assert value * space.task.cost_unit <= truth.distances[facts]
