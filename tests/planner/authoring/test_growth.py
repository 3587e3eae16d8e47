"""Following a plan takes work in step with its length. The work is counted in calls."""

import sys
from itertools import count

import pytest

import planner
from samples import read


def chain_of_operators(length):
    operators = "".join(f"STEP{n} IF p{n} ADD p{n + 1} DELETE p{n}\n" for n in range(length))
    task = read(f"Initial Situation: p0\nGoal: p{length}\n{operators}")
    return task, [f"STEP{n}" for n in range(length)]


def chain_of_objects(length):
    """Each step needs a fact from the start, and leaves one behind."""
    roads = " ".join(f"road({n},{n + 1})" for n in range(length))
    task = read(
        f"Initial Situation: awake at(0) seen(0) {roads}\nGoal: at({length})\n"
        "WALK to y IF awake at(x) seen(x) road(x,y) ADD at(y) seen(y) DELETE at(x)\n"
        f"SLEEP IF at({length}) DELETE awake"
    )
    return task, [f"WALK to {n + 1}" for n in range(length)]


def validate(task, plan):
    assert planner.validate(task, plan).valid


def play(task, plan):
    stepper = planner.Stepper(task)
    for step in plan:
        assert stepper.steps() == [stepper.take(step).step]
        assert stepper.cost == len(stepper.changes)
    assert stepper.is_goal


def link(task, plan):
    assert len(planner.causal_links(task, plan)) > len(plan)


def calls_of(job, *arguments):
    calls, before = count(), sys.getprofile()
    sys.setprofile(lambda *_: next(calls))
    try:
        job(*arguments)
    finally:
        sys.setprofile(before)
    return next(calls)


@pytest.mark.parametrize("chain", [chain_of_operators, chain_of_objects])
@pytest.mark.parametrize("job", [validate, play, link])
def test_ten_times_the_steps_take_ten_times_the_work(chain, job):
    job(*chain(2))  # imports
    assert calls_of(job, *chain(200)) < 11 * calls_of(job, *chain(20))
