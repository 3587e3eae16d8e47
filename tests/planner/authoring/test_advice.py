"""The first advice points at the slip, and correct tasks get none."""

import re

import pytest

import planner
from samples import read

POST = """(define (domain post) (:requirements :typing)
(:types town bike letter)
(:predicates (parked ?b - bike ?t - town) (lies ?l - letter ?t - town)
  (carries ?b - bike ?l - letter) (unladen ?b - bike) (lane ?from ?to - town))
(:action ride :parameters (?b - bike ?from ?to - town)
  :precondition (and (parked ?b ?from) (lane ?from ?to))
  :effect (and (parked ?b ?to) (not (parked ?b ?from))))
(:action collect :parameters (?l - letter ?b - bike ?t - town)
  :precondition (and (parked ?b ?t) (lies ?l ?t) (unladen ?b))
  :effect (and (carries ?b ?l) (not (lies ?l ?t)) (not (unladen ?b))))
(:action deliver :parameters (?b - bike ?l - letter ?t - town)
  :precondition (and (parked ?b ?t) (carries ?b ?l))
  :effect (and (lies ?l ?t) (unladen ?b) (not (carries ?b ?l)))))
(define (problem round) (:domain post)
(:objects ayr bath - town tandem - bike bill card - letter)
(:init (parked tandem ayr) (unladen tandem) (lies bill ayr) (lies card ayr)
  (lane ayr bath) (lane bath ayr))
(:goal (and (lies bill bath) (lies card bath))))
"""
TEA = """Initial Situation: in(cook,yard) cold(pot) door(yard,shed) door(shed,yard)
Final Situation: hot(pot) in(cook,yard)
WALK IF in(cook,x) door(x,y) ADD in(cook,y) DELETE in(cook,x)
FETCH IF in(cook,shed) ADD carries(cook,wood)
BOIL IF in(cook,yard) carries(cook,wood) cold(pot) ADD hot(pot) DELETE cold(pot)
"""
KEEP = """(define (domain keep) (:requirements :typing :negative-preconditions)
(:types room door key)
(:predicates (in ?r - room) (joins ?d - door ?a ?b - room) (locked ?d - door)
  (fits ?k - key ?d - door) (has ?k - key) (lies ?k - key ?r - room))
(:action go :parameters (?a ?b - room ?d - door)
  :precondition (and (in ?a) (joins ?d ?a ?b) (not (locked ?d)))
  :effect (and (in ?b) (not (in ?a))))
(:action take :parameters (?k - key ?r - room)
  :precondition (and (in ?r) (lies ?k ?r)) :effect (and (has ?k) (not (lies ?k ?r))))
(:action unlock :parameters (?k - key ?d - door ?a ?b - room)
  :precondition (and (in ?a) (joins ?d ?a ?b) (has ?k) (fits ?k ?d)) :effect (not (locked ?d))))
(define (problem night) (:domain keep)
(:objects yard hall stair attic roof - room gate arch hatch vent - door tin gold iron - key)
(:init (in yard) (joins gate yard hall) (joins gate hall yard) (joins arch hall stair)
  (joins arch stair hall) (joins hatch stair attic) (joins hatch attic stair)
  (joins vent attic roof) (joins vent roof attic) (locked gate) (locked arch) (locked hatch)
  (fits tin gate) (fits gold arch) (fits iron hatch)
  (lies tin yard) (lies gold hall) (lies iron stair))
(:goal (in roof)))
"""
HOUSE = """Initial Situation: at(porch) hall(porch,den) hall(den,porch) hall(den,shed)
  hall(shed,den) door(den,vault) door(den,cellar) hall(vault,safe) hall(safe,vault)
  opens(red,vault) opens(blue,cellar) lies(red,cellar) lies(blue,shed)
Final Situation: at(safe)
WALK IF at(?a) hall(?a,?b) ADD at(?b) DELETE at(?a)
ENTER IF at(?a) door(?a,?b) opens(?k,?b) has(?k) ADD at(?b) DELETE at(?a)
LEAVE IF at(?b) door(?a,?b) ADD at(?a) DELETE at(?b)
TAKE IF at(?r) lies(?k,?r) ADD has(?k) DELETE lies(?k,?r)
"""
SCHOOL = """Initial Situation: passed(sums) before(sums,algebra) before(algebra,logic)
  before(logic,sets) before(sets,proofs) before(proofs,thesis)
Final Situation: passed(thesis)
STUDY IF passed(?a) before(?a,?b) ADD passed(?b)
"""
FORGE = """Initial Situation: owns(wood) burns(wood) cuts(hands,ore) cuts(pick,rock) owns(hands)
  shapes(ore,pick)
Final Situation: dug(rock)
DIG IF owns(?tool) cuts(?tool,?stuff) ADD dug(?stuff)
SMITH IF dug(?stuff) shapes(?stuff,?tool) owns(?fuel) burns(?fuel) ADD owns(?tool)
"""
BUILD = """(define (domain build) (:requirements :adl) (:predicates (uses ?a ?b) (built ?a))
(:action build :parameters (?a)
  :precondition (forall (?b) (imply (uses ?a ?b) (built ?b))) :effect (built ?a)))
(define (problem all) (:domain build) (:objects app ui core log)
(:init (uses app ui) (uses ui core) (uses core log)) (:goal (built app)))
"""
PICNIC = """(define (domain picnic) (:requirements :adl)
(:types meadow - object
  pie flask - food)
(:predicates (spread ?f - food ?m - meadow) (packed ?f - food) (home))
(:action pack :parameters (?f - food ?m - meadow) :precondition (spread ?f ?m) :effect (packed ?f))
(:action leave :precondition (forall (?f - food) (packed ?f)) :effect (home)))
(define (problem noon) (:domain picnic) (:objects lea - meadow tart - pie tea - flask)
(:init (spread tart lea) (spread tea lea)) (:goal (home)))
"""


def changed(text, old, new):
    assert text.count(old) == 1
    return read(text.replace(old, new))


def stands_at(position):
    return position.source.text[position.offset :]


def above_notes(task):
    return [each for each in planner.check(task).findings if each.severity != "note"]


@pytest.mark.parametrize("text", [POST, TEA])
def test_the_unchanged_tasks_are_correct(text):
    assert above_notes(read(text)) == []


@pytest.mark.parametrize(
    ("text", "old", "new", "goal"),
    [
        (TEA, "hot(pot) in(cook,yard)", "hot(pot) cold(pot)", "cold(pot)"),
        (TEA, "hot(pot) in(cook,yard)", "hot(pot) in(cook,yard) in(cook,shed)", "in(cook,shed)"),
        (TEA.replace("(pot)", "()"), "hot() in(cook,yard)", "hot() cold()", "cold"),
        (POST, "(lies card bath)", "(lies bill ayr)", "(lies bill ayr)"),
    ],
)
def test_conflicting_goals_are_mended_in_the_goal(text, old, new, goal):
    task = changed(text, old, new)
    why = planner.explain(task)
    assert why.mends[0].text.startswith(f"should the goal `{goal}` be dropped or changed?")
    assert all("should the goal" in mend.text for mend in why.mends)
    assert stands_at(above_notes(task)[0].position).lstrip("(").startswith(goal.lstrip("("))


def test_a_goal_is_put_into_the_start_only_as_the_last_resort():
    assert planner.explain(changed(TEA, "n: hot(pot)", "n: hto(pot)")).starting_facts == ()
    alone = read("Initial Situation: awake\nFinal Situation: rich, rested\nNAP IF awake ADD rested")
    assert planner.explain(alone).starting_facts == (("rich",),)


def test_a_parameter_of_the_wrong_type():
    task = changed(POST, "(?l - letter ?b", "(?l - town ?b")
    why = planner.explain(task)
    assert "collect cannot add that" in why.reasons[-1].text
    assert "`?l` is of the type town, which `bill` is not" in why.reasons[-1].text
    assert "should it be of the type letter?" in why.mends[0].text
    assert stands_at(why.position).startswith("?l - town")
    assert [each.kind for each in above_notes(task)].count("wrong-type") == 1


def test_a_type_without_objects():
    why = planner.explain(changed(POST, "tandem - bike", "tandem - letter"))
    assert "an object of the type bike for `?b`, but the task has none" in why.reasons[-1].text
    assert "should the object `tandem` be of the type bike?" in why.mends[0].text
    assert stands_at(why.position).startswith("tandem - letter")


def test_one_object_of_the_wrong_type():
    why = planner.explain(changed(POST, "bill card - letter", "bill - letter card - town"))
    assert "`card` is not" in why.reasons[-1].text
    assert "should the object `card` be of the type letter?" in why.mends[0].text


@pytest.mark.parametrize(
    ("old", "new", "line", "other"),
    [
        ("n: hot(pot)", "n: hto(pot)", 2, "BOIL has `hot(pot)` on line 5"),
        ("carries(cook,wood) cold", "caries(cook,wood) cold", 5, "`carries(cook,wood)` on line 4"),
        ("carries(cook,wood) cold", "carries(wood,cook) cold", 5, "`carries(cook,wood)` on line 4"),
        ("carries(cook,wood) cold", "carries(cook,wodo) cold", 5, "`carries(cook,wood)` on line 4"),
    ],
)
def test_a_tie_stands_at_the_reader_and_names_both_places(old, new, line, other):
    findings = above_notes(changed(TEA, old, new))
    assert other in findings[0].message
    assert {each.position.line for each in findings} == {line}
    assert not any("did you mean" in each.message for each in findings)


def test_the_root_of_a_circle_is_the_missing_fact():
    task = changed(POST, "(unladen tandem) ", "")
    why = planner.explain(task)
    assert why.starting_facts == (("(unladen tandem)",),)
    assert why.reasons[-1].text.startswith("(collect bill ?b ?t) needs `(unladen ?b)`")
    assert above_notes(task)[1].message.startswith(
        "collect can never apply: it needs `(unladen ?b)`, but the start has no such fact"
    )


@pytest.mark.parametrize("text", [KEEP, HOUSE, SCHOOL, FORGE, BUILD, PICNIC])
def test_the_tasks_have_a_plan_before_they_are_changed(text):
    assert planner.explain(read(text)) is None


@pytest.mark.parametrize(
    ("text", "old", "new", "circle"),
    [
        (KEEP, "tin yard", "tin hall", ["(not (locked gate))", "(has tin)", "(in hall)"]),
        (KEEP, "gold hall", "gold stair", ["(not (locked arch))", "(has gold)", "(in stair)"]),
        (KEEP, "gold hall", "gold roof", ["(not (locked arch))", "(has gold)", "(in roof)"]),
        (KEEP, "hall) (lies iron stair", "stair) (lies iron attic", ["(has ", "(not (locked "]),
        (HOUSE, "red,cellar", "red,vault", ["has(red)", "at(vault)"]),
        (HOUSE, "red,cellar", "red,safe", ["has(red)", "at(safe)"]),
        (HOUSE, "blue,shed", "blue,vault", ["has(red)", "at(cellar)", "has(blue)", "at(vault)"]),
        (HOUSE.replace(" DELETE lies(?k,?r)", ""), "red,cellar", "red,safe", ["has(red)"]),
        (SCHOOL, "algebra,logic", "proofs,logic", ["passed(logic)", "passed(sets)"]),
        (BUILD, "core log))", "core ui))", ["(built ui)", "(built core)"]),
        (FORGE, "hands,ore", "pick,ore", ["owns(pick)", "dug(ore)"]),
    ],
    ids=lambda value: value if len(value) < 40 and isinstance(value, str) else "",
)
def test_a_key_behind_its_own_door_is_a_circle(text, old, new, circle):
    why = planner.explain(changed(text, old, new))
    assert "closes a circle" in why.reasons[-1].text
    for literal in circle:
        assert any(f"needs `{literal}" in reason.text for reason in why.reasons)
    assert not re.search(r"should the start have `\(?(joins|fits|hall|door|opens|cuts)", str(why))


@pytest.mark.parametrize(
    ("text", "fact", "root"),
    [
        (KEEP, "(lies gold hall)", "(lies gold "),
        (KEEP, "(lies tin yard)", "(lies tin "),
        (KEEP, "(fits gold arch)", "(fits "),
        (KEEP, "(joins vent attic roof)", "(joins "),
        (KEEP, "(joins arch hall stair)", "(joins "),
        (HOUSE, "lies(blue,shed)", "lies(blue,"),
        (HOUSE, "opens(red,vault)", "opens("),
        (HOUSE, "hall(den,shed)", "hall("),
        (HOUSE, "hall(porch,den)", "hall("),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_forgotten_fact_on_a_route_with_doors_is_the_cause(text, fact, root):
    why = planner.explain(changed(text, fact, ""))
    assert f"needs `{root}" in why.reasons[-1].text
    assert f"should the start have `{root}" in why.mends[0].text


@pytest.mark.parametrize("gap", ["\n  ", " ; outdoors\n  ", " "])
def test_a_type_that_gets_the_next_ones_parent(gap):
    why = planner.explain(changed(PICNIC, " - object\n  ", gap))
    assert why.mends[0].text.startswith("the type meadow is a kind of food")
    assert stands_at(why.position).startswith("meadow")


def test_a_deep_circle_is_shown_whole():
    rooms = " ".join(f"hall(r{n},r{n + 1}) hall(r{n + 1},r{n})" for n in range(20))
    text = HOUSE.replace("red,cellar", "red,safe").replace("n: at(safe)", "n: at(r20)")
    why = planner.explain(changed(text, "at(porch)", f"at(porch) hall(safe,r0) {rooms}"))
    assert len(why.reasons) <= 12
    assert "needs `has(red)`" in str(why) and "closes a circle" in why.reasons[-1].text


def test_a_subtype_that_is_meant_is_not_blamed():
    why = planner.explain(changed(PICNIC, "(spread tart lea)", ""))
    assert why.mends[0].text.startswith("should the start have `(spread tart lea)`")


def test_a_thing_that_is_nowhere_gets_a_place():
    why = planner.explain(changed(POST, "(lies card ayr)", ""))
    assert why.reasons[-1].text.startswith("(collect card ?b ?t) needs `(lies card ?t)`")
    assert why.mends[0].text.startswith("should the start have `(lies card ayr)`")


def test_an_operators_own_need_comes_before_the_root():
    task = read(TEA + "CHOP IF axe() ADD logs()\nSTACK IF logs() ADD hot(pot)")
    assert above_notes(task)[-1].message.startswith(
        "STACK can never apply: it needs `logs`, which only CHOP could add; in the end, CHOP needs"
    )


def test_one_cause_is_one_error():
    findings = above_notes(changed(POST, "(lane ayr bath)", ""))
    assert [each.kind for each in findings if each.severity == "error"] == ["no-plan"]


@pytest.mark.parametrize(
    ("goal", "more", "kinds"),
    [
        ("lit(c)", "", ["two-places"]),
        ("lit(a) lit(c)", "", []),
        ("bright()", "ADMIRE IF lit(a) lit(c) ADD bright()", []),
        ("lit(c)", "STRIKE IF next(x,b) ADD lit(x)", []),
    ],
)
def test_no_delete_is_missing_where_both_facts_are_meant(goal, more, kinds):
    text = f"""Initial Situation: lit(a) next(a,b) next(b,c)\nFinal Situation: {goal}
SPREAD IF lit(x) next(x,y) ADD lit(y)\n{more}"""
    assert [each.kind for each in above_notes(read(text))] == kinds


@pytest.mark.parametrize(
    ("fact", "kinds"),
    [
        ("owns(pots)", ["near-duplicate"]),
        ("owns(plot)", []),
        ("cold(spot)", []),
        ("door(shde,shed)", ["near-duplicate"]),
    ],
)
def test_a_similar_word_is_not_always_a_misspelling(fact, kinds):
    task = changed(TEA, "cold(pot) door", f"cold(pot) {fact} door")
    assert [each.kind for each in above_notes(task)] == kinds


def test_a_pddl_problem_need_not_use_every_operator():
    text = POST.replace("(lane ayr bath) (lane bath ayr)", "")
    task = changed(text, "(lies bill bath) (lies card bath)", "(carries tandem bill)")
    unused = [each for each in planner.check(task).findings if each.kind == "never-applies"]
    assert [(each.severity, each.message.split()[0]) for each in unused] == [("note", "ride")]


@pytest.mark.parametrize(
    "doors", ["door(west,east)", "door(west,stair) open(stair,east) open(east,stair)"]
)
def test_rooms_with_similar_names_do_not_hide_a_circle(doors):
    text = f"""Initial Situation: at(hall) open(hall,west) open(west,hall) {doors} lies(key,east)
Final Situation: at(east)
WALK x y IF at(x) open(x,y) ADD at(y) DELETE at(x)
TAKE k IF at(x) lies(k,x) ADD has(k)
UNLOCK x y IF at(x) door(x,y) has(key) ADD open(x,y)"""
    why = planner.explain(read(text))
    assert "closes a circle" in why.reasons[-1].text and "needs `has(key)`" in str(why)
    assert "did you mean `east`" not in str(why) and "did you mean `west`" not in str(why)


@pytest.mark.parametrize("length", [1, 9])
def test_a_chain_goes_through_the_step_whose_static_facts_hold(length):
    roads = " ".join(f"road(p{n},p{n + 1}) road(p{n + 1},p{n})" for n in range(length))
    text = f"""Initial Situation: at(p0) {roads} broken(p{length},harbour)
  road(harbour,far) road(far,harbour) depot(crane,far)
Final Situation: at(harbour)
DRIVE x y IF at(x) road(x,y) ADD at(y) DELETE at(x)
FETCH t IF at(x) depot(t,x) ADD has(t)
REPAIR x y IF at(x) broken(x,y) has(t) ADD road(x,y)"""
    why = planner.explain(read(text))
    assert why.reasons[1].text.startswith(
        f"DRIVE p{length} harbour needs `road(p{length},harbour)`"
    )
    assert "closes a circle" in why.reasons[-1].text
