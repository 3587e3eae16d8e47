"""The options that `learn`, `compare` and `sweep` share."""

import click

from planner.cli.options import Count, agent_names, with_options
from planner.heuristics import HEURISTICS
from planner.mdp.objective import OBJECTIVES
from planner.mdp.settings import CHANCE_STATE_LIMIT, DEFAULT_STATE_LIMIT
from rl import Settings
from rl.agents import AGENTS, default_agents
from rl.settings import DEFAULT_SEEDS

_DEFAULTS = Settings()
_GAMMAS = ", ".join(f"{each.discount:g} for {name}" for name, each in OBJECTIVES.items())


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


learning_options = with_options(
    click.option("--alpha", type=float, help="The learning rate.  [default: the agent's]"),
    click.option("--gamma", type=float, help=f"The discount.  [default: {_GAMMAS}]"),
    click.option(
        "--epsilon", default=_DEFAULTS.epsilon, show_default=True, help="The chance to explore."
    ),
    click.option(
        "--reward",
        type=click.Choice(list(OBJECTIVES)),
        default=_DEFAULTS.reward,
        show_default=True,
        help="cost: reward = -cost of each step. goal: 1 at the goal, 0 elsewhere.",
    ),
    click.option(
        "--dead-end-penalty",
        type=float,
        metavar="COST",
        help="The penalty for missing the goal.  [default: scaled to the task]",
    ),
    click.option(
        "--heuristic",
        type=click.Choice(list(HEURISTICS)),
        default=_DEFAULTS.heuristic,
        show_default=True,
        help="The heuristic of q-shaped and LRTDP.",
    ),
    click.option(
        "--hide",
        multiple=True,
        metavar="PREDICATE",
        help="Agents observe neither its facts nor which actions apply. May be repeated.",
    ),
    click.option(
        "--particles",
        type=Count(0),
        metavar="N",
        default=_DEFAULTS.particles,
        show_default=True,
        help="With --hide: the most states in a belief. A larger one is sampled.",
    ),
    click.option(
        "--state-limit",
        type=Count(0),
        metavar="N",
        help="The most states to solve or evaluate exactly.  "
        f"[default: {DEFAULT_STATE_LIMIT:,}, with chance {CHANCE_STATE_LIMIT:,}]",
    ),
)

comparison_options = with_options(
    click.option(
        "--agents",
        type=_names,
        metavar="A,B",
        shell_complete=agent_names,
        help=f"Of {', '.join(AGENTS)}.  [default: the first {len(default_agents(False))}; "
        "with --hide, all that need no full state]",
    ),
    click.option(
        "--model",
        type=click.Path(readable=False),
        metavar="FILE.npz",
        help="Also use this model from `plan train`, as a greedy policy and in search.",
    ),
    click.option("--seeds", default=DEFAULT_SEEDS, show_default=True, help="Runs for each agent."),
    click.option("--seed", default=0, show_default=True, help="The first run's seed."),
    click.option(
        "--steps",
        type=Count(0),
        metavar="N",
        help="The budget of every run.  [default: scaled to the task]",
    ),
    learning_options,
)
