"""The agents, one file for each."""

from planner.errors import SettingError
from rl.agents.belief import BeliefAgent
from rl.agents.dyna_q import DynaQ
from rl.agents.informed import InformedAgent
from rl.agents.minimax import Minimax
from rl.agents.monte_carlo import MonteCarlo
from rl.agents.q_learning import QLearning
from rl.agents.q_shaped import QShaped
from rl.agents.random_agent import RandomAgent
from rl.agents.reinforce import Reinforce
from rl.agents.sarsa import Sarsa
from rl.agents.tabular import TabularAgent

AgentKind = type[TabularAgent] | type[InformedAgent]
_TABLES = (QLearning, Sarsa, MonteCarlo, DynaQ, RandomAgent)
_KINDS: tuple[AgentKind, ...] = (*_TABLES, QShaped, Reinforce, BeliefAgent, Minimax)
AGENTS = {kind.name: kind for kind in _KINDS}


def default_agents(hides_facts: bool) -> list[str]:
    """Those of a comparison."""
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
    if hides_facts and kind.needs_full_sight:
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
    return issubclass(AGENTS.get(name, TabularAgent), InformedAgent)


def given_to(kind: AgentKind, hides_facts: bool) -> str:
    """What the agent knows without learning it."""
    if not hides_facts:
        return kind.given
    if issubclass(kind, InformedAgent):
        return f"{kind.given}, visible facts"
    return kind.given.replace("action mask", "visible facts, no mask")
