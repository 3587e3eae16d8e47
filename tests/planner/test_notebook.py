"""What a notebook shows. The HTML is read back by an XML parser, which refuses a stray tag."""

import ast
import inspect
from xml.etree import ElementTree

import pytest

import planner
import rl
from samples import ENDLESS, MONKEY, corridor, read

TAGS = {"div", "p", "br", "code", "pre", "table", "thead", "tbody", "tr", "th", "td"}
MARKUP = "<img src=x>&amp;"


def shown(result):
    """The `repr`, and the texts of the HTML's elements."""
    root = ElementTree.fromstring(result._repr_html_())
    assert {element.tag for element in root.iter()} <= TAGS
    return repr(result), list(root.itertext())


def test_a_solution():
    solution = planner.solve(planner.load(MONKEY))
    line, texts = shown(solution)
    assert line == repr(solution) == "<Solution: 4 steps, cost 4, proven cheapest>"
    assert texts[-3:] == ["4", "GRASP monkey bananas", "(grasp b high)"]
    assert "(go a c)" in solution._repr_html_()


def test_nothing_unproved_is_claimed():
    assert "not proven" in repr(planner.solve(planner.load(MONKEY), search="gbfs"))
    line, texts = shown(planner.solve(read(ENDLESS), budget=planner.Budget(time_limit=0.01)))
    assert line.startswith("<Solution: Stopped without an answer: ")
    assert "time limit" in texts[0]


def test_the_other_results():
    task = planner.load(MONKEY)
    assert shown(planner.cheapest_plans(task, 3))[0] == "<Plans: 3 plans, cost 4 to 5>"
    valid = planner.validate(task, planner.solve(task).plan)
    assert shown(valid)[0] == "<Validation: The plan is valid: 4 steps, cost 4>"
    line, texts = shown(planner.validate(task, ["(go a c)", "(climb b)"]))
    assert (line, "at(monkey,b)" in texts[1]) == ("<Validation: The plan is not valid>", True)
    assert shown(planner.check(read(corridor(2))))[1][0] == "No findings. The goal can be reached."
    assert {"go", "push", "climb", "grasp"} <= {text.lower() for text in shown(task)[1]}
    picture = planner.draw_states(read(corridor(1)))
    assert repr(picture).startswith("<Picture: 2 nodes, 1 edge")


def test_a_long_plan_is_cut():
    task = read(corridor(130))
    texts = shown(planner.solve(task))[1]
    assert (texts[-2], texts[-1]) == ("(walk 99 100)", "and 30 more")
    assert shown(planner.cheapest_plans(task, 1))[1][-1].endswith("(walk 98 99) and 31 more")


@pytest.fixture
def marked_up(tmp_path):
    """A task without a plan, with markup in its file's name."""
    path = tmp_path / f"{MARKUP}.strips"
    path.write_text(corridor(2).replace("road(1,2)", ""))
    return planner.load(path)


@pytest.mark.parametrize("call", [lambda task: task, planner.solve, planner.check, planner.explain])
def test_a_file_name_stays_text(marked_up, call):
    line, texts = shown(call(marked_up))
    assert MARKUP in "".join(texts)
    assert "\n" not in line
    assert len(line) < 150


def test_names_and_control_characters_stay_text():
    step = planner.solve(read(corridor(1))).plan[0]._replace(arguments=(MARKUP, "\x1b[2J"))
    texts = shown(planner.Solution("solved", (step,), 1))[1]
    assert f"WALK from {MARKUP} to \ufffd[2J" in texts


def test_a_stepper_and_a_q_table():
    stepper = planner.Stepper(read(corridor(2)))
    stepper.take("walk 0 1")
    line, texts = shown(stepper)
    assert (line, "at(1)" in texts, "(walk 1 2)" in texts) == (
        "<Stepper: 1 step taken>",
        True,
        True,
    )
    line, texts = shown(rl.learn(read(corridor(2))).q_table)
    assert line == "<QTable: 3 states>"
    assert (texts[-2:], "-1 * WALK from 1 to 2" in texts) == (["{at(2)}", "goal"], True)


def test_completion_finds_the_whole_api():
    assert {"load", "solve", "PlanError"} <= set(dir(planner))
    assert {"learn", "train"} <= set(dir(rl))
    for package in (planner, rl):
        source = ast.parse(inspect.getsource(package))
        typed = {each.asname for each in ast.walk(source) if isinstance(each, ast.alias)} - {None}
        assert typed == {name for name in package.__all__ if hasattr(package, name)}
