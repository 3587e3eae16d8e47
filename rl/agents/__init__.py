"""The learning methods, one file for each."""

from planner.errors import SettingError
from rl.agents.q_learning import QLearning
from rl.agents.tabular import TabularAgent

AGENTS: dict[str, type[TabularAgent]] = {"q-learning": QLearning}


def agent_named(name: str) -> type[TabularAgent]:
    if name not in AGENTS:
        raise SettingError(f"there is no agent {name!r}: choose from {', '.join(AGENTS)}")
    return AGENTS[name]
