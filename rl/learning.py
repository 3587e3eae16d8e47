"""One learning run."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

import planner
from planner.grounding.grounder import ground
from planner.language.model import Step, Task, check_task, codes
from planner.runtime.budget import MEGABYTE, STOPS, Budget, stop_reason
from planner.states.packed_task import PackedTask
from rl.agents import AgentKind, agent_kind, agent_name
from rl.agents.q_learning import QLearning
from rl.episodes import Episodes
from rl.evaluation import Method, PolicyRow, rows_json
from rl.judge import Judge
from rl.mdp import MDP
from rl.proof import Proof
from rl.records import QTable, Update, record_updates
from rl.rewards import LONGEST_PLAN, Rewards, penalty_of
from rl.settings import DEFAULT_STEPS, DEFAULT_TABLE_MEGABYTES, Settings, state_limit_for
from rl.walks import Walk, take_walk

if TYPE_CHECKING:
    from rl.curves import Curve, Recorder

_CHECKS_PER_DOUBLING = 64  # a run overshoots the step at which it could stop by at most 1/64


@dataclass
class Run:
    """What an agent learnt: its greedy policy's chance and cost, and a run of it that arrives."""

    settings: Settings
    ended_because: str
    status: Literal["solved", "limit"] = "limit"
    plan: tuple[Step, ...] | None = None
    cost: int | float | None = None  # the mean, given success
    success_rate: float = 0.0
    evaluation: Method | None = None  # None if a limit came first
    policy: list[PolicyRow] | None = None  # with chance: in the first states that it reaches
    optimal: bool = False  # the run itself has proved its plan cheapest
    steps: int = 0
    episodes: int = 0
    states: int = 0
    start_value: float = 0.0  # max Q(start)
    free_step_charge: float = 0.0
    seconds: float = 0.0  # of training
    update_count: int = 0
    curve: Curve | None = field(default=None, repr=False)  # in a comparison
    updates: list[Update] = field(default_factory=list, repr=False)
    q_table: QTable | None = field(default=None, repr=False, compare=False)

    @property
    def agent(self) -> str:
        return self.settings.agent

    @property
    def seed(self) -> int:
        return self.settings.seed

    def as_json(self) -> dict[str, object]:
        own = {key: value for key, value in vars(self).items() if key not in ("updates", "q_table")}
        return {
            **{"status": self.status, "agent": self.agent, "seed": self.seed, **own},
            "plan": codes(self.plan),
            "policy": rows_json(self.policy),
            "settings": vars(self.settings),
            "curve": self.curve and vars(self.curve),
            "version": planner.__version__,
        }


def learn(
    task: Task,
    *,
    agent: str | AgentKind = "q-learning",
    walks: Sequence[Walk] = (),
    updates: int = 0,
    state_limit: int | None = None,
    budget: Budget | None = None,
    **settings: Any,
) -> Run:
    """Learns the task by trial and error. `settings` are the fields of `Settings`.

    `walks` are episodes to take first; the agent then goes on only if `steps` is given. The first
    `updates` updates are recorded.
    """
    check_task(task)
    kind = agent_kind(agent)
    chosen = Settings(agent=agent_name(kind), **settings)
    state_limit = state_limit_for(task.has_chance, state_limit)
    budget = budget or Budget()
    try:
        packed = PackedTask(ground(task, budget), budget)
    except STOPS as stop:
        return Run(chosen, stop_reason(stop))
    return train(Judge(packed, state_limit, budget), kind, chosen, walks=walks, updates=updates)


def _with_defaults(settings: Settings, kind: AgentKind, judge: Judge) -> Settings:
    penalty = settings.dead_end_penalty
    if settings.reward != "cost":
        penalty = None
    elif penalty is None and kind.is_off_policy and not judge.has_chance:
        penalty = penalty_of(judge.packed.task, LONGEST_PLAN)  # nothing is averaged with it
    elif penalty is None:
        penalty = judge.modest_penalty
    alpha = settings.alpha or (kind.chance_alpha if judge.has_chance else kind.certain_alpha)
    return replace(settings, alpha=alpha or None, dead_end_penalty=penalty)


def train(
    judge: Judge,
    kind: AgentKind,
    settings: Settings,
    *,
    walks: Sequence[Walk] = (),
    updates: int = 0,
    recorder: Recorder | None = None,
) -> Run:
    budget, task = judge.budget, judge.packed.task
    settings = replace(settings, agent=agent_name(kind))
    try:
        budget.check()
        settings = _with_defaults(settings, kind, judge)
        training = _Training(judge, kind, settings, recorder)
    except STOPS as stop:
        return Run(settings, stop_reason(stop))
    episodes, agent = training.episodes, training.episodes.agent
    run = Run(settings, "", q_table=QTable(agent))
    if updates:
        run.updates = record_updates(episodes, updates)
    with budget.doing(lambda: f"{run.agent}, seed {run.seed}: {episodes.steps:,} steps"):
        try:
            with budget.stage(time_share=0.7 if judge.needs_time(kind) else 1):
                run.ended_because = training.run(walks)
        except STOPS as stop:
            run.ended_because = stop_reason(stop)
        run.seconds = training.seconds()
        try:
            found, run.policy = judge.evaluate(agent, with_run=True), judge.rows(agent)
        except STOPS as stop:
            run.ended_because = f"{stop_reason(stop)} before its policy was evaluated"
        else:
            run.cost, run.success_rate, run.evaluation = (
                found.cost,
                found.success_rate,
                found.method,
            )
            run.status = "limit" if found.cost is None else "solved"
            if found.operators is not None:
                run.plan = task.checked_plan(found.operators)[0]
                least = (0, training.proof.least_cost)
                run.optimal = not judge.has_chance and task.cost_of(found.operators) in least
    run.steps, run.episodes, run.states = episodes.steps, episodes.count, agent.state_count
    run.start_value, run.free_step_charge = agent.values[0], training.rewards.charge
    run.update_count = agent.update_count
    run.curve = recorder.curve() if recorder else None
    return run


class _Training:
    def __init__(
        self, judge: Judge, kind: AgentKind, settings: Settings, recorder: Recorder | None
    ) -> None:
        self._started = time.perf_counter()
        self._settings = settings
        self._recorder = recorder
        task = judge.packed.task
        self.rewards = Rewards(task, settings.reward, settings.dead_end_penalty or 0.0)
        agent = kind(MDP(judge.packed, judge.budget), settings, self.rewards)
        self.episodes = Episodes(agent, self.rewards, settings.seed)
        self.proof = Proof(agent, self.rewards)
        self._can_prove = (
            kind is QLearning
            and not judge.has_chance
            and (settings.reward, settings.gamma) == ("cost", 1)
        )

    def seconds(self) -> float:
        scoring = self._recorder.seconds if self._recorder else 0.0
        return time.perf_counter() - self._started - scoring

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
            if settings.early_stop and not mdp.untried_count and not mdp.goal_count:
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
