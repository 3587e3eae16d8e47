"""The engine, as unified-planning's users call it. That library's validator judges the plans."""

import random
import threading
from fractions import Fraction
from itertools import product

import pytest

import planner
from samples import ENDLESS, cases, expected, files_of, read, tower

up = pytest.importorskip("unified_planning.shortcuts")

from unified_planning.engines import (  # noqa: E402
    PlanGenerationResultStatus as Status,
    SequentialPlanValidator,
)
from unified_planning.environment import Environment  # noqa: E402
from unified_planning.exceptions import UPUsageError  # noqa: E402
from unified_planning.io import PDDLReader  # noqa: E402
from unified_planning.test.examples import get_example_problems  # noqa: E402

from planner import up_engine  # noqa: E402

up_engine.register()

# Of the cases in PDDL, those with something of their own for the engine to carry over.
CASES = [
    "add-delete-same-atom",
    "conditional-effects-old-state",
    "constants",
    "cost-function-table",
    "cost-zero",
    "empty-goal",
    "equality",
    "exists-precondition",
    "forall-effect",
    "negative-goal",
    "or-precondition-and-goal",
    "type-hierarchy-declared-after-use",
]


def from_files(name):
    return PDDLReader().parse_problem(*map(str, files_of(name)))


def from_strips(text):
    return PDDLReader().parse_problem_string(*planner.convert(read(text), "pddl").values())


def trip(tolls=(1, 2, 5), type_name="Place", names=("Start here", "START HERE", "終点")):
    """Two roads by way of the second place, and a direct one. A toll of None is undefined."""
    place = up.UserType(type_name)
    first, second, third = places = [up.Object(name, place) for name in names]
    at = up.Fluent("at", where=place)
    toll = up.Fluent("toll", up.RealType(), x=place, y=place)
    go = up.InstantaneousAction("Go!", x=place, y=place)
    go.add_precondition(at(go.x))
    go.add_effect(at(go.x), False)
    go.add_effect(at(go.y), True)
    problem = up.Problem("trip")
    problem.add_fluent(at, default_initial_value=False)
    problem.add_fluent(toll)
    problem.add_objects(places)
    problem.add_action(go)
    problem.set_initial_value(at(first), True)
    for road, amount in zip([(first, second), (second, third), (first, third)], tolls, strict=True):
        if amount is not None:
            problem.set_initial_value(toll(*road), amount)
    problem.add_goal(at(third))
    problem.add_quality_metric(up.MinimizeActionCosts({go: toll(go.x, go.y)}))
    return problem


def switches():
    """With the features that no file has: a universal condition, and assignments of facts."""
    lamp = up.UserType("lamp")
    lit, wired, master = up.Fluent("lit", x=lamp), up.Fluent("wired", x=lamp), up.Fluent("master")
    start, copy = up.InstantaneousAction("start", x=lamp), up.InstantaneousAction("copy", x=lamp)
    start.add_effect(master, wired(start.x))
    copy.add_effect(lit(copy.x), master)
    problem, each = up.Problem("switches"), up.Variable("each", lamp)
    for fluent in (lit, wired, master):
        problem.add_fluent(fluent, default_initial_value=False)
    problem.add_objects([up.Object(name, lamp) for name in "ab"])
    problem.add_actions([start, copy])
    problem.set_initial_value(wired(problem.object("b")), True)
    problem.add_goal(up.Forall(lit(each), each))
    problem.add_quality_metric(up.MinimizeSequentialPlanLength())
    return problem


def solved(problem, name="plan", timeout=None, **params):
    with up.OneshotPlanner(name=name, params=params) as engine:
        engine.error_on_failed_checks = True
        return engine.solve(problem, timeout=timeout)


def judged_cost(problem, plan):
    validator = SequentialPlanValidator()
    validator.skip_checks = True  # it declares no undefined values, and no plan here reads one
    verdict = validator.validate(problem, plan)
    assert verdict.status
    return (
        sum(verdict.metric_evaluations.values()) if problem.quality_metrics else len(plan.actions)
    )


@pytest.mark.parametrize("name", CASES)
def test_cheapest_plans(name):
    problem = from_files(f"pddl/{name}")
    result = solved(problem, "plan-opt")
    assert judged_cost(problem, result.plan) == expected(f"pddl/{name}")["cost"]
    best = Status.SOLVED_OPTIMALLY if problem.quality_metrics else Status.SOLVED_SATISFICING
    assert result.status == best


def test_the_declared_kind_is_what_these_tests_solve():
    problems = [*(from_files(f"pddl/{name}") for name in CASES), trip(), switches()]
    used = set().union(*(problem.kind.features for problem in problems))
    used.add("STATIC_FLUENTS_IN_BOOLEAN_ASSIGNMENTS")  # `switches` has one; the library misses it
    assert used == up_engine.PlanEngine.supported_kind().features


def test_assignments_and_plan_length():
    result = solved(switches())
    assert (result.status, judged_cost(switches(), result.plan)) == (Status.SOLVED_OPTIMALLY, 3)


@pytest.mark.parametrize(
    ("tolls", "cost"), [((1, 2, 5), "3"), ((4, 2, 5), "5"), ((Fraction(1, 4), 2, None), "2.25")]
)
def test_costs_and_names_that_pddl_lacks(tolls, cost):
    problem = trip(tolls)
    result = solved(problem)
    assert (result.status, result.metrics["cost"]) == (Status.SOLVED_OPTIMALLY, cost)
    assert judged_cost(problem, result.plan) == Fraction(cost)


def test_a_type_named_object_does_not_take_in_the_others():
    problem = trip((1, 2, 5), "object")
    problem.add_object("stone", up.UserType("rock"))
    each = up.Variable("each", problem.user_type("object"))
    problem.add_goal(
        up.Forall(up.Or(*(up.Equals(each, place) for place in problem.all_objects[:3])), each)
    )
    assert solved(problem).metrics["cost"] == "3"


def test_optimal_needs_a_proof():
    assert solved(trip((1, 2, 5)), search="gbfs").status == Status.SOLVED_SATISFICING
    rounded = solved(trip((Fraction(1, 3), 2, 5)))
    assert rounded.status == Status.SOLVED_SATISFICING
    assert "1/3" in rounded.log_messages[0].message


@pytest.mark.parametrize("name", [name for name in cases("unsolvable") if name.startswith("pddl")])
def test_no_plan(name):
    result = solved(from_files(name))
    assert (result.status, result.plan) == (Status.UNSOLVABLE_PROVEN, None)


def test_limits_are_not_proofs():
    problem = from_strips(ENDLESS)
    results = [
        solved(problem, timeout=0.3),
        solved(problem, timeout=0),
        solved(problem, memory_limit=1),
    ]
    assert [result.status for result in results] == [Status.TIMEOUT, Status.TIMEOUT, Status.MEMOUT]
    assert [result.plan for result in results] == [None] * 3


def test_numeric_state_is_refused():
    problem = from_files("pddl/refuse-number-state")
    with pytest.raises(UPUsageError):
        solved(problem)
    with up.OneshotPlanner(name="plan") as engine:
        engine.skip_checks = True
        assert engine.solve(problem).status == Status.UNSUPPORTED_PROBLEM


def test_costs_that_no_kind_rules_out():
    without_cost = trip()
    without_cost.add_action(up.InstantaneousAction("wait"))
    for problem, cause in ((trip((-1, 2, 5)), "negative"), (without_cost, "`wait`")):
        result = solved(problem)
        assert result.status == Status.UNSUPPORTED_PROBLEM
        assert cause in result.log_messages[0].message


def test_the_factory_chooses_by_guarantee():
    environment = Environment()
    up_engine.register(environment)
    up_engine.register(environment)
    factory = environment.factory
    factory.preference_list = [name for name in factory.preference_list if name.startswith("plan")]
    assert factory.preference_list == ["plan", "plan-opt"]
    for guarantee, name in (("SATISFICING", "plan"), ("SOLVED_OPTIMALLY", "plan-opt")):
        engine = factory.OneshotPlanner(problem_kind=trip().kind, optimality_guarantee=guarantee)
        assert engine.name == name


def test_what_is_ignored_is_said():
    with up.OneshotPlanner(name="plan") as engine, pytest.warns(match="ignores `heuristic`"):
        engine.solve(trip(), heuristic=lambda state: 0)


def test_anytime():
    problem = trip((1, 2, 50))
    with up.AnytimePlanner(name="plan") as engine:
        *earlier, last = engine.get_solutions(problem)
    assert {result.status for result in earlier} == {Status.INTERMEDIATE}
    costs = [judged_cost(problem, result.plan) for result in earlier]
    assert costs == sorted(set(costs), reverse=True)
    assert (last.status, judged_cost(problem, last.plan), costs[-1]) == (
        Status.SOLVED_OPTIMALLY,
        3,
        3,
    )


def test_leaving_the_loop_ends_the_anytime_search():
    before = set(threading.enumerate())
    with up.AnytimePlanner(name="plan") as engine:
        for result in engine.get_solutions(from_strips(tower(12))):
            assert len(result.plan.actions) >= 22
            break
    assert set(threading.enumerate()) <= before


def test_the_anytime_search_passes_on_its_errors():
    engine = up.AnytimePlanner(name="plan", params={"fast": True})
    with engine, pytest.raises(planner.SettingError, match="anytime chooses"):
        next(engine.get_solutions(trip()))


def test_the_librarys_own_examples():
    examples = get_example_problems().values()
    supported = [each for each in examples if up_engine.PlanEngine.supports(each.problem.kind)]
    assert len(supported) >= 10
    for example in supported:
        cost = judged_cost(example.problem, solved(example.problem, "plan-opt").plan)
        assert all(cost <= judged_cost(example.problem, plan) for plan in example.valid_plans)


def test_other_faults_that_no_kind_shows():
    two_metrics, over_numbers, number = trip(), trip(), up.Variable("n", up.IntType(0, 3))
    two_metrics.add_quality_metric(up.MinimizeSequentialPlanLength())
    over_numbers.add_goal(up.Exists(up.LE(number, 2), number))
    for problem, cause in ((two_metrics, "one metric"), (over_numbers, "`n`")):
        result = solved(problem)
        assert result.status == Status.UNSUPPORTED_PROBLEM
        assert cause in result.log_messages[0].message


def test_a_goal_that_is_constant():
    problem = trip()
    first, second, _ = problem.all_objects
    problem.clear_goals()
    problem.add_goal(up.Equals(first, first))
    assert solved(problem).plan.actions == []
    problem.add_goal(up.Equals(first, second))
    assert solved(problem).status == Status.UNSOLVABLE_PROVEN


def test_negative_numbers_that_no_step_pays():
    problem = trip()
    first, _, third = problem.all_objects
    problem.add_fluent("depth", up.IntType(), default_initial_value=-5)
    problem.set_initial_value(problem.fluent("toll")(third, first), -1)
    go = problem.action("Go!")
    go.add_precondition(up.Not(up.Equals(go.x, third)))
    problem.clear_quality_metrics()
    problem.add_quality_metric(up.MinimizeActionCosts({go: problem.fluent("toll")(go.x, go.y)}))
    assert up_engine.PlanEngine.supports(problem.kind)
    assert solved(problem).metrics["cost"] == "3"


@pytest.mark.parametrize(
    ("formula", "cost"),
    [(lambda toll: toll + 3, "8"), (lambda toll: 10 - toll * 2, "0"), (lambda t: t / 4, "0.75")],
)
def test_a_cost_may_be_a_formula(formula, cost):
    problem = trip((1, 2, 5))
    go = problem.action("Go!")
    problem.clear_quality_metrics()
    toll = problem.fluent("toll")(go.x, go.y)
    problem.add_quality_metric(up.MinimizeActionCosts({go: formula(toll)}))
    assert solved(problem).metrics["cost"] == cost


@pytest.mark.parametrize(("tolls", "steps"), [((0.1, 2**0.5, 1000.3), 2), ((1e-5, 2e-5, 1e-5), 1)])
def test_costs_may_be_floats(tolls, steps):
    assert len(solved(trip(tolls)).plan.actions) == steps


def test_the_log_says_why_there_is_no_plan():
    result = solved(trip((1, None, None)), explain=True)
    assert (result.status, "(at 終点)" in result.log_messages[0].message) == (
        Status.UNSOLVABLE_PROVEN,
        True,
    )


def random_problem(seed):
    chance, thing = random.Random(seed), up.UserType("thing")
    problem, each = up.Problem("random"), up.Variable("x", thing)
    things = [problem.add_object(name, thing) for name in "ab"]
    fluents = [
        problem.add_fluent(name, x=thing, default_initial_value=chance.random() < 0.4)
        for name in ("p", "P", "and")
    ]
    problem.set_initial_value(fluents[0](things[0]), chance.random() < 0.5)

    def formula(terms, depth):
        kind = chance.randrange(10 if depth else 4)
        if kind < 3:
            return chance.choice(fluents)(chance.choice(terms))
        if kind == 3:
            equality = up.Equals(*chance.choices(terms, k=2))
            return chance.choice([up.TRUE(), up.FALSE(), equality])
        if kind < 6:
            return (up.Exists, up.Forall)[kind - 4](formula([*terms, each], depth - 1), each)
        parts = formula(terms, depth - 1), up.Not(formula(terms, depth - 1))
        return (up.And, up.Or, up.Implies, up.Iff)[kind - 6](*parts)

    for number in range(3):
        action = up.InstantaneousAction(f"act{number}", x=thing)
        terms, (one, other) = [action.x, *things], chance.sample(fluents, 2)
        action.add_precondition(formula(terms, 1))
        action.add_effect(one(action.x), formula(terms, 1))
        action.add_effect(other(each), chance.random() < 0.5, formula([each], 1), forall=[each])
        problem.add_action(action)
    problem.add_goal(formula(things, 3))
    return problem


@pytest.mark.parametrize("seed", range(15))
def test_random_problems_against_the_librarys_simulator(seed):
    problem = random_problem(seed)
    simulator = up.SequentialSimulator(problem)
    facts = [fluent(thing) for fluent, thing in product(problem.fluents, problem.all_objects)]
    layer, seen, depth = [simulator.get_initial_state()], set(), 0
    while layer and not any(map(simulator.is_goal, layer)):
        after = {
            tuple(map(successor.get_value, facts)): successor
            for state in layer
            for step in simulator.get_applicable_actions(state)
            if (successor := simulator.apply(state, *step))
        }
        layer, depth = [after[key] for key in after.keys() - seen], depth + 1
        seen.update(after)
    result = solved(problem, "plan-opt")
    if layer:
        assert judged_cost(problem, result.plan) == depth
    else:
        assert result.status == Status.UNSOLVABLE_PROVEN
