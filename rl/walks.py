"""Episodes whose steps are given, as in a worked example."""

from collections.abc import Sequence

from planner.errors import SettingError
from planner.language.model import Step
from planner.source import printable
from rl.episodes import Episodes

Walk = str | Sequence[str | Step]  # a string has commas between its steps


def take_walk(episodes: Episodes, walk: Walk) -> None:
    """A step is named by its plan form `(go a c)`, or by enough of that form's first words."""
    steps = [name for name in walk.split(",") if name.strip()] if isinstance(walk, str) else walk
    mdp = episodes.mdp
    if steps:
        episodes.begin(len(steps))
    for number, step in enumerate(steps, 1):
        name = step if isinstance(step, str) else step.code
        words = _words(name)
        actions = mdp.actions(episodes.state) if episodes.state >= 0 else ()
        codes = {action: mdp.task.steps[mdp.operators[action]].code for action in actions}
        named = [action for action, code in codes.items() if _words(code)[: len(words)] == words]
        if len(named) != 1:
            problem = "could mean several steps" if named else "does not apply"
            choices = " ".join(codes[action] for action in named or codes)
            raise SettingError(
                printable(
                    f"step {number} of the walk, `{name.strip()}`, {problem}. "
                    + (
                        f"Choose from {choices}, with commas between steps."
                        if choices
                        else "The episode has ended."
                    )
                )
            )
        episodes.step(named[0])


def _words(name: str) -> list[str]:
    return name.casefold().replace("(", " ").replace(")", " ").split()
