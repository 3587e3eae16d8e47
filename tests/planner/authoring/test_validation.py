from itertools import permutations

import pytest

import planner
from commands import plan
from random_tasks import mixed_tasks
from samples import DOMAINS, MONKEY, case, files_of, read

STEPS = ["(go a c)", "(push c b)", "(climb b)", "(grasp b high)"]


def validate(tmp_path, text, *files):
    (tmp_path / "plan").write_bytes(text.encode())
    return plan("validate", *(files or [MONKEY]), "--plan", tmp_path / "plan", "--json")


@pytest.mark.parametrize(
    ("files", "ending"),
    [
        ([MONKEY], "\n".join([*STEPS, "; cost = 4 (unit cost)\n"])),
        ([case("decimal-sum")], "; cost = 0.3 (general cost)\n"),
        ([case("japanese")], "; cost = 2 (unit cost)\n"),
        (files_of("pddl/cost-zero"), "; cost = 5 (general cost)\n"),
        (files_of("pddl/empty-goal"), "; cost = 0 (unit cost)\n"),
    ],
)
def test_a_plan_file_validates(tmp_path, files, ending):
    solved = plan(*files, "--plan-file", tmp_path / "new/plan", "--json")
    text = (tmp_path / "new/plan").read_text(encoding="utf-8")
    assert text.endswith(ending)
    result = validate(tmp_path, text, *files)
    assert (result.code, result.json["valid"], result.json["cost"]) == (
        0,
        True,
        solved.json["cost"],
    )


def test_a_plan_file_never_replaces_the_task(tmp_path):
    (tmp_path / "task.strips").write_bytes(MONKEY.read_bytes())
    result = plan(tmp_path / "task.strips", "--plan-file", tmp_path / "." / "task.strips")
    assert (result.code, (tmp_path / "task.strips").read_bytes()) == (2, MONKEY.read_bytes())


def test_a_plan_that_cannot_be_saved_is_still_printed(tmp_path):
    (tmp_path / "file").touch()
    result = plan(MONKEY, "--plan-file", tmp_path / "file/plan")
    assert (result.code, "GRASP" in result.out, "cannot be written" in result.err) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize(
    "line",
    [
        "{number}: ({words}) [1]\r\n",
        "{number}.000: ( {words} )  [1.000]\n",
        "{number}. ({words}) ; a comment (with brackets)\n\n",
        "step {number}: {words}\n",
        "{words} (1)\n",
        "({words}) ",
        "{name}({arguments})\n",
    ],
)
def test_the_forms_of_other_planners(tmp_path, line):
    text = "\ufeff; found in 0.1 s\n"
    for number, step in enumerate(STEPS):
        name, *objects = words = step.strip("()").upper().split()
        text += line.format(
            number=number, words=" ".join(words), name=name, arguments=", ".join(objects)
        )
    assert validate(tmp_path, text).json["cost"] == 4


@pytest.mark.parametrize("text", ["(go a c", "Solution found!", "1. GO monkey from a to c", "()"])
def test_other_text_is_an_error_and_no_verdict(tmp_path, text):
    result = validate(tmp_path, f"(go a c)\n{text}")
    assert (result.code, result.json["line"]) == (2, 2)


@pytest.mark.parametrize(
    ("steps", "failed_step", "condition", "changed_by"),
    [
        (STEPS[1:], 1, "at(monkey,c)", None),
        ([*STEPS[:2], "(go b a)", "(go a c)", "(climb b)"], 5, "at(monkey,b)", 3),
        (["(go a b)", "(go b a)", "(go a c)", "(go a b)"], 4, "at(monkey,a)", 3),
        (STEPS[:3], None, "has(monkey,bananas)", None),
    ],
)
def test_where_a_plan_fails(tmp_path, steps, failed_step, condition, changed_by):
    result = validate(tmp_path, "\n".join(steps))
    assert (result.code, result.json["valid"], result.json["cost"]) == (3, False, None)
    found = [result.json[key] for key in ("failed_step", "condition", "changed_by")]
    assert found == [failed_step, condition, changed_by]
    named = [condition, *(steps[number - 1] for number in (failed_step, changed_by) if number)]
    assert all(part in result.json["message"] for part in named)


def test_the_false_part_of_a_quantifier_and_a_derived_fact():
    task = read("""(define (domain d) (:predicates (wet ?x) (safe ?x) (done))
      (:derived (safe ?x) (not (wet ?x)))
      (:action spill :parameters (?x) :effect (wet ?x))
      (:action end :precondition (not (exists (?x) (not (safe ?x)))) :effect (done)))
      (define (problem p) (:objects a b) (:init) (:goal (done)))""")
    result = planner.validate(task, ["(spill b)", "(spill b)", "(end)"])
    assert (result.failed_step, result.condition, result.changed_by) == (3, "(safe b)", 1)


@pytest.mark.parametrize(
    ("step", "mention"),
    [
        ("(machine-wsh m)", "`machine-wash`"),
        ("(machine-wash)", "(machine-wash ?x)"),
        ("(soak z)", "no object"),
        ("(machine-wash w)", "mug or bowl"),
    ],
)
def test_steps_that_the_task_lacks(step, mention):
    result = planner.validate(planner.load(*files_of("pddl/either-types")), [step])
    assert (result.valid, result.failed_step, mention in result.message) == (False, 1, True)


@pytest.mark.parametrize(("maker", "number"), mixed_tasks(40))
def test_verdicts_match_brute_force(maker, number):
    truth = maker(number)
    task = read(truth.text)
    codes = sorted({code for edges in truth.edges.values() for code, _, _ in edges})
    for first in range(0, len(codes), 3):
        steps, state, failed_step = codes[first : first + 6 : 2], truth.initial, None
        for at, step in enumerate(steps, 1):
            state = next((edge[2] for edge in truth.edges[state] if edge[0] == step), None)
            if state is None:
                failed_step = at
                break
        result = planner.validate(task, steps)
        assert result.failed_step == failed_step
        assert result.valid == (state is not None and truth.is_goal(state))


@pytest.mark.parametrize("name", ["monkey", "monkey-japanese", "grid", "river", "logistics"])
def test_a_printed_plan_is_a_plan_file(name, tmp_path):
    file = DOMAINS / f"{name}.strips"
    (tmp_path / "printed").write_text(plan(file).out, encoding="utf-8")
    task = planner.load(file)
    found = planner.solve(task)
    assert planner.validate(task, tmp_path / "printed").cost == found.cost
    assert [each.step for each in planner.trace(task, map(str, found.plan))] == list(found.plan)
    without_first = planner.validate(task, [str(step) for step in found.plan[1:]])
    assert not without_first.valid


def test_a_header_that_fits_two_steps_is_refused():
    task = read("Initial Situation: near(a) near(b)\nGoal: has(a)\nGRAB IF near(x) ADD has(x)")
    with pytest.raises(planner.InputError, match=r"`GRAB` could be \(grab a\) or \(grab b\)"):
        planner.validate(task, ["GRAB"])


def test_with_chance_the_unlucky_outcome_is_named():
    task = read("Initial Situation: ready\nGoal: won\nTOSS IF ready OUTCOME 0.7 ADD won")
    assert "step 1 ends in its outcome 2 (chance 0.3)" in planner.validate(task, ["(toss)"]).message


@pytest.mark.parametrize(
    "times",
    [
        ("0:", "1:", "2:", "3:"),
        (".5:", "2.10:", "2.9 :", "10.:"),
        ("1e-05:", "step 1:", "2:", "1E1:"),
    ],
)
def test_times_give_the_order(times):
    task = planner.load(MONKEY)
    for order in permutations(range(4)):
        assert planner.validate(task, [f"{times[at]} {STEPS[at]} [20]" for at in order]).valid
        lines = [f"{times[at]}\n{step}" for at, step in zip(order, STEPS, strict=True)]
        assert planner.validate(task, lines).valid == (order == (0, 1, 2, 3))


def test_the_numbers_of_a_list_are_no_times():
    task = planner.load(MONKEY)
    for labels in (["1."] * 4, ["4)", "3)", "2.", "1."]):
        assert planner.validate(task, map("{} {}".format, labels, STEPS, strict=True)).valid


def test_a_step_without_a_time_needs_the_others_in_order(tmp_path):
    assert validate(tmp_path, "0: {}\n{}\n1: {}\n{}".format(*STEPS)).json["valid"]
    for last in (0, 1):
        result = validate(tmp_path, "1: {}\n{}\n{last}: {}".format(*STEPS, last=last))
        assert (result.code, result.json["line"], "no time" in result.err) == (2, 2, True)


SWITCHES = """(define (domain d) (:types lamp fan) (:predicates (on ?x) (lit) (done))
  (:derived (lit) (exists (?x - lamp) (on ?x)))
  (:action set :parameters (?x) :effect (on ?x))
  (:action reset :parameters (?x) :effect (not (on ?x)))
  (:action use :parameters (?x) :precondition (on ?x) :effect (not (on ?x)))
  (:action see :parameters (?x) :precondition (on ?x) :effect (done))
  (:action read :precondition (lit) :effect (done))
  (:action copy :parameters (?x ?y) :effect (when (on ?x) (on ?y))))
  (define (problem p) (:objects a b - lamp f - fan) (:init (on a)) (:goal (and)))"""


@pytest.mark.parametrize(
    ("one", "other", "fact"),
    [
        ("(set b)", "(reset b)", "(on b)"),
        ("(set b)", "(see b)", "(on b)"),
        ("(set a)", "(see a)", "(on a)"),
        ("(use a)", "(see a)", "(on a)"),
        ("(use a)", "(use a)", "(on a)"),
        ("(set b)", "(read)", "(on b)"),
        ("(set b)", "(copy b f)", "(on b)"),
        ("(reset f)", "(copy a f)", "(on f)"),
        ("(reset f)", "(copy b f)", None),
        ("(set f)", "(read)", None),
        ("(see a)", "(read)", None),
        ("(set b)", "(set b)", None),
        ("(use a)", "(set b)", None),
    ],
)
def test_steps_at_one_time_must_not_interfere(one, other, fact):
    for first, second in permutations([one, other]):
        result = planner.validate(read(SWITCHES), [f"1: {first}", "0: (read)", f"1.00: {second}"])
        assert (result.valid, result.failed_step) == ((False, 3) if fact else (True, None))
        assert not fact or all(part in result.message for part in (one, other, fact, "at time 1"))


def test_a_picture_follows_the_times_too(tmp_path):
    file = tmp_path / "plan"
    file.write_text("3: {3}\n2: {2}\n1: {1}\n0: {0}".format(*STEPS))
    assert "1. GO" in plan("graph", MONKEY, "--links", "--plan", file).out
    file.write_text("0: {}\n0: {}\n1: {}\n2: {}".format(*STEPS))
    assert "interfere" in plan("graph", MONKEY, "--links", "--plan", file).err
