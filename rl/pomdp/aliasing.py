"""Perceptual aliasing: states that look alike, and two of them that need different actions."""

from collections import defaultdict
from dataclasses import dataclass

from planner.language.model import Step
from planner.mdp.bridge import MDP
from rl.simulation.hidden_world import HiddenWorld
from rl.simulation.observation_model import ObservationModel
lazy from planner.mdp.policies.linear import Floats


@dataclass(frozen=True)
class LookAlike:
    state: tuple[str, ...]
    best: tuple[Step, ...]  # the actions that are optimal there


@dataclass(frozen=True)
class Aliasing:
    """Of the reachable states in which an agent has to act."""

    states: int
    observations: int
    aliased: int  # the states that share their observation with another
    is_ever_in_doubt: bool  # for an agent that knows the rules and the start
    observation: tuple[str, ...] | None = None  # of the conflict
    conflict: tuple[LookAlike, LookAlike] | None = None  # no action is optimal in both


def is_ever_in_doubt(world: HiddenWorld) -> bool:
    """Whether a step can end in two states that look alike. The MDP must be fully explored."""
    mdp = world.mdp
    for action in mdp.budget.paced(range(mdp.action_count * mdp.task.lifted.has_chance)):
        ends = {mdp.known_successor(action, branch) for branch in range(mdp.branch_count(action))}
        seen = [world.observation(state) for state in ends if not mdp.is_terminal(state)]
        if len(set(seen)) < len(seen):
            return True
    return False


def find_aliasing(whole: MDP, model: ObservationModel, gaps: Floats) -> Aliasing:
    """`gaps` has V*(s) - Q*(s, a) for each action of the fully explored MDP."""
    world = HiddenWorld(whole, model)
    groups: dict[int, list[int]] = defaultdict(list)
    for state in whole.budget.paced(range(whole.state_count)):
        if not whole.is_terminal(state):
            groups[world.observation(state)].append(state)
    shared = {seen: states for seen, states in groups.items() if len(states) > 1}
    counts = sum(map(len, groups.values())), len(groups), sum(map(len, shared.values()))
    in_doubt = is_ever_in_doubt(world)

    def look_alike(state: int, best: frozenset[int]) -> LookAlike:
        return LookAlike(whole.facts(state), tuple(model.actions[each] for each in sorted(best)))

    for seen, states in shared.items():
        earlier: dict[frozenset[int], int] = {}
        for state in whole.budget.paced(states):
            optimal = [action for action in whole.actions(state) if gaps[action] == 0]
            best = frozenset(model.action_of[whole.operators[action]] for action in optimal)
            if not best or best in earlier:
                continue
            for other_best, other in whole.budget.paced(earlier.items()):
                if best.isdisjoint(other_best):
                    pair = look_alike(other, other_best), look_alike(state, best)
                    return Aliasing(*counts, in_doubt, world.facts(seen), pair)
            earlier[best] = state
    return Aliasing(*counts, in_doubt)
