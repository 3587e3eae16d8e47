import csv
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import planner
import rl
from commands import plan
from planner.heuristics import HEURISTICS
from rl.models import from_planner, perceptron, training, training_sets
from rl.models.fitting import TrainingData, cross_validate, ridge
from samples import BLOCKS, DOMAINS, MONKEY, STORED_MODEL, WALK, corridor, read, tower

RULES = "PICK-UP" + BLOCKS.read_text().partition("PICK-UP")[2]


def blocks(count, seed, prefix="b"):
    """The situations of a random task: a few towers, to be made into one."""
    chance = random.Random(seed)
    names = [f"{prefix}{n}" for n in chance.sample(range(count), count)]
    tops = {*chance.sample(range(count - 1), 1 + count // 5), count - 1}
    start = [f"clear({names[at]})" for at in sorted(tops)] + [
        f"on-table({name})" if at == 0 or at - 1 in tops else f"on({name},{names[at - 1]})"
        for at, name in enumerate(names)
    ]
    goal = [f"on({prefix}{n},{prefix}{n + 1})" for n in range(count - 1)]
    return f"Initial Situation: hand-empty {' '.join(start)}\nGoal: {' '.join(goal)}\n"


def small():
    return [read(RULES, blocks(count, seed)) for count, seed in ((3, 0), (4, 1), (4, 2))]


@pytest.fixture(autouse=True)
def few_random_walks(monkeypatch):
    monkeypatch.setattr(training_sets, "RANDOM_WALKS", 30)


@pytest.fixture
def files(tmp_path):
    texts = {"rules": RULES, "three": blocks(3, 0), "four": blocks(4, 1), "seven": blocks(7, 0)}
    for name, text in texts.items():
        (tmp_path / f"{name}.strips").write_text(text)
    return [tmp_path / f"{name}.strips" for name in texts]


def textbook_colours(task, goals, rounds):
    """Colour refinement on nested tuples, with no hash."""
    colours = dict.fromkeys(task.objects, "object")
    colours |= {f: (f[0], f in task.initial, f in goals) for f in (*task.initial, *goals)}
    edges = [
        (f, name, at) for f in colours if f not in task.objects for at, name in enumerate(f[1:])
    ]
    edges += [(name, fact, at) for fact, name, at in edges]
    counts = Counter(colours.values())
    for _ in range(rounds):
        colours = {
            node: (own, frozenset((colours[b], at) for a, b, at in edges if a == node))
            for node, own in colours.items()
        }
        counts.update(colours.values())
    return counts


def test_the_features_are_those_of_colour_refinement():
    ours, theirs = [], []
    for seed in range(8):
        count = 3 + seed % 4
        task = read(RULES, blocks(count, seed))
        ours.append(rl.features(task, 3))
        theirs.append(
            textbook_colours(task, [("on", f"b{n}", f"b{n + 1}") for n in range(count - 1)], 3)
        )

    def columns(rows):
        return sorted([row[colour] for row in rows] for colour in set().union(*rows))

    assert columns(ours) == columns(theirs)


def test_features_depend_on_neither_names_nor_language():
    task = read(RULES, blocks(5, 3))
    assert rl.features(read(RULES.upper(), blocks(5, 3, "crate"))) == rl.features(task)
    assert rl.features(read(*planner.convert(task, "pddl").values())) == rl.features(task)


def test_features_have_the_facts_that_the_grounder_drops():
    rules = WALK.replace("ADD at(y)", "ADD at(y) seen(y)")
    start = "Initial Situation: at(a) road(a,b) road(b,c) seen(a) seen(b)\nGoal: seen(a) seen(c)"
    goals = [("seen", "a"), ("seen", "c")]
    task = read(rules, start)  # roads never change, seen(a) is settled, and nothing reads seen(b)
    expected = textbook_colours(task, goals, 2)
    assert sorted(rl.features(task, 2).values()) == sorted(expected.values())

    model = rl.train([task]).model
    env = rl.PlanningEnv(read(rules, start.replace(" seen(b)", "")), features=model)
    env.reset()
    walked = env.step(env.actions.index("(walk a b)"))[0]
    counts = rl.features(read(rules, start.replace("at(a)", "at(b)")))
    assert walked.tolist() == [counts[colour] for colour in model.colours.tolist()]
    assert walked.sum() == counts.total()


def test_negative_derived_and_disjunctive_goals():
    text = """(define (domain lamps) (:predicates (on ?x) (bright))
      (:derived (bright) (exists (?x) (on ?x)))
      (:action flip :parameters (?x)
        :effect (and (when (on ?x) (not (on ?x))) (when (not (on ?x)) (on ?x)))))
      (define (problem p) (:domain lamps) (:objects a b c d) (:init (on a) (on b))
        (:goal (and (bright) (not (on a)) (not (on b)) (or (on c) (on d)))))"""
    model = rl.train([read(text)]).model
    assert rl.predict(read(text), model) == pytest.approx(3, abs=0.3)
    assert rl.solve_with_model(read(text), model).cost == 3


def forbid_planning(monkeypatch):
    def forbidden(*arguments, **options):
        raise AssertionError("learning from experience must not do this")

    for name in HEURISTICS:
        kind = HEURISTICS[name]
        monkeypatch.setattr(f"{kind.__module__}.{kind.__name__}", forbidden)
    for target in (
        *(
            "planner.solve",
            "planner.mdp.solvers.penalty.plan_on",
            "rl.models.training.optimal_teacher",
        ),
        *(
            "planner.mdp.solvers.exact.WorstCaseDijkstra",
            "rl.agents.optimality_proof.WorstCaseDijkstra",
            "planner.mdp.solvers.exact.optimum",
        ),
    ):
        monkeypatch.setattr(target, forbidden)


@pytest.mark.parametrize("teacher", ["planner", "experience"])
def test_a_model_carries_over_to_larger_tasks(teacher, monkeypatch):
    tasks = small()
    least = [planner.solve(task, optimal=True).cost for task in tasks]
    if teacher == "experience":
        forbid_planning(monkeypatch)
    result = rl.train(
        tasks, teacher=teacher, rounds=3, steps=20_000 if teacher != "planner" else None
    )
    assert [problem.cost for problem in result.problems] == least
    assert all(0 < problem.error < 1 for problem in result.problems)
    assert [rl.predict(task, result.model) for task in tasks] == pytest.approx(least, abs=0.5)
    found = rl.solve_with_model(read(RULES, blocks(8, 0)), result.model)
    assert (found.status, found.optimal) == ("solved", False)
    assert found.expanded <= 5 * len(found.plan)


def test_the_others_model_helps_where_trial_and_error_alone_fails():
    large = read(RULES, blocks(6, 1))
    with pytest.raises(planner.LimitReached, match="did not converge"):
        rl.train([large], teacher="experience", steps=4000)
    result = rl.train([large, *small()], teacher="experience", steps=4000, rounds=2)
    assert result.problems[0].cost >= planner.solve(large, optimal=True).cost
    assert "help of the other problems" in result.problems[0].note


def test_plans_teach_the_same_costs_as_the_exact_solver(monkeypatch):
    task = read(corridor(5, operators=WALK + " COST 2.5"))
    exact = rl.train([task])
    monkeypatch.setattr(from_planner, "MAX_ENUMERATED", 1)
    planned = rl.train([task])
    assert (planned.problems[0].cost, planned.problems[0].states) == (12.5, 6)
    assert planned.model.weights == pytest.approx(exact.model.weights, abs=1e-4)


@pytest.fixture
def data(monkeypatch):
    made = []
    monkeypatch.setattr(
        training, "TrainingData", lambda *given: made.append(TrainingData(*given)) or made[0]
    )
    rl.train(small()[:2], rounds=1)
    return made[0]


class Deadline(planner.Budget):
    """Its limit is reached at a given check of the fit, and stays reached."""

    def __init__(self, checks):
        super().__init__()
        self.checks = checks
        self.interval = 1

    def check(self):
        self.checks -= self.describe() == "fitting"
        if self.checks < 0:
            raise planner.LimitReached("the limit was reached")


@pytest.mark.parametrize(
    "options", [{}, {"teacher": "experience", "steps": 4000}, {"network": "mlp"}]
)
@pytest.mark.parametrize("checks", [0, 150])
def test_a_limit_during_the_fit_still_gives_a_model(options, checks):
    tasks = [read(tower(2)), read(tower(3))]
    result = rl.train(tasks, rounds=2, budget=Deadline(checks), **options)
    near, far = (rl.predict(task, result.model) for task in tasks)
    assert 0 < near < far
    if not checks:
        assert result.as_json()["stop"] == "the limit was reached"
        assert "The fit ended early" in result._repr_html_()
        assert [problem.error for problem in result.problems] == [None, None]


def test_training_sets_that_do_not_fit_in_memory_are_left_out_largest_first():
    class Full(planner.Budget):
        def reserve(self, size):
            if self.describe() == "fitting":
                raise planner.LimitReached("the memory limit was reached")

    result = rl.train([read(tower(3)), read(tower(2))], budget=Full())
    assert [problem.states for problem in result.problems] == [0, 5]
    assert "not enough memory" in result.problems[0].note
    assert rl.predict(read(tower(2)), result.model) == pytest.approx(2, abs=0.3)


def test_a_limit_keeps_the_states_that_were_coloured(monkeypatch):
    class Short(planner.Budget):
        def reserve(self, size):
            if self.describe() != "fitting" and self.has_asked:
                raise planner.LimitReached("the memory limit was reached")

    budget = Short()
    budget.has_asked = False
    monkeypatch.setattr(
        training, "add_nearby_states", lambda *_: setattr(budget, "has_asked", True)
    )
    monkeypatch.setattr(training_sets, "_STATES_BETWEEN_RESERVATIONS", 3)
    (problem,) = rl.train([read(corridor(5))], budget=budget).problems
    assert (problem.states, problem.cost) == (3, 5)


def test_ridge_regression_against_its_closed_form(data):
    x, rows = data.inputs.toarray(), np.ones(len(data.targets), bool)
    expected = np.linalg.solve(x.T @ x + 2 * np.eye(x.shape[1]), x.T @ data.targets)
    assert ridge(data, rows, 2, planner.Budget()) == (pytest.approx(expected, abs=1e-3), "")


def test_cross_validation_leaves_out_whole_problems(data):
    seen = []

    def predict(rows):
        seen.append(set(data.set_numbers[rows]))
        return data.costs

    assert (cross_validate(data, predict), seen) == ([0, 0], [{1}, {0}])


def test_the_perceptron_fits_better_and_is_computed_alike_in_search(data):
    rows = np.ones(len(data.targets), bool)
    fits = [fit(data, rows, 0.1, 0, planner.Budget()) for fit in training.NETWORKS.values()]
    plain, deep = (
        ((data.differences @ fit.predict(data) - data.targets) ** 2).sum() for fit in fits
    )
    assert deep < 0.8 * plain
    assert fits[1].weights.shape[1] == 1 + perceptron.HIDDEN_UNITS


def test_a_saved_perceptron_predicts_by_its_formula(tmp_path):
    rl.train(small()[:2], network="mlp", rounds=1).model.save(tmp_path / "m.npz")
    task, arrays = read(RULES, blocks(6, 0)), np.load(tmp_path / "m.npz", allow_pickle=False)
    counts = [rl.features(task, 1)[colour] for colour in arrays["colours"].tolist()]
    sums = counts @ arrays["weights"] + arrays["biases"]
    expected = sums[0] + np.maximum(sums[1:], 0) @ arrays["outputs"]
    assert rl.predict(task, tmp_path / "m.npz") == pytest.approx(expected)


@pytest.mark.parametrize("teacher", ["planner", "experience"])
def test_with_chance_a_model_is_a_policy(teacher):
    task = planner.load(DOMAINS / "slippery-monkey.strips")
    steps = 20_000 if teacher == "experience" else None
    found = rl.solve_with_model(task, rl.train([task], teacher=teacher, steps=steps).model)
    assert (found.success_rate, found.optimal) == (1, False)
    assert found.cost == pytest.approx(2 + 1 / 0.8 + 1 / 0.9)


@pytest.mark.parametrize("options", [{}, {"teacher": "experience"}, {"network": "mlp"}])
def test_a_problem_without_steps_does_no_harm(options):
    done = read(tower(2, goal="clear(b0)"))
    assert rl.predict(done, rl.train([done], **options).model) == pytest.approx(0, abs=0.1)
    result = rl.train([done, read(tower(2))], **options)
    assert [problem.cost for problem in result.problems] == [0, 2]


def test_a_small_chance_is_not_called_no_plan():
    task = read("Initial Situation: fit\nGoal: won\nTRY IF fit DELETE fit OUTCOME 0.0001 ADD won")
    with pytest.raises(planner.LimitReached, match="too small"):
        rl.train([task])


def test_a_misleading_model_loses_no_plan_and_claims_nothing():
    model = rl.load_model(STORED_MODEL)
    contrary = replace(model, weights=-model.weights)
    for search in (True, False):
        found = rl.solve_with_model(read(tower(3)), contrary, search=search)
        assert (found.status, found.optimal) == ("solved", False)
    circular = read(tower(3, goal="on(b0,b1) on(b1,b0)"))
    assert rl.solve_with_model(circular, model).status == "unsolvable"
    done = rl.solve_with_model(read(tower(3, goal="clear(b0)")), model)
    assert (done.plan, done.optimal) == ((), True)  # nothing costs less than 0


def test_a_stored_model_keeps_its_meaning(tmp_path):
    model = rl.load_model(STORED_MODEL)
    for task in small():
        assert set(rl.features(task, model.rounds)) <= set(model.colours.tolist())
        least = planner.solve(task, optimal=True).cost
        assert rl.predict(task, model) == pytest.approx(least, abs=0.5)
    model.save(tmp_path / "copy.npz")
    assert rl.load_model(tmp_path / "copy.npz").digest() == model.digest()


def test_a_model_of_another_domain_is_refused():
    with pytest.raises(planner.InputError, match="only this task has the operator climb"):
        rl.solve_with_model(planner.load(MONKEY), STORED_MODEL)
    careless = read(
        RULES.replace(
            "IF     holding(?block) clear(?below)", "IF holding(?block) on-table(?below)"
        ),
        blocks(3, 0),
    )
    with pytest.raises(planner.InputError, match="stack/2 has other conditions or effects"):
        rl.compare(careless, model=STORED_MODEL)
    with pytest.raises(planner.InputError, match="task 2 is of another domain"):
        rl.train([planner.load(BLOCKS), planner.load(MONKEY)])


def test_training_and_solving_by_command(files, tmp_path):
    rules, three, four, seven = files
    hopeless = tmp_path / "hopeless.strips"
    hopeless.write_text(blocks(3, 0) + " on(b2,b0)")
    out = tmp_path / "model.npz"
    result = plan("train", rules, three, four, hopeless, "--out", out, "--rounds", 2)
    assert (result.code, "hopeless was left out: it has no plan" in result.out) == (0, True)
    found = plan(rules, seven, "--model", out, "--json").json
    assert (found["status"], found["optimal"]) == ("solved", False)
    assert planner.validate(planner.load(rules, seven), found["plan"]).valid

    before = out.read_bytes()
    assert plan("train", rules, hopeless, "--out", out).code == 2
    assert plan("train", rules, four, "--out", out, "--from", "experience", "--steps", 2).code == 4
    assert plan("train", rules, four, "--out", out, "--steps", 2).code == 2
    assert plan("train", rules, four, "--out", three).code == 2
    assert "cannot be written" in plan("train", rules, four, "--out", three / "m.npz").err
    for option in (["--optimal"], ["--fast"], ["--search", "astar"], ["--heuristic", "ff"]):
        assert plan(rules, seven, "--model", out, *option).code == 2
    assert plan(rules, seven, "--model", out, "--plan-file", out).code == 2
    assert (out.read_bytes(), three.read_text()) == (before, blocks(3, 0))
    again = plan("train", rules, three, four, hopeless, "--out", out, "--rounds", 2, "--json").json
    assert (out.read_bytes(), again["problems"][2]["states"]) == (before, 0)


def test_a_comparison_and_a_sweep_have_the_model(files, tmp_path):
    rules, three, four, _ = files
    options = {"agents": ["q-learning"], "seeds": 1, "steps": 600, "model": STORED_MODEL}
    comparison = rl.compare(planner.load(rules, four), **options)
    assert comparison.model["model-policy"].cost == comparison.optimum
    assert "values learnt from the planner" in rl.report(comparison)

    with ThreadPoolExecutor(1) as executor:
        arguments = rules, [three, four], tmp_path / "out"
        result = rl.sweep(*arguments, executor=executor, **options)
        page = result.report.read_text(encoding="utf-8")
        assert "q-learning mastered 1" in page
        assert "model-policy in 2 and model-search in 2" in page
        with result.table.open(encoding="utf-8") as file:
            assert sum(row["method"].startswith("model-") for row in csv.DictReader(file)) == 4
        assert rl.sweep(*arguments, executor=executor, **options | {"model": None}).new_runs == 0
        other = replace(rl.load_model(STORED_MODEL), rounds=1)
        with pytest.raises(planner.OutputError, match="another model"):
            rl.sweep(*arguments, executor=executor, **options | {"model": other})
        with pytest.raises(planner.OutputError, match="hide None, not on"):
            rl.sweep(*arguments, executor=executor, hide="on", **options)


def test_an_environment_of_features_has_one_space_for_all_sizes():
    three, five = (rl.PlanningEnv(read(tower(count)), features=STORED_MODEL) for count in (3, 5))
    assert three.observation_space == five.observation_space
    check_env(three, skip_render_check=True)
    envs = rl.PlanningVectorEnv(read(tower(5)), 2, features=STORED_MODEL)
    assert (envs.reset(seed=0)[0] == five.reset(seed=0)[0]).all()
    with pytest.raises(planner.SettingError, match="nothing can be hidden"):
        rl.PlanningEnv(BLOCKS, features=STORED_MODEL, hide="on")
