"""One learning run."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from planner.language.model import Task, check_task
from planner.mdp.policies.evaluation import Evaluation
from planner.mdp.solvers.exact import optimum
from planner.mdp.solvers.planning import record_evaluation
from planner.runtime.arguments import check_flag, whole_number
from planner.runtime.budget import STOPS, Budget, checked_budget, stop_reason
from planner.runtime.build import hot_work
from planner.search.solving import plan_on
from planner.search.strategy import FAST
from rl.agents import AgentKind, agent_kind, agent_name, make_agent
from rl.agents.agent import Agent
from rl.agents.prepared_task import prepare_task
from rl.agents.walks import Walk, checked_walks
from rl.experiments.curves import CurveRecorder
from rl.experiments.policy_evaluator import PolicyEvaluator
from rl.experiments.results import Prospects, Run
from rl.pomdp.aliasing import find_aliasing
from rl.settings import Settings
lazy from planner.authoring.explaining.explanation import cause_of_no_plan

_PROVING_WORK = 100_000_000  # a fifth of a second, to show that a task has no plan


def learn(
    task: Task,
    *,
    agent: str | AgentKind = "q-learning",
    walks: Sequence[Walk] = (),
    updates: int = 0,
    state_limit: int | None = None,
    explain: bool = True,
    budget: Budget | None = None,
    **settings: Any,
) -> Run:
    """Learns the task by trial and error. `settings` are the fields of `Settings`.

    `walks` are episodes to take first; the agent then goes on only if `steps` is given. The first
    `updates` updates are recorded. If the policy fails, it looks briefly for a proof
    that the task has no plan, and then for the cause, unless `explain` is false.
    """
    check_task(task)
    chosen = Settings.from_keywords(settings)
    walks, updates = checked_walks(walks), whole_number("updates", updates)
    check_flag("explain", explain)
    kind = agent_kind(agent, bool(chosen.hide))
    budget = checked_budget(budget)
    try:
        prepared = prepare_task(task, chosen.hide, state_limit, budget)
    except STOPS as stop:
        return Run(replace(chosen, agent=agent_name(kind)), stop_reason(stop))

    learner = make_agent(kind, prepared, chosen, walks=walks, updates=updates)
    with budget.stage(time_share=0.8 if chosen.hide else 1):
        run = run_agent(learner, PolicyEvaluator(prepared))

    if prepared.observation_model:
        try:
            best = optimum(prepared.packed, prepared.state_limit, budget)
            _, gaps = best.gaps(best.fair_penalty(prepared.penalty.amount))
            run.aliasing = find_aliasing(best.policy.mdp, prepared.observation_model, gaps)
        except STOPS as stop:
            run.aliasing_limit = stop_reason(stop)
    if explain and run.cost is None:
        brief = FAST._replace(work_limit=hot_work(_PROVING_WORK))
        if plan_on(prepared.packed, [brief], budget).status == "unsolvable":
            run.explanation = str(cause_of_no_plan(task, budget))
    return run


def run_agent(
    agent: Agent, evaluator: PolicyEvaluator, recorder: CurveRecorder | None = None
) -> Run:
    """Trains the agent, and evaluates its policy. A limit ends the run, and is never raised."""
    try:
        agent.task.budget.check()
        agent.prepare()
    except STOPS as stop:
        return Run(agent.settings, stop_reason(stop), given=agent.given_text)
    run, found = Run(agent.settings, "", given=agent.given_text), None
    try:
        run.ended_because = agent.train(partial(recorder.record, agent) if recorder else None)
    except STOPS as stop:
        run.ended_because = stop_reason(stop)
    try:
        with agent.task.budget.doing(lambda: f"{run.agent}, seed {run.seed}: evaluating"):
            found = _evaluate(agent, evaluator, run)
    except STOPS as stop:
        run.ended_because = f"{stop_reason(stop)} before its policy was evaluated"
    return replace(run, curve=recorder.curve(found) if recorder else None, **vars(agent.account()))


def _evaluate(agent: Agent, evaluator: PolicyEvaluator, run: Run) -> Evaluation | None:
    """Fills in the run's result, if the agent has a policy."""
    if (policy := agent.policy(evaluator.model)) is None:
        return None
    found = evaluator.evaluate(policy, is_final=True)
    if greedy := agent.policy_without_exploring(evaluator.model):
        run.without_exploring = Prospects.of(evaluator.evaluate(greedy, is_final=True))
    run.policy = agent.policy_rows(evaluator.model)
    task, plan = agent.task, found.operators and agent.plan_of(found.operators)
    record_evaluation(run, replace(found, operators=plan), task.packed.task, task.budget)
    run.optimal = plan is not None and agent.has_proved_optimal(plan)
    return found
