import random

import pytest

import planner
from commands import plan
from planner.presentation.dialogue import Dialogue
from random_tasks import mixed_tasks
from samples import DOMAINS, GRID, MONKEY, corridor, read


def played(typed, path=MONKEY, *options):
    report = plan("step", path, "--json", *options, typed=typed).json
    return report, [each["reply"] for each in report["replies"]]


def test_every_way_to_name_a_step():
    report, _ = played("2\nPUSH monkey box from location c to location b\nclimb\ngrasp(B, high)\n")
    assert report["plan"] == ["(go a c)", "(push c b)", "(climb b)", "(grasp b high)"]
    assert (report["goal"], report["cost"], report["refused"]) == (True, 4, 0)


def test_a_plan_file_is_fit_input(tmp_path):
    plan(DOMAINS / "ferry.pddl", "--plan-file", tmp_path / "plan")
    out = plan("step", DOMAINS / "ferry.pddl", typed=(tmp_path / "plan").read_text()).out
    assert out.endswith("The goal holds, after 8 steps at cost 14.\n")


def test_undo_restart_and_quit():
    start = played("")[0]["state"]
    assert played("1\n1\n1\nundo 2\n")[0]["plan"] == ["(go a b)"]
    assert played("undo\n1\n2\nrestart\nquit\n1\n")[0]["state"] == start


@pytest.mark.parametrize(
    "line",
    [
        "0",
        "3",
        "fly",
        "go",
        "go a moon",
        "go b a",
        "go a b c",
        "undo x",
        "why",
        "1 @2",
        "()",
        "\x1b[2J",
    ],
)
def test_a_refused_command_changes_nothing(line):
    report, replies = played(f"{line}\n")
    assert (report["plan"], report["refused"]) == ([], 1)
    assert replies[0] and "\x1b" not in replies[0]


def test_why():
    _, replies = played("why go a b\ngo a b\nwhy go a c\nwhy climb\n")
    assert replies[0] == "It applies."
    assert "monkey.strips:20:10: `at(monkey,a)` is false since step 1" in replies[2]
    assert "`at(box,b)` is false, and has been from the start" in replies[3]
    _, replies = played("why close plant west\n", DOMAINS / "power.pddl")
    assert "(not (live yard))" in replies[0]


def test_hints_lead_to_the_goal_at_least_cost():
    stepper = planner.Stepper(planner.load(DOMAINS / "logistics.strips"))
    while step := stepper.hint().step:
        stepper.take(step)
    assert (stepper.is_goal, stepper.cost) == (True, 31)


def test_chance():
    tyres = DOMAINS / "tyres.strips"
    report, replies = played("hint\ndrive home moor @1\nhint\n", tyres)
    assert "Try DRIVE from home to farm" in replies[0]  # the long road, which has spares
    assert (report["state"].count("sound"), "dead end" in replies[2]) == (0, True)
    task = planner.load(tyres)
    flats = [
        "sound" in planner.Stepper(task, seed=n).take("drive home moor").deleted for n in range(100)
    ]
    assert 35 < sum(flats) < 65


def test_derived_facts_are_shown():
    assert played("", DOMAINS / "power.pddl")[0]["state"][1:] == ["(live plant)", "(live yard)"]


def test_steps_with_one_header_are_told_apart():
    text = "Initial Situation: toy(top) toy(car)\nFinal Situation: fun\nPLAY IF toy(x) ADD fun"
    dialogue = Dialogue(planner.Stepper(read(text)))
    assert dialogue.reply("steps")[1:] == ["  1. PLAY  (play car)", "  2. PLAY  (play top)"]


@pytest.mark.parametrize(("maker", "number"), mixed_tasks(25))
def test_a_random_walk_agrees_with_brute_force(maker, number):
    truth, chance = maker(number), random.Random(number)
    stepper, state = planner.Stepper(read(truth.text)), truth.initial
    for _ in range(5):
        edges = truth.edges[state]
        assert sorted(step.code for step in stepper.steps()) == sorted(edge[0] for edge in edges)
        assert stepper.is_goal == truth.is_goal(state)
        for operator in stepper.task.operators:
            applies = any(code.startswith(f"({operator.name} ") for code, _, _ in edges)
            assert bool(stepper.why_not(operator.name)) != applies
        if edges:
            code, _, after = chance.choice(edges)
            change = stepper.take(code)
            assert (len(change.added), len(change.deleted)) == (
                len(after - state),
                len(state - after),
            )
            state = after


def test_the_trace():
    first = plan(DOMAINS / "hanoi.strips", "--trace", "--json").json["trace"][0]
    assert (first["step"], first["added"]) == (
        "(move small medium right)",
        ["clear(medium)", "on(small,right)"],
    )
    assert "1. RIGHT\n       + at(2)\n       - at(1)\n" in plan(GRID, "--all", "--trace").out
    carry = planner.trace(planner.load(DOMAINS / "briefcase.pddl"), ["(carry home office)"])[0]
    assert carry.added == ("(at cheque office)", "(case-at office)")


def test_the_trace_takes_the_outcomes_that_arrive():
    text = "Initial Situation:\nGoal: rich\nBET IF OUTCOME 0.9 ADD poor OUTCOME 0.1 ADD rich"
    (change,) = planner.trace(read(text), ["(bet)"])
    assert (change.added, change.probability) == (("rich",), 0.1)


NAMED_LIKE_COMMANDS = """Initial Situation: on(cup,shelf) toy(top) toy(car)
Final Situation: done
TAKE cup from x
  IF on(cup,x) ADD held
UNDO
  IF toy(top) ADD loose
PLAN
  IF toy(x) ADD done
"""


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("TAKE cup from shelf", "(take shelf)"),
        ("1. TAKE cup from shelf", "(take shelf)"),
        ("take shelf", "(take shelf)"),
        ("take", "(take shelf)"),
        ("take take shelf", "(take shelf)"),
        ("take 2", "(undo)"),
        ("take undo", "(undo)"),
        ("UNDO", "(undo)"),
        ("plan car", "(plan car)"),
        ("PLAN  (plan top)", "(plan top)"),
    ],
)
def test_an_operator_may_be_named_like_a_command(line, code):
    dialogue = Dialogue(planner.Stepper(read(NAMED_LIKE_COMMANDS)))
    dialogue.reply(line)
    assert dialogue.as_json()["plan"] == [code]


@pytest.mark.parametrize("line", ["undo", "undo 1", "/UNDO"])
def test_such_a_command_still_works(line):
    dialogue = Dialogue(planner.Stepper(read(NAMED_LIKE_COMMANDS)))
    dialogue.reply("1")
    assert dialogue.reply(line)[0] == "Undone: TAKE cup from shelf"


def test_an_interruption_leaves_no_step_out_afterwards():
    def interrupt(budget):
        budget.on_progress = None
        raise KeyboardInterrupt

    budget = planner.Budget()
    stepper = planner.Stepper(read(corridor(500)), budget=budget)
    budget.on_progress = interrupt
    with pytest.raises(KeyboardInterrupt):
        stepper.steps()
    for place in range(500):
        stepper.take(next(s for s in stepper.steps() if s.arguments[1] == str(place + 1)))
    assert stepper.is_goal


@pytest.mark.parametrize(
    "line",
    ["1: (go a c)", "0.5: (GO A C) [1.0]", "step 0: GO A C", "1) go(a, c)", "(go a c) ; first"],
)
def test_a_line_of_any_plan_file_is_a_step(line):
    report, _ = played(f"ff: found legal plan as follows\n{line}\n")
    assert (report["plan"], report["refused"]) == (["(go a c)"], 0)
