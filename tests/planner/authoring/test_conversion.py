import pytest

import planner
from commands import plan
from peer import needs_peer, peer_cost
from random_tasks import random_task
from samples import MONKEY, WALK, cases, corridor, expected, files_of, read

BEYOND_STRIPS = {
    "mistakes/unsolvable-accidental-subtype": ["forall", "depart"],
    "pddl/conditional-effects-old-state": ["when", "pump"],
    "pddl/derived-recursive": ["derived", "fed"],
    "pddl/exists-precondition": ["exists", "open"],
    "pddl/forall-effect": ["forall", "when", "sprinkle"],
    "pddl/or-precondition-and-goal": ["`or`", "kindle", "the goal"],
}
ANSWERED = [name for name in cases("solved", "unsolvable") if name not in BEYOND_STRIPS]
# Names that PDDL reserves, lacks, or that would meet once they are respelt.
AWKWARD = """Initial Situation: when(é) when(e) object(1) link(é,e) link(e,1) link(1,n1)
  link(n1,x') link(é,猿) link(é,e) = 2 link(e,1) = 3 link(1,n1) = 4 link(n1,x') = 0 link(é,猿) = 1
Goal: when(x') !when(e) forall
increase(?é, ?e) IF when(?é) link(?é,?e) ADD when(?e) forall() DELETE when(?é) COST link(?é,?e)"""


def converted(task):
    return read(*planner.convert(task, "pddl" if task.language == "strips" else "strips").values())


@pytest.mark.parametrize("name", ANSWERED)
def test_the_cost_survives_there_and_back(name):
    there = converted(planner.load(*files_of(name)))
    for task in (there, converted(there)):
        assert planner.solve(task, optimal=True).cost == expected(name).get("cost")


@pytest.mark.parametrize("number", range(60))
def test_random_tasks_keep_their_plans(number):
    truth = random_task(number)
    there = converted(read(truth.text))
    for task in (there, converted(there)):
        solution = planner.solve(task, optimal=True, explain=False)
        assert solution.cost == truth.cost
        if solution.plan is not None:
            assert truth.cost_of([step.code for step in solution.plan]) == truth.cost


@needs_peer
@pytest.mark.parametrize("name", [name for name in ANSWERED if name.startswith("strips")])
def test_the_peer_finds_the_same_cost(tmp_path, name):
    assert plan("convert", *files_of(name), "--to", "pddl", "--out", tmp_path).code == 0
    files = [tmp_path / "domain.pddl", tmp_path / "problem.pddl"]
    task = planner.load(*files)
    amounts = [*task.values.values(), *(each for op in task.operators for each in op.cost)]
    if any(getattr(amount, "denominator", 1) != 1 for amount in amounts):
        pytest.skip("the peer refuses decimal costs")
    assert peer_cost(tmp_path, *files) == expected(name).get("cost")
    if expected(name)["status"] == "solved":
        assert planner.validate(task, tmp_path / "sas_plan").cost == expected(name)["cost"]


def test_awkward_names():
    assert planner.solve(converted(converted(read(AWKWARD)))).cost == 3 + 4 + 0


@needs_peer
def test_the_peer_reads_awkward_names(tmp_path):
    for name, text in planner.convert(read(AWKWARD), "pddl").items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert peer_cost(tmp_path, "domain.pddl", "problem.pddl") == 3 + 4 + 0


def test_pddl_names_that_strips_reserves():
    task = read("""(define (domain d) (:constants add x a.b)
      (:predicates (none) (cost ?x) (goal) (is-object ?x))
      (:action if :parameters (?x ?y) :precondition (and (= ?x add) (not (cost ?y)))
        :effect (and (none) (cost ?y)))
      (:action delete :precondition (and (none) (cost x) (cost a.b)) :effect (goal)))
      (define (problem p) (:init) (:goal (goal)))""")
    assert planner.solve(converted(task)).cost == 3


@pytest.mark.parametrize(("name", "mentions"), BEYOND_STRIPS.items())
def test_what_strips_cannot_express_is_named(tmp_path, name, mentions):
    result = plan("convert", *files_of(name), "--to", "strips", "--out", tmp_path / "out")
    assert (result.code, (tmp_path / "out").exists()) == (2, False)
    assert all(mention in result.err for mention in mentions)


def test_a_cost_is_never_rounded():
    with pytest.raises(planner.InputError, match="1/3"):
        planner.convert(read(corridor(1, operators=WALK + "COST 1/3")), "pddl")


def test_other_files_are_replaced_only_by_force(tmp_path):
    (tmp_path / "problem.pddl").write_text("mine")
    command = ["convert", MONKEY, "--to", "pddl", "--out", tmp_path]
    assert plan(*command).code == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert (plan(*command, "--force").code, plan(*command).code) == (0, 0)
    assert plan(*tmp_path.iterdir(), "--json").json["cost"] == 4
