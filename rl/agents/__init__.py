"""The learning methods, one file for each."""

from planner.errors import SettingError
from rl.agents.dyna_q import DynaQ
from rl.agents.monte_carlo import MonteCarlo
from rl.agents.q_learning import QLearning
from rl.agents.q_shaped import QShaped
from rl.agents.random_agent import RandomAgent
from rl.agents.sarsa import Sarsa
from rl.agents.tabular import TabularAgent

AgentKind = type[TabularAgent]
AGENTS: dict[str, AgentKind] = {
    kind.name: kind for kind in (QLearning, Sarsa, MonteCarlo, DynaQ, RandomAgent, QShaped)
}


def agent_kind(agent: str | AgentKind) -> AgentKind:
    """`agent` is a name, or a user's own subclass of `TabularAgent`."""
    if isinstance(agent, type) and issubclass(agent, TabularAgent):
        return agent
    if agent not in AGENTS:
        raise SettingError(f"there is no agent {agent!r}: choose from {', '.join(AGENTS)}")
    return AGENTS[agent]


def agent_name(kind: AgentKind) -> str:
    """A subclass without a name of its own does not go by its parent's."""
    return vars(kind).get("name") or kind.__name__
