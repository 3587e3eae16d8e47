import random

import pytest

import planner
from commands import plan
from mutants import KINDS, mutants, names_the_mistake
from planner.language.spelling import look_deliberate
from random_tasks import mixed_tasks
from samples import DOMAINS, WALK, case, corridor, read, tower

EXAMPLES = sorted(DOMAINS.glob("*.*"))


@pytest.fixture
def check(tmp_path):
    def findings(text, *changes):
        if text in (path.name for path in EXAMPLES):
            text = (DOMAINS / text).read_text(encoding="utf-8")
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / "task").write_text(text, encoding="utf-8")
        return planner.check(tmp_path / "task").findings

    return findings


def only(kind, findings):
    (finding,) = [each for each in findings if each.kind == kind and each.severity != "note"]
    return finding.position.line, finding.message


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_the_examples_have_nothing_above_a_note(path):
    report = planner.check(path)
    assert report.solvable
    assert [str(each) for each in report.findings if each.severity != "note"] == []


def test_the_slide_as_printed():
    result = plan("check", case("slide-as-printed"))
    first = result.out.splitlines()[0]
    assert result.code == 3
    assert first.startswith(f"{case('slide-as-printed')}:1:109: error: ") and "`banana`" in first
    finding = plan("check", case("slide-as-printed"), "--json").json["findings"][0]
    assert finding.keys() >= {"severity", "file", "line", "column", "message"}


def test_a_missing_file_is_bad_usage(tmp_path):
    assert plan("check", tmp_path / "none.strips").code == 2


@pytest.mark.parametrize(
    ("name", "changes", "lines"),
    [
        (
            "blocks.strips",
            [
                "on(a,b)",
                "on(a,b",
                "ADD    holding(?block)",
                "ADD * holding(?block)",
                "clear(?below)",
                "clear(?below,a)",
            ],
            [12, 16, 25],
        ),
        (
            "blocks.strips",
            [
                "clear(b)",
                "clear(b,c)",
                "IF     holding(?block)",
                "IF     holding(?block) or",
            ],
            [9, 20],
        ),
        ("grid.strips", ["ADD    at(y)", "ADD    at(z)", "above(x,y)", "above(x,y,y)"], [17, 26]),
        (
            "ferry.pddl",
            [
                "(lane ?from ?to))",
                "(lain ?from ?to))",
                "(aboard ?c) (not",
                "(aboard ?x) (not",
                "(moored harbour)",
                "(moored harbor)",
            ],
            [17, 24, 37],
        ),
        (
            "ferry.pddl",
            [
                ":precondition",
                ":precondtion",
                "(aboard ?c)))))",
                "(aboard ?c) x))))",
                "(parked red cape)",
                "(parked rde cape)",
            ],
            [17, 31, 44],
        ),
        (
            "ferry.pddl",
            [
                "(lane ?from ?to))",
                "(lane ?from ?to)",
                "(deck-empty))\n    :eff",
                "(deck))\n    :eff",
            ],
            [17, 23],
        ),
    ],
)
def test_several_errors_in_one_pass(check, name, changes, lines):
    findings = check(name, *changes)
    assert [(each.kind, each.position.line) for each in findings] == [("invalid", n) for n in lines]


def test_a_misspelt_keyword_is_found_after_a_syntax_error(tmp_path):
    (tmp_path / "task.strips").write_text(
        "Initial Situation: at(hall)\nGoal: at(yard)\n\nGO out\n  IF at(hall\n  ADD at(yard)\n\n"
        "COME back\n  IF at(yard)\n  ADD at(hall)\n  DELET at(yard)\n"
    )
    assert [each.position.line for each in planner.check(tmp_path / "task.strips").findings] == [
        5,
        11,
    ]


def test_a_near_duplicate_in_a_task_that_has_a_plan(check):
    line, message = only("near-duplicate", check("tyres.strips", "spare(inn)", "spaer(inn)"))
    assert (line, "did you mean `spare`" in message) == (13, True)
    line, message = only("near-duplicate", check("hanoi.strips", "clear(?disc)", "clear(?dsic)"))
    assert (line, "did you mean `?disc`" in message) == (22, True)


@pytest.mark.parametrize("pair", ["b1 b2", "rooma roomb", "room-a room-b", "1 11", "高い 低い"])
def test_a_series_of_names_is_no_misspelling(pair):
    assert look_deliberate(*pair.split())


def test_a_bare_word_used_once(check):
    assert "`quickly`" in only("used-once", check(corridor(2), "ADD at(y)", "ADD at(y) quickly"))[1]


def test_operators_that_never_apply(check):
    assert "`wings`" in only("never-applies", check(corridor(2) + "FLY IF wings ADD at(2)"))[1]
    both = corridor(2) + "SPLIT IF at(0) at(1) ADD at(2)"
    assert "no reachable state" in only("never-applies", check(both))[1]
    after_the_goal = check(corridor(2) + "HOME IF at(2) ADD at(0) DELETE at(2)")
    assert "never-applies" not in [each.kind for each in after_the_goal]


def test_each_cause_of_an_unreachable_goal_is_one_error(check):
    findings = check(corridor(2), "Situation: at(2)", "Situation: at(2) rich(me) wise(me)")
    first, second = [each for each in findings if each.severity == "error"]
    assert "the goal needs `rich(me)`" in first.message
    assert (second.kind, second.message.split("`")[1]) == ("unreachable-goal", "wise(me)")


def test_a_delete_of_what_never_holds(check):
    findings = check("monkey.strips", "DELETE height(monkey,low)", "DELETE height(low,monkey)")
    assert only("idle-delete", findings) == (
        31,
        "CLIMB deletes `height(low,monkey)`, which never holds",
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "fact"),
    [
        ("monkey.strips", "  DELETE at(monkey,x)\n", "", "at(monkey,x)"),
        ("monkey.strips", "DELETE at(monkey,x) at(box,x)", "DELETE at(monkey,x)", "at(box,x)"),
        ("monkey.strips", "  DELETE height(monkey,low)\n", "", "height(monkey,low)"),
        ("tyres.strips", "  DELETE at(x)\n", "", "at(x)"),
        ("blocks.strips", "DELETE on-table(?block)", "DELETE", "on-table(?block)"),
        ("gripper.strips", "DELETE in(?ball,?room)", "DELETE", "in(?ball,?room)"),
        ("hanoi.strips", "DELETE on(?disc,?from)", "DELETE", "on(?disc,?from)"),
        ("ferry.pddl", "(not (moored ?from))", "", "(moored ?from)"),
        ("ferry.pddl", "(not (parked ?c ?p))", "", "(parked ?c ?p)"),
    ],
)
def test_a_forgotten_delete(check, name, old, new, fact):
    assert f"does not delete `{fact}`" in only("two-places", check(name, old, new))[1]


def test_types_and_costs_in_pddl(check):
    findings = check("ferry.pddl", "(deck-empty)\n         (p", "(deck-empty) (moored red)\n (p")
    assert "`red` is not of the type port" in only("wrong-type", findings)[1]
    findings = check("ferry.pddl", "(lane island cape)", "(lane island cape) (lane cape harbour)")
    assert "no value for `(toll cape harbour)`" in only("missing-cost", findings)[1]


def test_a_dead_end_among_too_many_states(check):
    text = tower(10, goal="on(b0,b1)") + "\nSMASH IF hand-empty DELETE hand-empty"
    (note,) = [each.message for each in check(text) if each.kind == "dead-end"]
    assert note.endswith("that was found: (smash)")


def test_a_step_without_a_cost_is_an_error(check):
    text = corridor(1, "km(0,1) = 2 kn(1,0) = 2", WALK + "COST km(x,y)")
    assert "Is `kn(1,0)` a misspelling" in only("invalid", check(text))[1]


@pytest.mark.parametrize(("maker", "number"), mixed_tasks(14))
def test_it_agrees_with_brute_force(maker, number):
    truth = maker(number)
    report = planner.check(read(truth.text))
    assert report.solvable == (truth.cost is not None) != report.has_errors
    applied = {code.split()[0][1:] for edges in truth.edges.values() for code, _, _ in edges}
    never = {each.message.split()[0] for each in report.findings if each.kind == "never-applies"}
    assert never == {operator.name for operator in read(truth.text).operators} - applied
    depths = {truth.initial: 0}
    for state in (queue := [truth.initial]):
        for _, _, successor in () if truth.is_goal(state) else truth.edges[state]:
            if depths.setdefault(successor, depths[state] + 1) and successor not in queue:
                queue.append(successor)
    dead = [depths[state] for state in depths if state not in truth.distances]
    ways = [each.message.count("(") for each in report.findings if each.kind == "dead-end"]
    assert ways == (dead[:1] if report.solvable else [])


def is_broken(text):
    try:
        task = read(text).determinization()
        with (budget := planner.Budget()).stage(work_limit=10**6):
            return planner.solve(task, explain=False, budget=budget).status == "unsolvable"
    except planner.InputError:
        return True


def test_the_first_message_names_the_mistake(check):
    """A random sample with as many of each kind. benchmarks/mutations.py takes them all."""
    every = [each for path in EXAMPLES for each in mutants(path.read_text(encoding="utf-8"))]
    random.Random(0).shuffle(every)
    named, size = [], 25 if planner.COMPILED else 8
    for kind in KINDS:
        broken = (each for each in every if each.kind == kind and is_broken(each.text))
        for _, mutant in zip(range(size), broken, strict=False):
            first = check(mutant.text)[0]
            named.append(names_the_mistake(mutant, first.position.line, first.message))
    assert len(named) >= 3.8 * size
    assert sum(named) >= 0.9 * len(named)
