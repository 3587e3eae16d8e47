import re
from dataclasses import replace

import pytest

import planner
from commands import plan
from planner.authoring.explaining.conflicts import minimal_set
from planner.solving import add_cause
from random_pddl import random_pddl
from random_tasks import random_task
from samples import DOMAINS, WALK, case, read, tower

PRESS = """Initial Situation: paper
Final Situation: bound
PRINT IF paper, powered, inked ADD printed
BIND IF printed ADD bound
"""
COINS = """Initial Situation: coin(one) coin(two) sold(tea) sold(jam) sold(egg)
Final Situation: has(tea) sold(jam) has(jam) has(egg)
BUY(x, y) IF coin(x) sold(y) ADD has(y) DELETE coin(x)
"""
DOOR = """Initial Situation: money
Final Situation: inside
BUY-KEY IF money ADD key DELETE money
BUY-MAP IF money ADD map DELETE money
ENTER IF key, map ADD inside
"""


def changed(name, old, new):
    text = (DOMAINS / name).read_text(encoding="utf-8")
    assert old in text
    return read(text.replace(old, new, 1))


def test_the_slides_chain_leads_to_the_misspelling():
    why = planner.explain(planner.load(case("slide-as-printed")))
    assert (why.kind, why.goals) == ("unreachable", ("has(monkey,bananas)",))
    goal, root = (reason.text for reason in why.reasons)
    assert "only GRASP" in goal
    assert "needs `height(bananas,y)`" in root and "nothing adds" in root
    assert "`height(banana,high)`: did you mean `bananas`" in why.mends[0].text
    assert why.position.source.text[why.position.offset :].startswith("banana,high")
    assert why.starting_facts[0] in [("height(bananas,low)",), ("height(bananas,high)",)]


def test_a_task_with_a_plan_has_no_explanation():
    assert planner.explain(read(tower(3))) is None


def test_two_missing_facts_come_before_a_short_cut():
    why = planner.explain(read(PRESS))
    assert sorted(why.starting_facts[0]) == ["inked", "powered"]
    assert [reason.position.line for reason in why.reasons] == [2, 4, 3]


def test_a_conflict_is_minimal():
    why = planner.explain(read(COINS))
    assert (why.kind, why.goals) == ("conflict", ("has(tea)", "has(jam)", "has(egg)"))
    assert "any fewer can" in why.summary
    assert "meets 3 of 4 goals" in str(why)


def test_a_conflict_is_found_among_too_many_states():
    why = planner.explain(read(tower(9, goal="on(b3,b4) on(b0,b1) on(b5,b6) on(b0,b2)")))
    assert why.goals == ("on(b0,b1)", "on(b0,b2)")
    assert "that were looked at" in str(why)


def test_minimality_is_not_claimed_without_proof():
    assert minimal_set(6, lambda kept: not {1, 4} <= kept) == ([1, 4], True)
    assert minimal_set(6, lambda kept: False if {1, 4} <= kept else None) == ([1, 4], False)


def test_one_goal_is_followed_to_conditions_that_never_meet():
    why = planner.explain(read(DOOR))
    assert why.kind == "nearest"
    assert "ENTER needs `key` and `map`, which never hold together" in why.headline
    assert "of the 3 states that can be reached, the nearest meets 1 of 2" in str(why)
    assert why.position.line in (1, 3, 4, 5)


def test_an_alternative_is_not_called_necessary():
    task = read(
        "(define (domain d) (:predicates (key) (axe) (in))"
        " (:action enter :precondition (or (key) (axe)) :effect (in)))"
        "(define (problem p) (:domain d) (:init) (:goal (in)))"
    )
    why = planner.explain(task)
    assert why.reasons[-1].text.startswith("one way for (enter) needs `(key)`")
    assert why.starting_facts[:2] == (("(key)",), ("(axe)",))


def test_a_fact_that_nothing_deletes():
    task = read("Initial Situation: locked\nFinal Situation: out\nLEAVE IF !locked ADD out")
    assert "needs `!locked`, but the start has that fact, and nothing deletes" in str(
        planner.explain(task)
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "mend"),
    [
        ("power.pddl", "(source plant) ", "", "the start have `(source "),
        ("briefcase.pddl", "(:init (case-at home)", "(:init", "have `(case-at home)`"),
        ("ferry.pddl", "(= (toll island cape) 2)", "", "a value for `(toll island cape)`"),
        ("ferry.pddl", "(parked red harbour)", "(parked harbour red)", "`(parked red harbour)`"),
        ("hanoi.strips", "on(?disc,?to) clear", "clear", "MOVE add `on(?disc,?to)`"),
        ("tyres.strips", "at(home)", "at(hmoe)", "`home` for `hmoe`"),
    ],
)
def test_the_first_mend_points_at_the_mistake(name, old, new, mend):
    assert mend in planner.explain(changed(name, old, new)).mends[0].text


def test_the_command_explains_a_goal_without_a_chance(tmp_path):
    text = (
        "Initial Situation: at(a) raod(a,b)\nFinal Situation: at(b)" + WALK + "OUTCOME 0.5 ADD wet"
    )
    (tmp_path / "task.strips").write_text(text)
    result = plan(tmp_path / "task.strips", "--json")
    assert (result.code, "`raod` and `road` be one name" in result.json["explanation"]) == (3, True)


def test_a_spent_budget_still_gives_the_verdict():
    task = read(PRESS)
    solution = planner.solve(task, explain=False)
    add_cause(solution, task, planner.Budget(time_limit=1e-9))
    assert solution.status == "unsolvable"
    assert "With that change" not in solution.explanation


def unsolvable(maker, count):
    return [truth for truth in map(maker, range(count)) if truth.cost is None]


def test_its_claims_agree_with_brute_force():
    truths = unsolvable(random_task, 60)
    assert len(truths) >= 3
    for truth in truths:
        why = planner.explain(read(truth.text))

        def holds(text, state):
            return (tuple(re.findall(r"\w+", text)) in state) != text.startswith("!")

        assert why.goals
        assert not any(all(holds(goal, state) for goal in why.goals) for state in truth.edges)
        for reason in why.reasons if why.kind == "unreachable" else ():
            needed = re.search("needs `([^`?=]*)`", reason.text)
            assert not needed or not any(holds(needed[1], state) for state in truth.edges)
        for facts in why.starting_facts:
            start = f"Initial Situation: {', '.join(facts)},"
            assert (
                planner.solve(read(truth.text.replace("Initial Situation:", start))).plan
                is not None
            )


def test_any_adl_task_gets_a_cause():
    truths = unsolvable(random_pddl, 32)
    assert len(truths) >= 2
    for truth in truths:
        task = read(truth.text)
        why = planner.explain(task)
        assert why.goals and why.position.file
        for facts in why.starting_facts:
            more = {tuple(fact[1:-1].split()): 0 for fact in facts if "has a value" not in fact}
            if len(more) == len(facts):
                assert (
                    planner.solve(replace(task, initial={**task.initial, **more})).plan is not None
                )
