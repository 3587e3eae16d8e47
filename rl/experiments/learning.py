"""One learning run."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from planner.authoring.solving import why_no_plan
from planner.errors import SettingError
from planner.language.model import Task, check_task
from planner.mdp.rewards import MAX_PLAN_LENGTH, Rewards, penalty_of
from planner.mdp.settings import state_limit_for
from planner.mdp.solvers.exact import optimum
from planner.runtime.arguments import check_flag, checked_budget, whole_number
from planner.runtime.budget import MEGABYTE, STOPS, Budget, stop_reason
from planner.runtime.build import hot_work
from planner.search.solving import plan_on
from planner.search.strategy import FAST
from rl.agents import AGENTS, AgentKind, agent_kind, agent_name, given_to
from rl.agents.episodes import Episodes
from rl.agents.informed import InformedAgent
from rl.agents.minimax import Minimax
from rl.agents.optimality_proof import Proof
from rl.agents.q_learning import QLearning
from rl.agents.q_shaped import QShaped
from rl.agents.q_table import QTable, record_updates
from rl.agents.shared_estimates import SharedEstimates, Sharing
from rl.agents.tabular import TabularAgent
from rl.agents.walks import Walk, checked_walks, take_walk
from rl.experiments.informed_runs import run_informed
from rl.experiments.policy_evaluator import PolicyEvaluator
from rl.experiments.results import Prospects, Run
from rl.pomdp.aliasing import find_aliasing
from rl.settings import DEFAULT_STEPS, DEFAULT_TABLE_MEGABYTES, Settings
from rl.simulation.hiding import screened

if TYPE_CHECKING:
    from rl.experiments.curves import Recorder

_DEFAULT_WORK = 5_000_000_000  # about ten seconds, which only dear estimates use up
_PROVING_WORK = 100_000_000
_CHECKS_PER_DOUBLING = 64  # a run overshoots the step at which it could stop by at most 1/64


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
    `updates` updates are recorded. If the policy does not arrive, it looks briefly for a proof
    that the task has no plan, and then for the cause, unless `explain` is false.
    """
    check_task(task)
    chosen = Settings.from_keywords(settings)
    walks, updates = checked_walks(walks), whole_number("updates", updates)
    check_flag("explain", explain)
    kind = agent_kind(agent, bool(chosen.hide))
    chosen = replace(chosen, agent=agent_name(kind))
    if walks and issubclass(kind, InformedAgent):
        raise SettingError(f"{chosen.agent} is given the rules, and learns nothing from a walk")
    state_limit = state_limit_for(task.has_chance, state_limit)
    budget = checked_budget(budget)
    try:
        judge = PolicyEvaluator(*screened(task, chosen.hide, budget), state_limit, budget)
    except STOPS as stop:
        return Run(chosen, stop_reason(stop))
    with budget.stage(time_share=0.8 if judge.observation_model else 1):
        run = run_agent(judge, kind, chosen, walks=walks, updates=updates)
    if judge.observation_model:
        try:
            best = optimum(judge.packed, state_limit, budget)
            _, gaps = best.gaps(best.fair_penalty(judge.penalty.amount))
            run.aliasing = find_aliasing(best.policy.mdp, judge.observation_model, gaps)
        except STOPS as stop:
            run.aliasing_limit = stop_reason(stop)
    if explain and run.cost is None:
        brief = FAST._replace(work_limit=hot_work(_PROVING_WORK))
        if plan_on(judge.packed, [brief], budget).status == "unsolvable":
            run.explanation = why_no_plan(task, budget)
    return run


def _with_defaults(settings: Settings, kind: AgentKind, judge: PolicyEvaluator) -> Settings:
    penalty = settings.dead_end_penalty
    if issubclass(kind, Minimax):  # it takes no risk, at any price
        return settings
    if issubclass(kind, InformedAgent):
        return replace(settings, dead_end_penalty=penalty or judge.penalty.amount)
    penalty = (
        (penalty or _default_penalty(kind, judge)) if settings.objective.minimises_cost else None
    )
    alpha = settings.alpha or (kind.chance_alpha if judge.is_uncertain else kind.certain_alpha)
    return replace(settings, alpha=alpha or None, dead_end_penalty=penalty)


def _default_penalty(kind: type[TabularAgent], judge: PolicyEvaluator) -> float:
    """Where it is never averaged into a value, its size does no harm, and needs no working out."""
    is_averaged = (
        not kind.is_off_policy
        or judge.observation_model is not None
        or (judge.has_chance and judge.penalty.may_have_dead_ends)
    )
    return judge.penalty.amount if is_averaged else penalty_of(judge.packed.task, MAX_PLAN_LENGTH)


def run_agent(
    judge: PolicyEvaluator,
    kind: AgentKind,
    settings: Settings,
    *,
    walks: Sequence[Walk] = (),
    updates: int = 0,
    recorder: Recorder | None = None,
    estimates: SharedEstimates | None = None,
) -> Run:
    budget = judge.budget
    run = Run(replace(settings, agent=agent_name(kind)), "")
    run.given = given_to(kind, judge.observation_model is not None)
    try:
        budget.check()
        run.settings = _with_defaults(run.settings, kind, judge)
        if issubclass(kind, InformedAgent):
            found = run_informed(judge, kind, run)
            run.curve = recorder.level_curve(found) if recorder and found else None
            return run
        training = _Training(judge, kind, run.settings, recorder, estimates)
    except STOPS as stop:
        run.ended_because = stop_reason(stop)
        return run
    episodes, agent = training.episodes, training.episodes.agent
    run.q_table = QTable(agent)
    if updates:
        run.updates = record_updates(episodes, updates)
    work = budget.unless_timed(_DEFAULT_WORK) if settings.steps is None else math.inf
    with budget.doing(lambda: f"{run.agent}, seed {run.seed}: {episodes.steps:,} steps"):
        try:
            with (
                budget.stage(time_share=0.7 if judge.needs_time(agent) else 1, work_limit=work),
                budget.watching(kind not in AGENTS.values()),
            ):
                run.ended_because = training.run(walks)
        except STOPS as stop:
            run.ended_because = stop_reason(stop)
        run.seconds = training.seconds()
        try:
            _evaluate(run, judge, agent, training.proof)
        except STOPS as stop:
            run.ended_because = f"{stop_reason(stop)} before its policy was evaluated"
    run.steps, run.episodes, run.states = episodes.steps, episodes.count, agent.state_count
    run.start_value, run.free_step_charge = agent.start_value(), training.rewards.charge
    run.update_count = agent.update_count
    run.curve = recorder.curve() if recorder else None
    return run


def _evaluate(run: Run, judge: PolicyEvaluator, agent: TabularAgent, proof: Proof) -> None:
    found, greedy = judge.evaluate(agent, with_run=True), judge.without_exploring(agent)
    run.policy, task = judge.rows(agent), judge.packed.task
    run.without_exploring = Prospects.of(greedy) if greedy else None
    run.take(found, task, judge.budget)
    if found.operators is not None and not (judge.is_uncertain or agent.has_mixed_policy):
        run.optimal = task.cost_of(found.operators) in (0, proof.least_cost)


class _Training:
    def __init__(
        self,
        judge: PolicyEvaluator,
        kind: type[TabularAgent],
        settings: Settings,
        recorder: Recorder | None,
        estimates: SharedEstimates | None,
    ) -> None:
        self._started = time.perf_counter()
        self._settings = settings
        self._recorder = recorder
        task = judge.packed.task
        self.rewards = Rewards(task, settings.objective, settings.dead_end_penalty or 0.0)
        agent = kind(judge.new_mdp(), settings, self.rewards)
        self._estimates = estimates
        if estimates:
            estimates.saved_seconds = 0.0
            if type(agent) is QShaped:
                agent.heuristic = Sharing(agent.heuristic, estimates)
        self.episodes = Episodes(agent, self.rewards, settings.seed)
        self.proof = Proof(agent, self.rewards)
        self._can_prove = (
            kind is QLearning and not judge.is_uncertain and settings.objective.return_is_cost
        )

    def seconds(self) -> float:
        scoring = self._recorder.seconds if self._recorder else 0.0
        saved = self._estimates.saved_seconds if self._estimates else 0.0
        return time.perf_counter() - self._started - scoring + saved

    def run(self, walks: Sequence[Walk]) -> str:
        """Plays until there is a reason to stop, and returns it."""
        episodes, settings, mdp = self.episodes, self._settings, self.episodes.mdp
        for walk in walks:
            take_walk(episodes, walk)
        limit = settings.steps if settings.steps is not None else 0 if walks else DEFAULT_STEPS
        while True:
            if self._recorder:
                self._recorder.record(episodes)
            if mdp.is_terminal(0):
                return f"{'the goal holds' if mdp.is_goal[0] else 'no action applies'} at the start"
            if self._can_prove:
                self.proof.attempt()
            if settings.early_stop and self.proof.least_cost is not None:
                return "its plan is proven cheapest"
            is_exhausted = not (mdp.untried_count or mdp.goal_count or settings.hide)
            if settings.early_stop and is_exhausted:
                return "it has tried every action in every state, and never met the goal"
            if episodes.steps >= limit:
                return (
                    "the given walks are done" if walks and not limit else "its steps are used up"
                )
            if settings.steps is None and mdp.size() > DEFAULT_TABLE_MEGABYTES * MEGABYTE:
                return f"its table has outgrown {DEFAULT_TABLE_MEGABYTES} MB, the default budget"
            if self._recorder:
                episodes.run(self._recorder.next_checkpoint())
            else:
                episodes.run(
                    min(episodes.steps + 1 + episodes.steps // _CHECKS_PER_DOUBLING, limit)
                )
