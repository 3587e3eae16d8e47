"""The tasks in cases/, through the command."""

import pytest

from commands import plan
from samples import CASES, cases, expected, files_of

BRIEF = ("--seeds", 1, "--steps", 200)


@pytest.mark.parametrize("name", cases("solved"))
def test_planner_and_learner_reach_the_cost(name):
    for result in (
        plan(*files_of(name), "--optimal", "--json"),
        plan("learn", *files_of(name), "--json"),
    ):
        assert result.code == 0
        assert (result.json["status"], result.json["optimal"]) == ("solved", True)
        assert repr(result.json["cost"]) == repr(expected(name)["cost"])
    assert (
        plan("compare", *files_of(name), *BRIEF, "--json").json["optimum"] == expected(name)["cost"]
    )


@pytest.mark.parametrize("name", cases("solved"))
def test_only_a_likely_mistake_gets_a_warning(name):
    result = plan(*files_of(name))
    for mention in expected(name).get("warns", []):
        assert mention in result.err.replace(str(CASES / name), "")
    if name.startswith("mistakes/"):
        assert bool(result.err) == ("warns" in expected(name))
    assert set(result.err.splitlines()) <= set(plan("check", *files_of(name)).out.splitlines())


@pytest.mark.parametrize("name", cases("unsolvable"))
def test_only_a_proof_says_no_plan(name):
    solved, learnt = (
        plan(*files_of(name), "--optimal", "--json"),
        plan("learn", *files_of(name), "--json"),
    )
    assert (solved.code, solved.json["status"], solved.json["plan"]) == (3, "unsolvable", None)
    assert (learnt.code, learnt.json["status"]) == (4, "limit")
    assert learnt.json["plan"] is learnt.json["cost"] is None
    assert plan("compare", *files_of(name), *BRIEF).code == 3


@pytest.mark.parametrize("name", cases("unsolvable"))
def test_no_plan_comes_with_its_cause(name):
    explanation = plan(*files_of(name), "--json").json["explanation"]
    assert f"No plan exists: {explanation}\n" in plan(*files_of(name)).out
    assert any(f"{path}:" in explanation for path in files_of(name))
    for mention in expected(name).get("mentions", []):
        assert mention.lower() in explanation.replace(str(CASES / name), "").lower()


@pytest.mark.parametrize("name", cases("solved", "mdp", "unsolvable", "error"))
def test_check_finds_an_error_exactly_where_there_is_one(name):
    result = plan("check", *files_of(name), "--json")
    errors = [each["message"] for each in result.json["findings"] if each["severity"] == "error"]
    is_wrong = expected(name)["status"] in ("unsolvable", "error")
    assert (result.code, bool(errors)) == (3 * is_wrong, is_wrong)
    if expected(name)["status"] == "error":
        assert all(
            each.lower() in errors[0].lower()
            for each in expected(name).get("mentions", [])
            if not each[0].isdigit() and ":" not in each
        )


@pytest.mark.parametrize("command", ["solve", "learn", "compare"])
@pytest.mark.parametrize("name", cases("error"))
def test_errors_mention_their_cause(name, command):
    result = plan(command, *files_of(name))
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith(tuple(f"{path}:" for path in files_of(name)))
    for mention in expected(name).get("mentions", []):
        assert mention.lower() in result.err.replace(str(CASES / name), "").lower()


@pytest.mark.parametrize("name", cases("mdp"))
def test_the_best_policy_under_chance(name):
    result = plan(*files_of(name), "--json")
    assert (result.code, result.json["optimal"]) == (0, True)
    assert all(result.json[key] == expected(name)[key] for key in ("success_rate", "cost"))
