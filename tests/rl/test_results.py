"""What results say: causes, headlines, a sweep's page, and their display in a notebook."""

import re
from html import escape

import pytest

import planner
import rl
from commands import plan
from rl.presentation.sweeps import sweep_report
from rl.sweeps.jobs import Job, Setup, run_job
from samples import DOMAINS, ENDLESS, corridor, read

CORRIDOR = DOMAINS / "corridor.strips"
LOCKED = "Initial Situation: here\nGoal: out\nLEAVE IF here has(key) {} ADD out"
MARKUP = """(define (domain d) (:predicates (out)) (:action x<b> :effect {}))
  (define (problem p) (:domain d) (:init) (:goal (out)))"""


@pytest.mark.parametrize("chance", ["", "OUTCOME 0.5"])
def test_every_no_plan_has_its_cause(chance, tmp_path):
    (path := tmp_path / "locked.strips").write_text(LOCKED.format(chance))
    options = ["--agents", "sarsa", "--seeds", 1, "--steps", 9]
    compared = plan("compare", path, *options, "--json", "--report", tmp_path / "r.html").json
    cause = compared["explanation"]
    assert "`has(key)`" in cause
    assert compared["planner"]["explanation"] == rl.solve(planner.load(path)).explanation == cause
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert escape(cause.split("\n", 1)[1]) in page
    for command, code in ((["compare", path, *options], 3), (["learn", path], 4)):
        result = plan(*command)
        assert (result.code, f"No plan exists: {cause}" in result.out) == (code, True)
    assert plan("learn", path, "--json").json["explanation"] == cause
    assert rl.learn(planner.load(path)).explanation == cause
    assert rl.learn(planner.load(path), explain=False).explanation is None


def test_a_run_that_only_fell_short_claims_no_cause():
    found = plan("learn", DOMAINS / "monkey.strips", "--steps", 1, "--json").json
    assert (found["cost"], found["explanation"]) == (None, None)
    assert rl.learn(read(ENDLESS), steps=1, budget=planner.Budget(0.5)).explanation is None


def test_headlines_say_what_an_agent_is_measured_against():
    task = planner.load(CORRIDOR)
    mixed = rl.compare(task, agents=["reinforce"], seeds=1, steps=9)._repr_html_()
    assert "reinforce came close to that cost in" in mixed
    hidden = rl.compare(task, agents=["belief"], seeds=1, hide="at")._repr_html_()
    assert all(w in hidden for w in ("sees everything", "<code>at</code>", "rules, visible facts"))


def test_a_sweeps_page_explains_itself():
    def rows(state_limit, *jobs):
        texts = (("c.strips", CORRIDOR.read_text()),)
        settings = rl.Settings(hide="at", steps=9)
        setup = Setup(f"limit {state_limit}", texts, settings, state_limit, None, None)
        return [run_job(Job(setup, *job)) for job in jobs]

    agents = [(name, 0, rl.agents.AGENTS[name]) for name in ("belief", "reinforce")]
    found = rows(None, *agents) + rows(2, ["exact"])
    page = sweep_report("c", found, {"hide": "at"})
    cells = [re.findall(r"<td[^>]*>([^<]*)", line) for line in page.split("<tr>")[2:5]]
    belief, _, exact = cells
    assert (found[0].work, belief[6]) == (4, "4")  # the corridor's cells
    assert exact[4] == "-"
    assert "exact on limit 2: the task has more states than the limit of 2." in page
    assert "Agents did not see <code>at</code>" in page
    assert re.search(r"<use [^>]*fill: #ffffff; stroke: #882255", page)  # reinforce's cross


@pytest.mark.parametrize("effect", ["(out)", "(probabilistic 0.5 (out))"])
def test_results_show_briefly_and_safely(effect):
    task = read(MARKUP.format(effect))
    results = [rl.learn(task, steps=50), rl.solve(task), rl.solve_exactly(task)]
    results.append(rl.train({"x<b>": task}))
    for result in results:
        assert "x&lt;b&gt;" in result._repr_html_()
    for result in (*results, rl.compare(task, seeds=2, steps=9)):
        assert "<b>" not in result._repr_html_()
        assert repr(result).startswith(f"<{type(result).__name__}: ")
        assert len(repr(result)) < 200


def test_training_reports_a_cost_without_the_charge_for_free_steps():
    task = read("Initial Situation: a\nGoal: c\nONE IF a ADD b DELETE a COST 0\nTWO IF b ADD c")
    assert rl.train([task], teacher="experience").problems[0].cost == 1


def test_rollouts_that_are_cut_off_leave_the_chance_unknown():
    # A random walk is sure to arrive, but only after some 2^40 steps.
    back = "\nRESTART x\n  IF at(x) begins(y)\n  DELETE at(x)\n  ADD at(y)\n"
    task = read(corridor(40, "begins(0)") + back)
    comparison = rl.compare(task, agents=["random"], seeds=1, steps=10, state_limit=5)
    run = comparison.agents[0].runs[0]
    assert run.success_rate is None and run.as_json()["success_rate"] is None
    assert "chance of success unknown" in repr(run)
    assert "random failed" not in comparison._repr_html_()
    assert "random has an unknown result" in comparison._repr_html_()


def test_a_learner_is_not_taken_for_the_planning_agent_of_the_same_name():
    class Mine(rl.agents.AGENTS["q-learning"]):
        name = "minimax"

    run = rl.learn(planner.load(CORRIDOR), agent=Mine, steps=9, early_stop=False)
    assert "minimax, seed 0, after 9 steps" in repr(run)
    assert "epsilon 0.1" in run._repr_html_()


def test_a_run_that_was_never_evaluated_has_an_unknown_chance():
    run = rl.learn(read(corridor(5)), budget=planner.Budget(ground_limit=2))
    assert (run.status, run.chance) == ("limit", None)


def test_an_agent_can_set_initial_values_when_it_meets_a_state():
    class Optimist(rl.TabularAgent):
        def meet(self, state):
            for action in self.actions(state):
                self.set_q(state, action, 7.0)

    assert rl.learn(read(corridor(2)), agent=Optimist, steps=0).start_value == 7
