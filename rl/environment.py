"""A task as a Gymnasium environment. Importing this registers `Planning-v0`."""

import operator
import os
from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from planner.errors import SettingError
from planner.language.loading import load
from planner.language.model import Task, fact_text
from planner.runtime.budget import Budget
from rl.bridge.rewards import Rewards, modest_penalty
from rl.hidden.hiding import screened
from rl.models.features import Vectors
from rl.models.model import ModelOrFile
from rl.settings import Settings, predicate_names
from rl.walkers import SUCCESS, Walkers

DEFAULT_MAX_STEPS = 1000
MOST_COUNT = 2**31  # of one colour; the same in every task, so that their spaces are equal
# These never change, or else `_connect` makes them anew.
_NOT_COPIED = {
    *("_task", "_packed", "_screen", "_vectors", "_payments", "_operators", "facts", "spec"),
    *("_walkers", "_results"),
}

Observation = NDArray[Any]  # int8 for facts, and float32 for features
Mask = NDArray[np.bool_]
Info = dict[str, Any]
TaskOrFiles = Task | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


class _World:
    """What the single and the vector environment have in common."""

    def _build(
        self,
        task: TaskOrFiles,
        count: int,
        reward: str,
        dead_end_penalty: float | None,
        max_steps: int,
        render_mode: str | None,
        hide: str | Sequence[str],
        features: ModelOrFile | None,
    ) -> tuple[spaces.Space[Any], spaces.Discrete[np.int64]]:
        Settings(reward=reward, dead_end_penalty=dead_end_penalty)  # checks them
        if render_mode not in (None, "ansi"):
            raise SettingError(f"the only render mode is 'ansi', not {render_mode!r}")
        if max_steps < 1 or count < 1:
            raise SettingError("max_steps and num_envs must be at least 1")
        if not isinstance(task, Task):
            task = load(task) if isinstance(task, str | os.PathLike) else load(*task)
        budget = Budget()
        self._vectors = None
        if features is None:
            packed, screen = screened(task, predicate_names(hide), budget)
        elif predicate_names(hide):
            raise SettingError("features are of the whole state, so nothing can be hidden")
        else:
            self._vectors = Vectors(task, features, budget)
            packed, screen = self._vectors.graph.packed, None
        self._task = packed.task
        self._screen = screen
        self._operators = self._task.first_operators()
        action_count = screen.action_count if screen else len(self._operators)
        self.max_steps = max_steps
        self.facts = [
            fact_text(fact, task.language)
            for fact in self._task.facts[: self._task.basic_count]
            if not (screen and fact[0] in screen.hidden)
        ]
        # Gymnasium's spaces cannot be empty.
        self._observations = np.zeros((count, max(len(self.facts), 1)), dtype=np.int8)
        self._masks = np.zeros((count, max(action_count, 1)), dtype=np.bool_)
        rewards = Rewards(self._task, reward, dead_end_penalty or modest_penalty(packed, budget))
        self._packed, self._payments = packed, rewards
        self._connect()
        for walker in range(count):
            self._walkers.restart(walker)
        seen: spaces.Space[Any] = spaces.MultiBinary(self._observations.shape[1])
        if self._vectors:
            seen = spaces.Box(0, MOST_COUNT, self._vectors.model.colours.shape, np.float32)
        return seen, spaces.Discrete(self._masks.shape[1])

    def _connect(self) -> None:
        """Makes walkers that write into this environment's arrays."""
        rows = self._observations.reshape(-1).data, self._masks.view(np.int8).reshape(-1).data
        self._walkers = Walkers(self._packed, self._payments, len(self._masks), *rows, self._screen)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """A copy goes on by itself from the same state, and with the same luck."""
        memo[id(self)] = twin = object.__new__(type(self))
        for name, value in vars(self).items():
            vars(twin)[name] = value if name in _NOT_COPIED else deepcopy(value, memo)
        twin._connect()
        twin._walkers.follow(self._walkers)
        return twin

    @property
    def actions(self) -> list[str]:
        """Each action's step, such as `(go a c)`. With hidden facts, its header."""
        if self._screen:
            return list(map(str, self._screen.actions))
        return [self._task.steps[first].code for first in self._operators]

    def _counts(self) -> Observation:
        """Each walker's features."""
        assert self._vectors
        space = self._walkers.space
        return np.stack([self._vectors.of(space, state) for state in self._walkers.states])

    def _check_mask(self) -> None:
        if self._screen:
            raise SettingError("there is no action mask, since it would give hidden facts away")

    def _text(self, walker: int) -> str:
        facts = sorted(self.facts[fact] for fact in np.flatnonzero(self._observations[walker]))
        actions = np.flatnonzero(self._masks[walker])
        if self._screen and len(actions):
            lines = [f"  {action}: {name}" for action, name in enumerate(self.actions)]
        else:
            lines = [f"  {each}: {self._task.steps[self._operators[each]]}" for each in actions]
        ending = "The goal holds." if self._walkers.endings[walker] == SUCCESS else "A dead end."
        return "\n".join([" ".join(facts), *(lines or [ending])]) + "\n"


class PlanningEnv(_World, gymnasium.Env[Observation, np.int64]):
    """The observation has a 0 or 1 for each of `facts`. An action is a place in `actions`."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        task: TaskOrFiles,
        *,
        reward: str = "cost",
        dead_end_penalty: float | None = None,
        max_steps: int = DEFAULT_MAX_STEPS,
        render_mode: str | None = None,
        hide: str | Sequence[str] = (),
        features: ModelOrFile | None = None,
    ) -> None:
        self.render_mode = render_mode
        self.observation_space, self.action_space = self._build(
            task, 1, reward, dead_end_penalty, max_steps, render_mode, hide, features
        )

    def _connect(self) -> None:
        super()._connect()
        self._observation, self._mask = self._observations[0], self._masks[0]

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._walkers.seed(0, self.np_random.bit_generator.random_raw())
        self._walkers.restart(0)
        seen = self._counts()[0] if self._vectors else self._observation.copy()
        return seen, {} if self._screen else {"action_mask": self._mask.copy()}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        walkers = self._walkers
        reward = walkers.step(0, operator.index(action))
        ending = walkers.ending
        info: Info = {"is_success": ending == SUCCESS}
        if not self._screen:
            info["action_mask"] = self._mask.copy()
        is_cut_off = not ending and walkers.length >= self.max_steps
        seen = self._counts()[0] if self._vectors else self._observation.copy()
        return seen, reward, ending != 0, is_cut_off, info

    def action_masks(self) -> Mask:
        """Which actions apply."""
        self._check_mask()
        mask: Mask = self._mask.copy()
        return mask

    def render(self) -> str | None:
        """The true facts, and the actions that apply."""
        return self._text(0) if self.render_mode else None


class PlanningVectorEnv(_World, VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Steps all its episodes in one compiled loop. One that has ended restarts at the next step."""

    metadata = {**PlanningEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        task: TaskOrFiles,
        num_envs: int = 1,
        *,
        reward: str = "cost",
        dead_end_penalty: float | None = None,
        max_steps: int = DEFAULT_MAX_STEPS,
        render_mode: str | None = None,
        hide: str | Sequence[str] = (),
        features: ModelOrFile | None = None,
    ) -> None:
        self.num_envs, self.render_mode = num_envs, render_mode
        self._rewards = np.zeros(max(num_envs, 0))
        self._flags = np.zeros((2, len(self._rewards)), dtype=np.int8)  # terminated, and truncated
        self.single_observation_space, self.single_action_space = self._build(
            task, num_envs, reward, dead_end_penalty, max_steps, render_mode, hide, features
        )
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _connect(self) -> None:
        super()._connect()
        self._results: tuple[Any, Any, Any] = (
            self._rewards.data,
            self._flags[0].data,
            self._flags[1].data,
        )

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """With a seed for each episode, each has the luck of a `PlanningEnv` with that seed."""
        seeds = [seed] if seed is None or isinstance(seed, int | np.integer) else list(seed)
        if not isinstance(seed, int | np.integer | None) and len(seeds) != self.num_envs:
            raise SettingError(f"there must be one seed or {self.num_envs}, not {len(seeds)}")
        given = {walker: operator.index(s) for walker, s in enumerate(seeds) if s is not None}
        super().reset(seed=next(iter(given.values()), None))
        self._flags[:] = 0
        for walker, bits in enumerate(self.np_random.bit_generator.random_raw(self.num_envs)):
            if walker in given:
                bits = seeding.np_random(given[walker])[0].bit_generator.random_raw()
            self._walkers.seed(walker, int(bits))
            self._walkers.restart(walker)
        return self._seen(), self._info()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        chosen = np.ascontiguousarray(actions, dtype=np.longlong)
        if chosen.shape != (self.num_envs,):
            raise SettingError(f"there must be {self.num_envs} actions, not {chosen.shape}")
        self._walkers.step_all(chosen.data, self.max_steps, *self._results)
        terminated, truncated = self._flags.astype(np.bool_)
        return self._seen(), self._rewards.copy(), terminated, truncated, self._info()

    def action_masks(self) -> Mask:
        self._check_mask()
        return self._masks.copy()

    def render(self) -> tuple[str, ...] | None:
        return tuple(map(self._text, range(self.num_envs))) if self.render_mode else None

    def _seen(self) -> Observation:
        return self._counts() if self._vectors else self._observations.copy()

    def _info(self) -> Info:
        if self._screen:
            return {}
        return {"action_mask": self._masks.copy(), "_action_mask": np.ones(self.num_envs, np.bool_)}


gymnasium.register(
    "Planning-v0",
    entry_point="rl.environment:PlanningEnv",
    vector_entry_point="rl.environment:PlanningVectorEnv",
)
