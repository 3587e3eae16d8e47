"""Episodes whose steps are given, as in a worked example."""

from collections.abc import Iterable, Mapping, Sequence

from planner.authoring.replaying.step_names import fitting_steps
from planner.errors import SettingError
from planner.language.model import Step
from planner.source import printable
from rl.agents.episodes import Episodes

type Walk = str | Sequence[str | Step]  # a string has commas between its steps


def checked_walks(walks: Iterable[Walk] | None) -> list[Walk]:
    def is_walk(walk: object) -> bool:
        return isinstance(walk, Sequence) and all(isinstance(step, str | Step) for step in walk)

    if walks is None:
        return []
    if isinstance(walks, Iterable) and not isinstance(walks, str | Mapping):
        listed = list(walks)
        if all(map(is_walk, listed)):
            return listed
    raise SettingError("give the walks in a list, as in `walks=['down, right']` or `walks=[plan]`")


def take_walk(episodes: Episodes, walk: Walk) -> None:
    steps = [name for name in walk.split(",") if name.strip()] if isinstance(walk, str) else walk
    simulator = episodes.simulator
    if steps:
        episodes.reset(len(steps))
    for number, step in enumerate(steps, 1):
        name = step if isinstance(step, str) else step.code
        actions = episodes.agent.actions(episodes.state) if episodes.state >= 0 else range(0)
        possible = [simulator.step_of(action) for action in actions]
        fitting = fitting_steps(name, possible)
        if len(fitting) != 1:
            problem = "could mean several steps" if fitting else "does not apply"
            choices = " ".join(possible[at].code for at in fitting or range(len(possible)))
            fix = f"Choose from {choices}, with commas between steps."
            fix += " The seed decides the outcomes." * simulator.mdp.task.lifted.has_chance
            cause = f"step {number} of the walk, `{name.strip()}`, {problem}."
            raise SettingError(printable(f"{cause} {fix if choices else 'The episode has ended.'}"))
        episodes.step(actions[fitting[0]])
