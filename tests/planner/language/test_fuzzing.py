"""Any text gives a task or a located error. `PLAN_FUZZ=30` tries thirty times as many texts."""

import os
from unittest import mock

from hypothesis import given, settings, strategies as st

import planner
from planner.language.loading import read_task
from planner.language.recovery import read_past_errors
from planner.language.strips import syntax
from planner.source import Source
from random_pddl import random_pddl
from samples import MONKEY, WALK

SCALE = int(os.environ.get("PLAN_FUZZ", 1))
ODD = st.text(max_size=2) | st.sampled_from("\ufeff\r\t\xa0\u3000\u200b\u0301\u2028\0\ud800（–²")
STRIPS = ODD | st.sampled_from(
    [
        *("IF", "ADD", "DELETE", "EFFECT", "COST", "OUTCOME", "Goal:", "Initial state", "Actions"),
        *("none", "not", "and", "or", "Four", "x", "?y", "go(x)", "f()", "0.5", "2", "lit", "!="),
        *"()!=,.:;#?-\n\n\n",
    ]
)
PDDL = ODD | st.sampled_from(
    [
        *("(and", "(not", "(forall", "(when", "(either", "(:init", ":effect", "(:action", "(="),
        *("(increase", "?a", "?", "one", "(lit)", "()", "- cup", "1", "(define", "(:derived"),
        *("(define (domain d)", "(define (problem p)", "(:goal", "(probabilistic"),
        *"(()))-;\n",
    ]
)
PLAN = ODD | st.sampled_from(
    [*("(go a c)", "go", "a", "c", "step", "0:", "1.", "[1]", "push(c, b)", "//"), *"()[],;#\n\n"]
)


def soups(pieces):
    return st.text() | st.builds(str.join, st.sampled_from(["", " "]), st.lists(pieces))


def edits(pieces, most):
    return st.lists(st.tuples(st.integers(0, 500), st.integers(0, 4), pieces), max_size=most)


def damaged(text, changes):
    words = text.split(" ")
    for at, length, piece in changes:
        start = at % len(words)
        words[start : start + length] = [piece]
    return " ".join(words)


def check_located(error):
    assert 0 <= error.position.offset <= len(error.position.source.text)
    assert str(error).encode().startswith(f"{error.position}: ".encode())


def check_text(text, name):
    task, errors = read_past_errors([Source(name, text)], planner.Budget())
    assert (task is None) == bool(errors)
    try:
        if task:
            assert planner.solve(task, explain=False).status in ("solved", "unsolvable")
    except planner.InputError as error:
        errors.append(error)
    for error in errors:
        check_located(error)


@settings(max_examples=200 * SCALE)
@given(soups(STRIPS | PDDL), st.sampled_from(["task.strips", "task.pddl"]))
def test_any_text(text, name):
    check_text(text, name)


@settings(max_examples=300 * SCALE)
@given(edits(STRIPS, 5))
def test_damaged_strips(changes):
    text = "".join(line for line in MONKEY.read_text().splitlines(True) if "#" not in line)
    check_text(damaged(text, changes), "task.strips")


@settings(max_examples=400 * SCALE)
@given(st.integers(0, 5), edits(PDDL, 3))
def test_damaged_pddl(number, changes):
    check_text(damaged(random_pddl(number).text, changes), "task.pddl")


MONKEY_TASK = planner.load(MONKEY)


@settings(max_examples=200 * SCALE)
@given(soups(PLAN))
def test_any_plan_file(text):
    try:
        verdict = planner.validate(MONKEY_TASK, [text])
    except planner.InputError as error:
        check_located(error)
    else:
        assert verdict.valid == (verdict.cost is not None)
        assert verdict.message.encode()


@settings(max_examples=100 * SCALE)
@given(soups(ODD))
def test_normalising_twice_moves_nothing(text):
    once = Source("", text).text
    assert Source("", once).text == once


def reading(text):
    try:
        task = read_task([Source("task.strips", text)], planner.Budget())
    except planner.InputError as error:
        return str(error)
    return repr((task.initial, list(task.objects), task.goal, task.operators, task.values))


FACTS = st.sampled_from(
    ["!road(5,6)", "ROAD(A, b)", "road(1)", "not(a)", "lit(a)", "at(½)", "at(a৴)", "road(1,2)"]
)


@settings(max_examples=120 * SCALE)
@given(
    st.sampled_from([" ", "\n ", ", "]),
    st.sampled_from(["", " km({0},{1})={0}", ",km({0}, {1}) = 2.5", " km({0},{0})=1 km(1,1) =1.0"]),
    edits(STRIPS | FACTS | FACTS, 3),
)
def test_long_runs_of_facts_read_as_the_parser_reads_them(gap, cost, changes):
    roads = gap.join(f"road({n},{n + 1})" for n in range(40))
    start = gap.join(f"road({n},{n + 1})" + cost.format(n, n + 1) for n in range(40))
    text = damaged(f"Initial state: at(0) {start}\nGoal: {roads} {WALK}", changes)
    with mock.patch.object(syntax, "find_runs", return_value=[]):
        expected = reading(text)
    assert reading(text) == expected
