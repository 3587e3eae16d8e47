"""One learning run."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from planner.grounding.grounder import ground
from planner.language.model import Step, Task
from planner.runtime.budget import MEGABYTE, STOPS, Budget, stop_reason
from planner.states.packed_task import PackedTask
from rl.agents import agent_named
from rl.episodes import Episodes
from rl.mdp import MDP
from rl.policies import plan_of_policy
from rl.proof import Proof
from rl.records import QTable, Update, record_updates
from rl.rewards import Rewards
from rl.settings import DEFAULT_STEPS, DEFAULT_TABLE_MEGABYTES, Settings
from rl.walks import Walk, take_walk

_CHECKS_PER_DOUBLING = 64  # a run overshoots the step at which it could stop by at most 1/64


@dataclass
class Run:
    """What an agent learnt. `plan` is the walk of its greedy policy, if that arrives."""

    settings: Settings
    ended_because: str
    status: Literal["solved", "limit"] = "limit"
    plan: tuple[Step, ...] | None = None
    cost: int | float | None = None
    success_rate: float = 0.0
    optimal: bool = False  # the run itself has proved its plan cheapest
    steps: int = 0
    episodes: int = 0
    states: int = 0
    start_value: float = 0.0  # max Q(start)
    dead_end_reward: float = 0.0
    free_step_charge: float = 0.0
    seconds: float = 0.0
    updates: list[Update] = field(default_factory=list, repr=False)
    q_table: QTable | None = field(default=None, repr=False, compare=False)

    @property
    def agent(self) -> str:
        return self.settings.agent

    @property
    def seed(self) -> int:
        return self.settings.seed


def learn(
    task: Task,
    *,
    walks: Sequence[Walk] = (),
    updates: int = 0,
    budget: Budget | None = None,
    **settings: Any,
) -> Run:
    """Learns the task by trial and error. `settings` are the fields of `Settings`.

    `walks` are episodes to take first; the agent then goes on only if `steps` is given. The first
    `updates` updates are recorded.
    """
    chosen = Settings(**settings)
    agent_named(chosen.agent)
    budget = budget or Budget()
    try:
        packed = PackedTask(ground(task, budget), budget)
    except STOPS as stop:
        return Run(chosen, stop_reason(stop))
    return learn_packed(packed, chosen, budget, walks, updates)


def learn_packed(
    packed: PackedTask,
    settings: Settings,
    budget: Budget,
    walks: Sequence[Walk] = (),
    updates: int = 0,
) -> Run:
    started = time.perf_counter()
    try:
        budget.check()
        mdp = MDP(packed, budget)
        agent = agent_named(settings.agent)(mdp, settings)
    except STOPS as stop:
        return Run(settings, stop_reason(stop))
    rewards = Rewards(packed.task, settings.reward)
    default_steps = 0 if walks else DEFAULT_STEPS
    episodes = Episodes(agent, rewards, default_steps if settings.steps is None else settings.steps)
    proof = Proof(agent, rewards)
    run = Run(settings, "", q_table=QTable(agent))
    if updates:
        run.updates = record_updates(episodes, updates)
    try:
        with budget.doing(
            lambda: f"{settings.agent}, seed {settings.seed}: {episodes.steps:,} steps"
        ):
            for walk in walks:
                take_walk(episodes, walk)
            run.ended_because = _train(episodes, proof, settings)
    except STOPS as stop:
        run.ended_because = stop_reason(stop)
    operators = plan_of_policy(mdp, agent.best_actions, agent.state_count)
    if operators is not None:
        run.plan, run.cost = packed.task.checked_plan(operators)
        run.status, run.success_rate = "solved", 1.0
        run.optimal = packed.task.cost_of(operators) in (0, proof.least_cost)
    run.steps, run.episodes, run.states = episodes.steps, episodes.count, agent.state_count
    run.start_value = agent.values[0]
    run.dead_end_reward, run.free_step_charge = rewards.at_dead_end + 0.0, rewards.charge
    run.seconds = time.perf_counter() - started
    return run


def _train(episodes: Episodes, proof: Proof, settings: Settings) -> str:
    """Plays episodes until there is a reason to stop, and returns it."""
    mdp = episodes.mdp
    if not mdp.actions(0):
        return "the goal holds at the start" if mdp.is_goal[0] else "no action applies at the start"
    while True:
        if settings.can_prove:
            proof.attempt()
        if settings.early_stop and proof.least_cost is not None:
            return "its plan is proven cheapest"
        if settings.early_stop and mdp.tried_count == mdp.action_count and not mdp.goal_count:
            return "it has tried every action in every state, and never met the goal"
        if episodes.steps >= episodes.step_limit:
            was_led = settings.steps is None and not episodes.step_limit
            return "the given walks are done" if was_led else "its steps are used up"
        if settings.steps is None and mdp.size() > DEFAULT_TABLE_MEGABYTES * MEGABYTE:
            return f"its table has outgrown {DEFAULT_TABLE_MEGABYTES} MB, the default budget"
        episodes.run(episodes.steps + 1 + episodes.steps // _CHECKS_PER_DOUBLING)
