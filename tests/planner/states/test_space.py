import pytest

from paired_states import paired_states
from planner import Budget
from planner.states.space import StateSpace
from random_pddl import DERIVED
from random_tasks import mixed_tasks
from samples import corridor, pack, read, tower


def all_states(text):
    space = StateSpace(pack(read(text)), Budget())
    state = 0
    while state < space.registry.count:
        space.expand(state)
        state += 1
    return space


@pytest.mark.parametrize(("maker", "number"), mixed_tasks(150))
def test_states_and_successors_match_brute_force(maker, number):
    truth = maker(number)
    space = StateSpace(pack(read(truth.text)), Budget())
    for facts, state in paired_states(space, truth).items():
        found = {space.task.facts[space.facts[at]] for at in range(space.find_facts(state))}
        assert found == facts.intersection(space.task.facts)
        assert space.is_goal(state) == truth.is_goal(facts)
        space.view.look_at(state)
        for number, fact in enumerate(space.task.facts):
            if fact[0] in DERIVED:
                assert space.view.holds(number) == (fact in truth.completed(facts))


def test_the_number_of_blocks_states():
    # 501 ways to pile 5 blocks, and 73 to pile 4 while holding one of 5 (OEIS A000262).
    assert all_states(tower(5)).registry.count == 501 + 5 * 73


def test_facts_that_exclude_each_other_share_bits():
    assert pack(read(corridor(1000))).layout.width == 1
    assert pack(read(tower(9))).layout.width == 1


def test_states_of_several_words():
    # The negation keeps each of the 201 places in a bit of its own.
    walk = "WALK IF at(x) road(x,y) !at(y) ADD at(y) DELETE at(x)"
    space = all_states(corridor(200, operators=walk))
    assert (space.registry.width, space.registry.count) == (4, 201)


def test_fields_of_several_words():
    start = " ".join(f"at(thing{n},0)" for n in range(40)) + " turn(thing0)"
    start += " ".join(f" next(thing{n},thing{n + 1})" for n in range(39))
    move = "MOVE IF turn(t) next(t,u) at(t,0) place(p) ADD at(t,p) turn(u) DELETE at(t,0) turn(t)"
    goal = " ".join(f"at(thing{n},{n % 4 + 1})" for n in range(39))
    text = f"Initial Situation: {start} place(1) place(2) place(3) place(4)\nGoal: {goal}\n{move}"
    reads = "\nLOOK IF at(t,p) ADD seen"
    space = StateSpace(pack(read(text + reads)), Budget())
    assert space.registry.width > 1
    state, codes = 0, [step.code for step in space.task.steps]
    for n in range(39):
        state = space.successor(state, codes.index(f"(move thing{n} thing{n + 1} {n % 4 + 1})"))
        facts = [space.task.facts[space.facts[at]] for at in range(space.find_facts(state))]
        assert {("at", f"thing{m}", str(m % 4 + 1)) for m in range(n + 1)} <= set(facts)
        assert space.is_goal(state) == (n == 38)


def test_two_things_that_share_a_predicate_are_not_taken_for_one():
    assert all_states(corridor(3, start="at(1)")).registry.count == 6 + 4  # pairs, and merged
