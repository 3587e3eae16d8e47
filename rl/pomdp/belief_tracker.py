"""Runs the Bayes filter through episodes, as a particle filter where beliefs grow large."""

import math
from array import array
from bisect import bisect
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate

from planner.errors import SettingError
from planner.language.model import fact_text
from planner.runtime.random_numbers import RandomNumbers
from rl.pomdp.bayes_filter import normalise, posterior, predict
from rl.simulation.hidden_world import HiddenWorld

_UNLIKELY = 0.01  # as a share of the likeliest state's chance


@dataclass(frozen=True, eq=False)
class Belief:
    """The chance of each state that may be the true one, and the last belief and step."""

    states: array[int]
    chances: array[float]
    is_exact: bool = True
    history: tuple[Belief, int, int] | None = field(default=None, repr=False)

    def key(self, digits: int = 12) -> tuple[bytes, bytes]:
        """Equal for beliefs that agree to that many decimals."""
        rounded = array("d", [round(chance, digits) for chance in self.chances])
        return self.states.tobytes(), rounded.tobytes()

    def likely_part(self) -> Belief:
        """Only the states that are not far less likely than the likeliest."""
        least = _UNLIKELY * max(self.chances)
        pairs = zip(self.states, self.chances, strict=True)
        likely = {state: chance for state, chance in pairs if chance >= least}
        return Belief(*_arrays(normalise(likely)))


class BeliefTracker:
    """Is exact while a belief has at most `particles` states.

    A larger one is resampled to that many (stratified resampling, Kitagawa 1996). Each particle
    still moves to all its outcomes and is weighed exactly, so resampling is the only error.
    """

    def __init__(self, world: HiddenWorld, particles: int, seed: int) -> None:
        self.world = world
        self.start = _certain(0)
        self.has_sampled = False
        self.particles = particles
        self._random = RandomNumbers(seed)
        self._exact = {self.start.key(): self.start}
        self._successors: dict[tuple[Belief, int, int], Belief] = {}

    def known(self, belief: Belief) -> Belief:
        """Equal exact beliefs are one object, so that a policy's graph can close."""
        return self._exact.setdefault(belief.key(), belief) if belief.is_exact else belief

    def successor(self, belief: Belief, action: int, observation: int) -> Belief:
        """`update`, with a cache."""
        event = belief, action, observation
        if event not in self._successors:
            self._successors[event] = self.known(self.update(*event))
        return self._successors[event]

    def update(self, belief: Belief, action: int, observation: int) -> Belief:
        """The belief after the action and the observation."""
        particles = self.particles
        while (updated := self._updated(belief, action, observation, particles)) is None:
            if belief.is_exact:
                raise SettingError("that cannot be observed after this action")
            particles *= 2  # none explains it, so go over the episode with more
            belief = self._replayed(belief, particles) or belief
        return updated

    def observations(self, belief: Belief, action: int) -> dict[int, float]:
        """Those that may follow, each with its chance."""
        chances: dict[int, float] = defaultdict(float)
        for state, chance in predict(self.world, belief.states, belief.chances, action).items():
            chances[self.world.observation(state)] += chance
        return chances

    def is_informative(self, belief: Belief, action: int) -> bool:
        """Whether what is observed next depends on which of the states is the true one."""
        each = (self.observations(_certain(state), action) for state in belief.states)
        first = next(each)
        return any(
            other.keys() != first.keys()
            or not all(math.isclose(other[seen], first[seen]) for seen in first)
            for other in each
        )

    def hidden_facts(self, belief: Belief) -> dict[str, float]:
        """The chance of each hidden fact that may hold, likeliest first."""
        mdp, is_visible = self.world.mdp, self.world.observation_model.is_visible
        chances: dict[int, float] = defaultdict(float)
        for state, chance in zip(mdp.budget.paced(belief.states), belief.chances, strict=True):
            for fact in mdp.fact_numbers(state):
                if not is_visible[fact]:
                    chances[fact] += chance
        language = mdp.task.lifted.language
        named = {fact_text(mdp.task.facts[n], language): round(c, 12) for n, c in chances.items()}
        return dict(sorted(named.items(), key=lambda item: (-item[1], item[0])))

    def _updated(self, old: Belief, action: int, observation: int, particles: int) -> Belief | None:
        chances = posterior(self.world, old.states, old.chances, action, observation)
        if not chances:
            return None
        self.world.mdp.budget.spend(5000 + 200 * len(chances))
        is_small = len(chances) <= particles
        kept = chances if is_small else normalise(self._resampled(chances, particles))
        return Belief(*_arrays(kept), old.is_exact and is_small, (old, action, observation))

    def _resampled(self, chances: dict[int, float], particles: int) -> dict[int, float]:
        self.has_sampled = True
        states, totals = list(chances), list(accumulate(chances.values()))
        width = totals[-1] / particles
        # One offset for all strata would pick the same outcome of a fair step in every one.
        points = ((stratum + self._random.fraction()) * width for stratum in range(particles))
        return dict(Counter(states[bisect(totals, at, hi=len(states) - 1)] for at in points))

    def _replayed(self, belief: Belief, particles: int) -> Belief | None:
        """The same belief, worked out again from the last exact one."""
        events = []
        while not belief.is_exact and belief.history:
            belief, action, observation = belief.history
            events.append((action, observation))
        for action, observation in reversed(events):
            if (updated := self._updated(belief, action, observation, particles)) is None:
                return None
            belief = updated
        return belief


def _certain(state: int) -> Belief:
    return Belief(array("i", [state]), array("d", [1.0]))


def _arrays(chances: dict[int, float]) -> tuple[array[int], array[float]]:
    states = sorted(chances)
    return array("i", states), array("d", [chances[state] for state in states])
