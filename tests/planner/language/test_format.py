"""What .strips text means."""

from fractions import Fraction

import pytest

import planner
from samples import MONKEY, WALK, codes, read

START = "Initial Situation: at(a) road(a,b)\nFinal Situation: at(b)\n"


def solved(*texts):
    return planner.solve(read(*texts), optimal=True)


@pytest.mark.parametrize(
    "text",
    [
        WALK + START,
        "Goal: at(b)\n" + WALK + "Initial state at(a) road(a,b)",
        "What if the cost (in $) is 5%?\n" + START + WALK,
        "Walking\nAdd two roads, and see!\n" + START + WALK,
        "Actions of a walker: a title\n" + WALK + START,
        START + "Operators:" + WALK,
        START + "1 Actions" + WALK,
        START.rstrip() + " Twelve operators" + WALK,
        START + "One Actions WALK from x to y\nIF at(x) road(x,y) ADD at(y) DELETE at(x)",
        START + "WALK from x to y:\nPre: at(x), road(x,y).\nDel: at(x).\nAdd list: at(y)。",
        START + "walk(x,y) PRECONDITIONS at(x) ^ road(x,y) Postconditions: ~at(x) && at(y)",
        START + "walk (x, y):\n if at (x), and road( x , y )\n effects not(at(x)), at(y)",
        START + "WALK x y IF at(x) road(x,y) (x ≠ y) not x = y !(shut(x)) ADD at(y) DELETE none",
        START + "WALK x y\n IF\n  at(x)\n\n  road(x, # to\n   y)\n ADD at(y) // arrive\n  ; done",
        START + "WALK x y\nIF\nat(x)\nroad(x,y)\nADD\nat(y)\nseen(y)\nDELETE\nat(x)",
        START + "WALK x y\n  IF at(x) road(x,y)\n  ADD at(y)\n      seen(y)\n  DELETE at(x)",
        START + "WALK x x’\n IF at(x) road(x,x′) ADD at(x') DELETE at(x)",
        START + "walk(from, to) IF at(?from) road(?from,?to) ADD at(?to)",
        (START + WALK).upper().replace(" ", "\u00a0").replace("\n", "\r"),
        (START + WALK).replace("road", "ro\u00adad\u200b", 1).replace("\n", "\u2028"),
    ],
)
def test_ways_to_write_one_task(text):
    assert codes(solved(text)) == ["(walk a b)"]


def test_files_are_read_as_one_task():
    assert codes(solved("Roads\n" + WALK, "\ufeffA problem\n" + START)) == ["(walk a b)"]


@pytest.mark.parametrize("place", ["घर", "บ้าน", "Küche", "خانه\u200cها", "-3", "2.5", "1st_b-2"])
def test_names_in_any_script(place):
    text = f"Initial Situation: at(a) road(a,{place})\nFinal Situation: at({place}){WALK}"
    assert solved(text).plan[0].arguments == ("a", place)


def test_output_has_the_first_spelling():
    (step,) = solved("Initial Situation: At(Home) road(HOME,Café)\nGoal: at(CAFÉ)" + WALK).plan
    assert (str(step), step.code) == ("WALK from Home to Café", "(walk home café)")


@pytest.mark.parametrize(
    ("header", "shown", "code"),
    [
        ("PAY the cost if not free and go to y", "PAY the cost if not free and go to b", "b a"),
        ("CLIMB onto a z", "CLIMB onto a z", "a b"),
        ("REACH goal state", "REACH goal state", "a b"),
        ("go(y, dog, x)", "go(b, dog, a)", "b a"),
        ("go()", "go", "a b"),
    ],
)
def test_headers(header, shown, code):
    start = "Initial Situation: at(a) road(a,b) pet(dog)\nGoal: at(b)\n"
    (step,) = solved(f"{start}{header}\n IF at(x) road(x,y) ADD at(y)").plan
    assert str(step) == shown
    assert step.arguments == tuple(code.split())


def test_operators_that_share_a_first_word():
    headers = ["MOVE x left", "move x right", "MOVE x left", "move-left-1", "put(x, a1)", "put(x)"]
    text = START + "".join(f"{header}\n IF at(x)\n" for header in headers)
    names = [operator.name for operator in read(text).operators]
    assert names == ["MOVE-left-2", "move-right", "MOVE-left-3", "move-left-1", "put-1", "put-2"]


def test_a_letter_of_the_situations_is_that_object():
    text = "Initial Situation: at(a) at(b)\nGoal: !at(b)\nLEAVE\n IF at(a) DELETE at(a)"
    assert solved(text).status == "unsolvable"
    marked = "Initial Situation: at(x)\nGoal: at(y)\nGO ?x\n IF at(?x) ADD at(y)"
    assert codes(solved(marked)) == ["(go x)"]


def test_a_declared_variable_ranges_over_constants_too():
    text = "Initial Situation:\nGoal: done\nBUY x\n IF ADD has(x)\nEAT\n IF has(cake) ADD done"
    assert codes(solved(text)) == ["(buy cake)", "(eat)"]


def test_bare_words_that_are_facts_elsewhere():
    text = "Initial Situation: cold wet\nGoal: warm dry\nSUN\n IF cold wet() ADD warm dry"
    assert solved(text).cost == 1


@pytest.mark.parametrize(
    ("table", "clause", "cost"),
    [("", "COST: 1/4", 0.25), ("toll = 7", "COST toll", 7), ("", "cost 1e3.", 1000)],
)
def test_costs(table, clause, cost):
    text = f"Initial Situation: at(a) road(a,b) {table}\nGoal: at(b){WALK} {clause} REST IF none"
    assert solved(text).cost == cost


def test_outcomes():
    clauses = "DELETE at(x) OUTCOME 4/5 ADD at(b) COST 2 OUTCOME 0.1: EFFECT !lit ADD hurt"
    (leap,) = read(f"{START}LEAP IF at(x) {clauses}").operators
    assert leap.cost == (2,)
    assert [(effect.atom.predicate, effect.adds) for effect in leap.effects] == [("at", False)]
    assert [outcome.probability for outcome in leap.outcomes] == [Fraction(4, 5), Fraction(1, 10)]
    assert [effect.adds for effect in leap.outcomes[1].effects] == [False, True]


def test_the_model_has_positions():
    lines = MONKEY.read_text().splitlines()
    for operator in planner.load(MONKEY).operators:
        assert lines[operator.position.line - 1].startswith(operator.name)
        for atom in operator.precondition.parts:
            line = lines[atom.position.line - 1]
            assert line[atom.position.column - 1 :].startswith(f"{atom.predicate}(")
