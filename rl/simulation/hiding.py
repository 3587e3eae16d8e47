"""From a task and the names of predicates to what an agent may see of it."""

from collections.abc import Sequence

from planner.errors import SettingError
from planner.grounding.grounder import ground
from planner.language.model import Task
from planner.language.spelling import did_you_mean
from planner.mdp.bridge import MDP
from planner.runtime.budget import Budget
from planner.source import printable
from planner.states.packed_task import PackedTask
from rl.simulation.observation_model import ObservationModel
from rl.simulation.tracking import atoms_in, changed_atoms, packed_with, read_atoms

MAX_CHECKED_STATES = 200_000  # beforehand; any others are checked as they are met


def ground_with_hidden(
    task: Task, hide: Sequence[str], budget: Budget
) -> tuple[PackedTask, ObservationModel | None]:
    """Also the observation model, if facts are hidden. Unread facts then stay, to be observed."""
    if not hide:
        return PackedTask(ground(task, budget), budget), None
    hidden = hidden_predicates(task, hide)
    packed = packed_with(task, {atom.predicate for atom in changed_atoms(task)}, budget)
    observation_model = ObservationModel(packed, hidden, budget)
    if observation_model.may_clash:
        mdp = MDP(packed, budget)
        with budget.doing(lambda: f"checking the actions: {mdp.state_count:,} states"):
            mdp.explore(MAX_CHECKED_STATES)
            for state in range(mdp.state_count):
                observation_model.check_actions(mdp.space, state)
    return packed, observation_model


def hidden_predicates(task: Task, hide: Sequence[str]) -> frozenset[str]:
    """The named predicates, in the task's own spelling."""
    atoms = (*read_atoms(task), *changed_atoms(task), *atoms_in([task.goal]))
    names = {atom.predicate for atom in atoms} | {fact[0] for fact in task.initial}
    known = {name.casefold(): name for name in sorted(names)}
    derived = {rule.head.predicate.casefold() for rule in task.rules}
    for name in hide:
        if name.casefold() in derived:
            cause = f"`{name}` is derived, and so never observed. Hide what it is derived from."
            raise SettingError(printable(cause))
        if name.casefold() not in known:
            changing = sorted({atom.predicate for atom in changed_atoms(task)})
            fix = did_you_mean(name, known.values()) or f"Choose from {', '.join(changing)}."
            raise SettingError(printable(f"the task has no predicate `{name}` to hide. {fix}"))
    return frozenset(known[name.casefold()] for name in hide)
