"""The run of an agent that plans with the model, in place of training."""

import time
from dataclasses import replace

from planner.mdp.policies.evaluation import Evaluation, evaluate
from planner.mdp.solvers.planning import PLANNER_WORK
from planner.runtime.budget import STOPS, stop_reason
from rl.agents.informed import InformedAgent
from rl.experiments.policy_evaluator import MAX_RANDOM_STATES, PolicyEvaluator
from rl.experiments.results import Run


def run_informed(judge: PolicyEvaluator, kind: type[InformedAgent], run: Run) -> Evaluation | None:
    """Fills in the run. Its time includes the evaluation, during which beliefs are worked out."""
    budget, started = judge.budget, time.perf_counter()
    agent, found = kind(judge.packed, judge.observation_model, run.settings, budget), None
    limit = (
        min(judge.state_limit, MAX_RANDOM_STATES) if judge.observation_model else judge.state_limit
    )
    try:
        with budget.doing(lambda: f"{run.agent}: planning"):
            policy = agent.policy(judge.state_limit)
            run.guarantee = agent.guarantee
            with budget.stage(work_limit=budget.unless_timed(PLANNER_WORK)):
                found = evaluate(policy, limit)
                if judge.is_uncertain:
                    run.policy = agent.rows(policy)
            applied = found.operators and agent.applied(found.operators)
            run.take(replace(found, operators=applied), judge.packed.task, budget)
    except STOPS as stop:
        run.ended_because, found = stop_reason(stop), None
    else:
        run.optimal = not judge.has_chance and bool(agent.guarantee and agent.guarantee.is_least)
        run.ended_because = "it is given the task's rules, and has nothing to learn"
        if agent.guarantee and not agent.guarantee.is_possible:
            run.ended_because = "it gives up where success cannot be guaranteed"
    run.states, run.used_particles = agent.states, agent.has_sampled
    run.seconds = time.perf_counter() - started
    return found
