"""The agents, one file for each."""

from collections.abc import Sequence
from dataclasses import replace

from planner.errors import SettingError
from rl.agents.agent import Agent
from rl.agents.belief import BeliefAgent
from rl.agents.dyna_q import DynaQ
from rl.agents.given import Given
from rl.agents.informed import InformedAgent
from rl.agents.minimax import Minimax
from rl.agents.monte_carlo import MonteCarlo
from rl.agents.prepared_task import PreparedTask
from rl.agents.q_learning import QLearning
from rl.agents.q_shaped import QShaped
from rl.agents.random_agent import RandomAgent
from rl.agents.reinforce import Reinforce
from rl.agents.sarsa import Sarsa
from rl.agents.shared_estimates import SharedEstimates
from rl.agents.table_learner import TableLearner
from rl.agents.tabular import TabularAgent
from rl.agents.walks import Walk
from rl.settings import Settings

type AgentKind = type[TabularAgent] | type[InformedAgent]
_TABLES = (QLearning, Sarsa, MonteCarlo, DynaQ, RandomAgent)
_KINDS: tuple[AgentKind, ...] = (*_TABLES, QShaped, Reinforce, BeliefAgent, Minimax)
AGENTS = {kind.name: kind for kind in _KINDS}


def default_agents(hides_facts: bool) -> list[str]:
    """The agents that a comparison runs unless others are named."""
    others: tuple[AgentKind, ...] = (Reinforce, BeliefAgent) if hides_facts else (QShaped,)
    return [kind.name for kind in _TABLES] + [kind.name for kind in others]


def agent_kind(agent: str | AgentKind, hides_facts: bool = False) -> AgentKind:
    """`agent` is a name, or a user's own subclass of `TabularAgent`."""
    if isinstance(agent, type) and issubclass(agent, TabularAgent | InformedAgent):
        kind = agent
    elif isinstance(agent, str) and agent in AGENTS:
        kind = AGENTS[agent]
    else:
        raise SettingError(f"there is no agent {agent!r}: choose from {', '.join(AGENTS)}")
    if hides_facts and kind.needs_full_observability:
        raise SettingError(
            f"{agent_name(kind)} needs the whole state. With hidden facts, choose from "
            + ", ".join(default_agents(hides_facts=True))
        )
    return kind


def agent_name(kind: AgentKind) -> str:
    """A subclass without a name of its own does not go by its parent's."""
    return vars(kind).get("name") or kind.__name__


def is_informed(name: str) -> bool:
    """Whether the agent of that name plans with the model, and takes no steps to learn."""
    given = AGENTS.get(name, TabularAgent).given
    return isinstance(given, Given) and Given.MODEL in given


def has_mixed_policy(name: str) -> bool:
    """Whether the built-in agent of that name learns chances of actions, and not Q-values."""
    return AGENTS.get(name, TabularAgent).has_mixed_policy


def given_to(kind: AgentKind, hides_facts: bool) -> str:
    """What the agent knows without learning it, in words."""
    return kind.given.text(hides_facts) if isinstance(kind.given, Given) else kind.given


def make_agent(
    kind: AgentKind,
    task: PreparedTask,
    settings: Settings,
    *,
    walks: Sequence[Walk] = (),
    updates: int = 0,
    estimates: SharedEstimates | None = None,
) -> Agent:
    """It takes `walks` first, and records its first `updates`. Making it does no work."""
    settings = replace(settings, agent=agent_name(kind))
    given = given_to(kind, task.observation_model is not None)
    if issubclass(kind, TabularAgent):
        is_users = kind not in AGENTS.values()
        return TableLearner(task, settings, given, kind, is_users, walks, updates, estimates)
    if walks:
        raise SettingError(f"{settings.agent} is given the rules, and learns nothing from a walk")
    return kind(task, settings, given)
