"""Text that could be misread: it is refused, or warned of, or read as it was meant."""

import pytest

import planner
from commands import plan
from places import check_refusal
from samples import DOMAINS, WALK, files_of, read

ROOMS = "Initial Situation: at(r1) road(r1,r2) road(r2,r3) battery(1)\nGoal: at(r3)\n"
TOLLS = """(define (domain tolls) (:types place car)
  (:predicates (at ?x - place) (road ?x ?y - place) (locked ?x) (lockd ?x))
  (:functions (total-cost) (fee) (km ?x ?y))
  (:action go :parameters (?x ?y - place) :precondition (and (at ?x) (road ?x ?y) (not (locked ?y)))
    :effect (and (at ?y) (not (at ?x)) (increase (total-cost) (km ?x ?y)))))
(define (problem trip) (:domain tolls) (:objects a b c - place van - car)
  (:init (at a) (road a b) (locked c) (= (km a b) 5) (= (fee) 3))
  (:goal (at b)) (:metric minimize (total-cost)))"""

SHOPS = """Init(At(Home) ∧ Road(Home,Mall) ∧ Road(Mall,Store) ∧ Sells(Mall,Milk))
Goal(Have(Milk))
Action(Go(a,b), PRECOND: At(a) ∧ Road(a,b) EFFECT: At(b) ∧ ¬At(a))
Action(Buy(x), PRECOND: At(shop) ∧ Sells(shop,x) EFFECT: Have(x))"""
HANOI = """Initial Situation: on(d1,d2) on(d2,p1) clear(d1) clear(p2) clear(p3) fits(d1,d2)
  fits(d1,p1) fits(d1,p2) fits(d1,p3) fits(d2,p1) fits(d2,p2) fits(d2,p3)
Final Situation: on(d1,d2) on(d2,p3)
MOVE d to p IF on(d,p0) clear(d) clear(p) fits(d,p) ADD on(d,p) clear(p0) DELETE on(d,p0) clear(p)
"""


def tolls(*changes):
    text = TOLLS
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


@pytest.mark.parametrize(
    "term",
    ["n-1", "n - 1", "n+1", "N-2", "1-n", "n-x", "n--", "2n", "n*2", "nー1", "n-one", "n_plus_1"],
)
@pytest.mark.parametrize("clause", ["", "ADD", "DELETE"])
def test_arithmetic_is_no_object(term, clause):
    check_refusal(f"{ROOMS}GO IF at(x) battery(n) {clause} battery(»{term})", "arithmetic")


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        (ROOMS + "GO IF battery(?n) ADD battery(»?n-1)", "arithmetic"),
        (ROOMS + "go(level) IF battery(level) ADD battery(»level-1)", "arithmetic"),
        (ROOMS + "TAKE IF at(»r33) ADD key() DELETE at(r33)", "`?r33`"),
        (ROOMS + "take(?x) IF road(?x,»R0) ADD key()", "`r1`"),
        (ROOMS + "GO IF at(x) »never road(x,r2) ADD at(r2)", "`not`"),
        (ROOMS + "GO IF »Without(road(r1,r2)) ADD at(r2)", "`not`"),
        (ROOMS + "GO IF »no at(r2) no at(r3) ADD at(r2)", "`not`"),
        (ROOMS + "GO IF at(r2) »false ADD at(r2)", "`not`"),
        (ROOMS + "GO IF at(r1) ADD at(r3) COST »10²", "plain digits"),
        (ROOMS + "GO IF at(r1) OUTCOME »1₀ ADD at(r3)", "plain digits"),
        (ROOMS + "GO IF battery(»2³) ADD at(r3)", "plain digits"),
        ("Initial Situation: km(a) = 10»⁻³\nGoal: at(a)", "plain digits"),
        ("Initial Situation: km(a) = 10^»2\nGoal: at(a)", "plain digits"),
        ("Initial Situation: km(a) = 1 »000\nGoal: at(a)", "plain digits"),
        ("Here it is:\n»```strips\n" + ROOMS + WALK + "```\n", "Markdown"),
        ("»~~~\n" + ROOMS + WALK + "~~~\n", "Markdown"),
        ("Here it is:\n\n»```lisp\n" + TOLLS + "\n```", "Markdown"),
        ("Init(At(A))\nGoal(At(»p))\nAction(Go(x), EFFECT: At(x))", "variable"),
        ("Init(At(B)) Goal(Done) Action(Go, PRECOND: At(B) EFFECT: At(»b))", "nothing gives"),
        ("Init»(At(A)\nGoal(At(B))", "never closed"),
        (tolls("(= (km a b) 5", "(= »(km a b) 5²"), "plain digits"),
        (tolls("(not (locked ?y))", "»not (locked ?y)"), "`(not ...)`"),
        (tolls(":effect (and", ":effect »and ("), "`(and ...)`"),
        (tolls("(and (at ?x)", "(and (at ?x »- place)"), "type of an argument"),
        (tolls("(:goal (at b", "(:goal (at b »- place"), "type of an argument"),
        (tolls("(:init (at a", "(:init (at a »- place"), "type of an argument"),
        (tolls("van - car", "»A - car"), "letter case"),
        (tolls(":effect", "»:efect", "?y)))))", "?y))))"), "`:effect`"),
        (tolls("(:init", "(:init »(oneof (at a) (at b))"), "uncertain start"),
    ],
)
def test_refusals(text, mention):
    check_refusal(text, mention)


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        (ROOMS + WALK.replace("IF", "IF !batery(1)"), "`battery` once"),
        (ROOMS + WALK.replace("IF", "IF !road(x,y) maybe()").replace("()", ""), "`maybe`"),
        (ROOMS.replace("r", "room").replace("roomoad", "road") + "GO IF !at(room33)", "`room3`"),
        ("Initial state: maybe at(a) maybe at(b)\nGoal: at(a)", "before other facts"),
        (ROOMS + "GO IF battery(?n) battery(?n-1) ADD at(r3)", "one less"),
        ("Initial Situation: at(a) road(b,c)\nGoal: at(c)\nGO IF at(d) ADD at(c)", "`?d`"),
        ("Initial state: at(home) shut(gate) key(gate)\nGoal: at(home) !shut(gaet)", "`gate`"),
        (SHOPS.replace("shop", "store"), "not `Store`"),
        (SHOPS.replace("At(shop) ∧ Sells(shop", "At(malll) ∧ Sells(Mall"), "mean `Mall`"),
        (SHOPS.replace("At(shop) ∧ Sells(shop", "At(market) ∧ Sells(Mall"), "`?market`"),
        (
            SHOPS.replace("Have(x)", "Have(x) ∧ ¬At(hme)").replace(
                "∧ Sells(s", "∧ At(hme) ∧ Sells(s"
            ),
            "mean `Home`",
        ),
        (SHOPS.replace("(a", "(From").replace("b)", "To)"), "`From` and `To`"),
        (ROOMS + WALK.replace("DELETE at", "DELETE att"), "mean `at`"),
        (ROOMS + WALK.replace("DELETE", "DELETE fuel(x)"), "deletes `fuel`"),
        (ROOMS + WALK.replace("IF", "IF !batry(1)"), "nothing reads `battery`"),
        (ROOMS + "GO IF at(x) ADD at(r3) remove at(x)", "`remove`"),
        (ROOMS + "GO IF at(r0) ADD at(r3) left(r0)", "`?r0`"),
        (tolls("(lockd ?x)", "(was ?x)", "(not (at ?x))", "(not (was ?x))"), "deletes `was`"),
        (tolls("(not (locked ?y))", "(not (lockd ?y))"), "`locked`"),
        (tolls("(:init", "(:init (at van)"), "not of the type place"),
        (tolls("(:init", "(:init (road b a)"), "(km b a)"),
        (tolls("(road ?x ?y) (not", "(not"), "(km b a)"),
        (tolls("a b c -", "a b c C -"), "letter case"),
    ],
)
def test_warnings_come_with_the_task_and_from_check(text, mention):
    task = read(text)
    (warning,) = task.warnings
    assert mention in warning
    assert [str(each) for each in planner.check(task).findings].count(warning) == 1


@pytest.mark.parametrize("command", ["convert --to pddl --out {}", "graph", "learn", "step"])
def test_every_command_warns(command, tmp_path):
    name, *options = command.format(tmp_path).split()
    result = plan(name, *files_of("mistakes/misspelt-negated-condition"), *options)
    assert result.err.count("warning: `lockd`") == 1


def test_a_variable_is_not_captured_by_a_capitalised_object():
    assert planner.solve(read(SHOPS.replace("shop", "store"))).cost == 2


def test_an_outcome_may_add_a_fact_that_nothing_reads():
    bet = "BET IF start DELETE start OUTCOME 0.02 ADD won OUTCOME 0.98 ADD lost"
    assert read(f"Initial Situation: start\nGoal: won\n{bet}").warnings == ()


def test_check_reports_a_misspelt_delete_once():
    findings = planner.check(read(ROOMS + WALK.replace("DELETE at", "DELETE att"))).findings
    assert [each.kind for each in findings if "`att" in str(each)] == ["idle-delete"]


@pytest.mark.parametrize("wrong", [[DOMAINS / "monkey.strips"], None, 3])
def test_only_a_path_is_opened(wrong):
    with pytest.raises(planner.SettingError, match="path is needed"):
        planner.load(wrong)


def test_a_flood_of_warnings_is_cut_short():
    words = ", ".join(f"word{n}" for n in range(50))
    *shown, last = read(f"Initial Situation: at(a), {words}\nGoal: at(a)").warnings
    assert (len(shown), "40 more" in last) == (10, True)


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        (TOLLS, 5),
        (SHOPS, 2),
        (SHOPS.replace("shop", "?store"), 2),
        (HANOI, 3),
        (ROOMS + "GO IF at(r8) road(r8,r9) ADD at(r9) DELETE at(r8)", 2),
        (ROOMS + WALK + "FALL IF at(r1) ADD lost\nSLIP IF at(r1) ADD hurt at(r2)", 2),
        (ROOMS + WALK + "OPEN x IF shut(x) DELETE shut(x)", 2),
        (
            "Initial state: missing at(a)\nGoal: at(b)\nGO IF at(a) ADD at(b) DELETE missing at(a)",
            1,
        ),
        (tolls("(km ?x ?y)))))", "FEE))))"), 3),
        (tolls("(total-cost) (km ?x ?y)))))", "total-cost fee))))", "(fee) 3", "fee 4"), 4),
        (tolls("(increase (total-cost)", "(increase total-cost"), 5),
        (ROOMS + "GO IF at(x) ADD at(r3) took(x-ray)", 1),
        (ROOMS + "GO IF at(x1) road(x1,x₂) ADD at(x2)", 2),
        (ROOMS + "go(r8, r9) IF at(r8) road(r8,r9) ADD at(r9)", 2),
        (ROOMS + "GO IF at(?r8) road(?r8,?r9) ADD at(?r9) # 10²", 2),
        ("Initial Situation: never at(a)\nGoal: at(b)\nGO IF at(a) never ADD at(b)", 1),
        (
            "Initial state:\ninit(a)\ngoal(b)\nGoal: init(b)\naction(x)\nPre: goal(x) ADD init(x)",
            1,
        ),
    ],
)
def test_correct_tasks_stay_quiet(text, cost):
    task = read(text)
    assert (planner.solve(task).cost, task.warnings) == (cost, ())


@pytest.mark.parametrize("marks", ["_", "__", "*", "**"])
@pytest.mark.parametrize("header", ["Walk(x, y)", "WALK from x to y", "Walk"])
def test_emphasis_is_no_part_of_a_header(marks, header):
    text = ROOMS + WALK.replace("WALK from x to y", f"{marks}{header}{marks}")
    assert [step.code for step in planner.solve(read(text)).plan] == [
        "(walk r1 r2)",
        "(walk r2 r3)",
    ]


# Each with the length of its shortest plan, found by hand.
TEXTBOOK = {
    """Init(On(A, Table) ∧ On(B, Table) ∧ On(C, A)
    ∧ Block(A) ∧ Block(B) ∧ Block(C) ∧ Clear(B) ∧ Clear(C))
Goal(On(A, B) ∧ On(B, C))
Action(Move(b, x, y),
  PRECOND: On(b, x) ∧ Clear(b) ∧ Clear(y) ∧ Block(b) ∧ Block(y) ∧
           (b≠x) ∧ (b≠y) ∧ (x≠y),
  EFFECT: On(b, y) ∧ Clear(x) ∧ ¬ On(b, x) ∧ ¬Clear(y))
Action(MoveToTable (b, x),
  PRECOND: On(b, x) ∧ Clear(b) ∧ Block(b) ∧ (b ≠ x),
  EFFECT: On(b, Table) ∧ Clear(x) ∧ ¬On(b, x))""": 3,
    """Init(Tire(Flat) ∧ Tire(Spare) ∧ At(Flat, Axle) ∧ At(Spare, Trunk))
Goal(At(Spare, Axle))
Action(Remove(obj, loc),
  PRECOND: At(obj, loc)
  EFFECT: ¬ At(obj, loc) ∧ At(obj, Ground))
Action(PutOn(t, Axle),
  PRECOND: Tire(t) ∧ At(t, Ground) ∧ ¬ At(Flat, Axle)
  EFFECT: ¬ At(t, Ground) ∧ At(t, Axle))
Action(LeaveOvernight,
  PRECOND:
  EFFECT: ¬ At(Spare, Ground) ∧ ¬ At(Spare, Trunk)
        ∧ ¬ At(Flat, Ground) ∧ ¬ At(Flat, Axle))""": 3,
    """Init(Have(Cake))
Goal(Have(Cake) ∧ Eaten(Cake))
Action(Eat(Cake)
  PRECOND: Have(Cake)
  EFFECT: ¬ Have(Cake) ∧ Eaten(Cake))
Action(Bake(Cake)
  PRECOND: ¬ Have(Cake)
  EFFECT: Have(Cake))""": 2,
    """Goal(ShoeOn ∧ HatOn)
Init()
Action(Shoe, PRECOND:SockOn, EFFECT:ShoeOn) Action(Sock, EFFECT:SockOn)
Action(Hat,
  PRECOND:
  EFFECT: HatOn)""": 3,
    """Op(ACTION: Start, EFFECT: At(Home) ∧ Path(Home, Lane) ∧ Path(Lane, Shop))
Op(ACTION: Finish, PRECOND: At(Shop))
Op(ACTION: Go(there), PRECOND: At(here) ∧ Path(here, there),
   EFFECT: At(there) ∧ ¬At(here))""": 2,
    # `B` is a constant beside the variable `b`, and so is `Yard`, though no situation has it.
    """Init(At(A) ∧ Road(A, B)) Goal(Done)
Action(Go(b), PRECOND: At(B), EFFECT: At(Yard))
Action(Walk(x, y), PRECOND: At(x) ∧ Road(x, y), EFFECT: At(y))
Action(Rest(Yard), PRECOND: At(Yard), EFFECT: Done)""": 3,
}


@pytest.mark.parametrize(("text", "cost"), TEXTBOOK.items(), ids=range(len(TEXTBOOK)))
def test_the_textbooks_notation(text, cost):
    task = read(text)
    assert (planner.solve(task).cost, task.warnings) == (cost, ())


def test_the_textbooks_notation_in_two_files():
    problem, mark, rules = next(iter(TEXTBOOK)).partition("Action")
    assert planner.solve(read(mark + rules, problem)).cost == 3


@pytest.mark.parametrize(
    ("domain", "mistake"),
    [
        (TOLLS[: TOLLS.index("(define (problem")], ("(at ?y)", "(at ?z)")),
        (WALK + "HOME IF at(x) ADD at(a)", ("at(y)", "at(y,y)")),
        (
            "PICK-UP" + (DOMAINS / "blocks.strips").read_text().split("PICK-UP", 1)[1],
            ("IF", "IF or"),
        ),
    ],
    ids=["pddl", "walk", "blocks"],
)
def test_a_domain_is_checked_without_a_problem(domain, mistake, tmp_path):
    (path := tmp_path / "domain").write_text(domain)
    result = plan("check", path)
    assert (result.code, result.out.startswith("No findings. This is a domain alone")) == (0, True)
    assert plan(path).code == 2
    path.write_text(domain.replace(*mistake))
    assert plan("check", path).code == 3
