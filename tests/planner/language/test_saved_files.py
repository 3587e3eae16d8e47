"""Files as people save them mean what the clean files mean, or the message names the cause."""

import re

import pytest

import planner
from commands import plan
from places import check_refusal
from planner.language.loading import read_task
from planner.source import Source
from samples import MONKEY, read

STRIPS = MONKEY.read_text(encoding="utf-8")
PDDL = "".join(planner.convert(planner.load(MONKEY), "pddl").values())
STEPS = ["(go a c)", "(push c b)", "(climb b)", "(grasp b high)"]
PLAN = "; found by hand\n" + "\n".join(STEPS) + "\n"
FORMS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: re.sub(" +", "\t", text),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "full-width spaces": lambda text: text.replace(" ", "\u3000"),
    "full-width brackets": lambda text: text.replace("(", "（").replace(")", "）"),
    "zero-width spaces": lambda text: text.replace(" ", " \u200b"),
    "marks of direction": lambda text: "\u202a" + text.replace("\n", "\u202c\n\u202a"),
    "a slide's line breaks": lambda text: re.sub(r"(?m)(?<=\))\n", "\v", text),
    "upper case": str.upper,
}


def solution(task):
    return [step.code for step in planner.solve(task).plan]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("text", [STRIPS, PDDL], ids=["strips", "pddl"])
def test_tasks(form, text):
    text = FORMS[form](text)
    assert solution(read(text)) == STEPS
    assert solution(read_task([Source("string", text)], planner.Budget())) == STEPS


@pytest.mark.parametrize(
    "text",
    [
        "go a c # why\npush c b (1) // why\nclimb(b) # why\ngrasp b high ",
        *(form(PLAN) for form in FORMS.values()),
        *(
            "".join(line.format(n, step) for n, step in enumerate(STEPS, 1))
            for line in ("{}. {}\n", "{}) {} ; why\n", "Step {}: {}\n", "{1} # why\n", "{1} // x\n")
        ),
    ],
)
def test_plan_files(text, tmp_path):
    (tmp_path / "PLAN.TXT").write_bytes(text.encode())
    assert planner.validate(read(STRIPS), tmp_path / "PLAN.TXT").cost == 4


def test_upper_case_extensions(tmp_path):
    (tmp_path / "TASK.STRIPS").write_text(STRIPS, encoding="utf-8")
    (tmp_path / "TASK.PDDL").write_text("define")
    assert plan(tmp_path / "TASK.STRIPS").code == 0
    assert "(define (domain" in plan(tmp_path / "TASK.PDDL").err


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_wide_encodings_are_named(encoding, tmp_path):
    for texts in ([STRIPS.encode(encoding)], [PDDL.encode(encoding), PDDL]):
        with pytest.raises(planner.InputError, match="UTF-16"):
            read(*texts)
    (tmp_path / "plan").write_bytes(PLAN.encode(encoding))
    with pytest.raises(planner.InputError, match="UTF-16"):
        planner.validate(read(STRIPS), tmp_path / "plan")


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("(define (domain d) (:types a »– b)) (define (problem p))", "plain `-`"),
        ("(define (domain d)\n»• (:types a))", "•"),
        ("Initial state:\n»• at(a)", "U+2022"),
        ("Initial state: at(»“a”)\nGoal: at(b)", "“a”"),
    ],
)
def test_what_slides_add_is_named(text, mention):
    check_refusal(text, mention)


@pytest.mark.parametrize("bullet", ["•", "-", "*", "➢"])
def test_bullets_before_keywords_change_nothing(bullet):
    pasted, count = re.subn(r"(?m)^ +(IF|ADD|DELETE)", rf"{bullet} \1", MONKEY.read_text())
    assert count > 8
    assert planner.convert(read(pasted), "pddl") == planner.convert(
        read(MONKEY.read_text()), "pddl"
    )


def test_a_text_in_place_of_a_path_is_named_as_that():
    with pytest.raises(planner.InputError, match=r"planner\.parse"):
        planner.load(MONKEY.read_text())
