"""The tasks in cases/, through the command."""

import pytest

import planner
from commands import plan
from samples import CASES, cases, expected, files_of


@pytest.mark.parametrize("name", cases("solved"))
def test_planner_and_learner_reach_the_cost(name):
    for result in (
        plan(*files_of(name), "--optimal", "--json"),
        plan("learn", *files_of(name), "--json"),
    ):
        assert result.code == 0
        assert (result.json["status"], result.json["optimal"]) == ("solved", True)
        assert repr(result.json["cost"]) == repr(expected(name)["cost"])
    assert plan("compare", *files_of(name), "--json").json["optimum"] == expected(name)["cost"]


@pytest.mark.parametrize("name", cases("unsolvable"))
def test_only_a_proof_says_no_plan(name):
    solved, learnt = (
        plan(*files_of(name), "--optimal", "--json"),
        plan("learn", *files_of(name), "--json"),
    )
    assert (solved.code, solved.json["status"], solved.json["plan"]) == (3, "unsolvable", None)
    assert (learnt.code, learnt.json["status"]) == (4, "limit")
    assert learnt.json["plan"] is learnt.json["cost"] is None
    assert plan("compare", *files_of(name)).code == 3


@pytest.mark.parametrize("command", ["solve", "learn", "compare"])
@pytest.mark.parametrize("name", cases("error"))
def test_errors_mention_their_cause(name, command):
    result = plan(command, *files_of(name))
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith(tuple(f"{path}:" for path in files_of(name)))
    for mention in expected(name)["mentions"]:
        assert mention.lower() in result.err.replace(str(CASES / name), "").lower()


@pytest.mark.parametrize("name", cases("mdp"))
def test_chance_is_read_but_never_solved_as_if_it_were_certain(name):
    assert any(operator.outcomes for operator in planner.load(*files_of(name)).operators)
    result = plan(*files_of(name))
    assert result.code == 2
    assert "chance outcomes" in result.err
