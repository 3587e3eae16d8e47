"""A task as a Gymnasium environment. Importing this registers `Planning-v0`."""

import operator
import os
import reprlib
import sys
from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from planner.errors import SettingError
from planner.language.loading import load
from planner.language.model import Task
from rl.environment.batch import SimulatorBatch
from rl.environment.encoding import Encoding
from rl.models.model import ModelOrFile

DEFAULT_MAX_STEPS = 1000

type Observation = NDArray[Any]  # int8 for facts, and float32 for features
type Mask = NDArray[np.bool_]
type Info = dict[str, Any]
type TaskOrFiles = Task | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


class _BatchEnv:
    """What the single and the vector environment have in common."""

    # `_connect` makes these anew in a copy.
    _CONNECTED: tuple[str, ...] = ("_batch", "_observations", "_masks")

    def _set_options(self, max_steps: int | None, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi"):
            raise SettingError(f"the only render mode is 'ansi', not {render_mode!r}")
        if max_steps is not None:
            _check_count("max_steps", max_steps)
        self.max_steps, self.render_mode = max_steps, render_mode

    def _start(self, encoding: Encoding, count: int) -> None:
        self._encoding = encoding
        self._hides_facts = encoding.observation_model is not None
        self._has_features = encoding.vectors is not None
        self._seeded_from: np.random.Generator | None = None
        self._connect(count)
        for row in range(count):
            self._batch.reset(row)

    def _connect(self, count: int) -> None:
        """Makes the arrays of observations and masks, and simulators that write into them."""
        encoding = self._encoding
        self._observations = np.zeros((count, encoding.column_count), dtype=np.int8)
        self._masks = np.zeros((count, encoding.action_count), dtype=np.int8)
        rows = self._observations.reshape(-1).data, self._masks.reshape(-1).data
        self._batch = SimulatorBatch(encoding, count, *rows)

    def __getstate__(self) -> tuple[dict[str, Any], list[Any]]:
        """A copy goes on by itself from the same state, and draws the same outcomes."""
        own = {name: value for name, value in vars(self).items() if name not in self._CONNECTED}
        return own, self._batch.snapshot()

    def __setstate__(self, state: tuple[dict[str, Any], list[Any]]) -> None:
        own, snapshot = state
        vars(self).update(own)
        self._connect(len(snapshot))
        self._batch.restore(snapshot)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """Shares what never changes, so that the task is not grounded again."""
        memo[id(self)] = twin = object.__new__(type(self))
        own, snapshot = self.__getstate__()
        shared = {name: own.pop(name) for name in ("_encoding", "spec") if name in own}
        twin.__setstate__((deepcopy(own, memo) | shared, snapshot))
        return twin

    @property
    def facts(self) -> list[str]:
        """The fact in each place of an observation."""
        return self._encoding.facts

    @property
    def actions(self) -> list[str]:
        """Each action's step, such as `(go a c)`. With hidden facts, its header."""
        return self._encoding.actions

    @property
    def dead_end_penalty(self) -> float:
        """What is taken off the reward for reaching a dead end."""
        return self._encoding.dead_end_penalty()

    def _features(self) -> Observation:
        """Each environment's features."""
        vectors, space = self._encoding.vectors, self._batch.mdp.space
        assert vectors
        return np.stack([vectors.of(space, each.state) for each in self._batch.simulators])

    def _check_mask(self) -> None:
        if self._hides_facts:
            raise SettingError("there is no action mask, since it would give hidden facts away")

    def _text(self, row: int) -> str:
        facts = [self.facts[fact] for fact in np.flatnonzero(self._observations[row])]
        actions = np.flatnonzero(self._masks[row]).tolist()
        if self._hides_facts and actions:
            lines = [f"  {action}: {name}" for action, name in enumerate(self.actions)]
        else:
            lines = [f"  {action}: {self._encoding.step_of(action)}" for action in actions]
        ending = "The goal holds." if self._batch.simulators[row].has_succeeded() else "A dead end."
        return "\n".join([" ".join(facts), *(lines or [ending])]) + "\n"


class PlanningEnv(_BatchEnv, gymnasium.Env[Observation, np.int64]):
    """The observation has a 0 or 1 for each of `facts`. An action is a place in `actions`."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012
    _CONNECTED = (*_BatchEnv._CONNECTED, "_observation", "_mask", "_boolean_mask")

    def __init__(
        self,
        task: TaskOrFiles,
        *,
        reward: str = "cost",
        dead_end_penalty: float | None = None,
        max_steps: int | None = DEFAULT_MAX_STEPS,
        render_mode: str | None = None,
        hide: str | Sequence[str] = (),
        features: ModelOrFile | None = None,
    ) -> None:
        self._set_options(max_steps, render_mode)
        self._start(Encoding(_loaded(task), reward, dead_end_penalty, hide, features), 1)
        self.observation_space, self.action_space = self._encoding.spaces()

    def _connect(self, count: int) -> None:
        super()._connect(count)
        self._observation, self._mask = self._observations[0], self._masks[0]
        self._boolean_mask: Mask = self._mask.view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        if options:
            raise SettingError(f"`reset` takes no options, but was given {list(options)}")
        super().reset(seed=seed)
        if self.np_random is not self._seeded_from:
            self._seeded_from = self.np_random
            self._batch.seed(0, self.np_random.bit_generator.random_raw())
        self._batch.reset(0)
        seen = self._features()[0] if self._has_features else self._observation.copy()
        return seen, {} if self._hides_facts else {"action_mask": self._mask.copy()}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, Info]:
        batch = self._batch
        reward = batch.step(0, operator.index(action))
        info: Info = {"is_success": batch.has_succeeded}
        if not self._hides_facts:
            info["action_mask"] = self._mask.copy()
        truncated = self.max_steps is not None and batch.length >= self.max_steps
        seen = self._features()[0] if self._has_features else self._observation.copy()
        return seen, reward, batch.terminated, truncated, info

    def action_masks(self) -> Mask:
        """Which actions apply."""
        self._check_mask()
        return self._boolean_mask.copy()

    def render(self) -> str | None:
        """The true facts, and the actions that apply."""
        return self._text(0) if self.render_mode else None


class PlanningVectorEnv(_BatchEnv, VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Steps all its episodes in one compiled loop. One that has ended restarts at the next step."""

    metadata = {**PlanningEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    _CONNECTED = (*_BatchEnv._CONNECTED, "_results")

    def __init__(
        self,
        task: TaskOrFiles,
        num_envs: int = 1,
        *,
        reward: str = "cost",
        dead_end_penalty: float | None = None,
        max_steps: int | None = DEFAULT_MAX_STEPS,
        render_mode: str | None = None,
        hide: str | Sequence[str] = (),
        features: ModelOrFile | None = None,
    ) -> None:
        _check_count("num_envs", num_envs)
        self._set_options(max_steps, render_mode)
        self.num_envs = num_envs
        self._rewards = np.zeros(num_envs)
        self._flags = np.zeros((4, num_envs), dtype=np.bool_)  # see `SimulatorBatch.step_all`
        self._all = np.ones(num_envs, dtype=np.bool_)
        self._start(Encoding(_loaded(task), reward, dead_end_penalty, hide, features), num_envs)
        self.single_observation_space, self.single_action_space = self._encoding.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _connect(self, count: int) -> None:
        super()._connect(count)
        # Unpickled arrays may be read-only.
        self._rewards, self._flags = self._rewards.copy(), self._flags.copy()
        self._results: tuple[Any, Any] = self._rewards.data, self._flags.view(np.int8).ravel().data

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Each episode draws the outcomes of a `PlanningEnv` with its seed."""
        chosen = self._reset_mask(options or {})
        generators = {
            row: seeding.np_random(operator.index(each))[0]
            for row, each in enumerate(self._seeds(seed))
            if each is not None and chosen[row]
        }
        if self.np_random is not self._seeded_from:
            for row, bits in enumerate(self.np_random.bit_generator.random_raw(self.num_envs)):
                self._batch.seed(row, int(bits))
        for row, generator in generators.items():
            self._batch.seed(row, generator.bit_generator.random_raw())
        super().reset(seed=int(seed) if isinstance(seed, int | np.integer) else None)
        self._seeded_from = self.np_random
        self._flags[:, chosen] = False
        for row in np.flatnonzero(chosen).tolist():
            self._batch.reset(row)
        return self._seen(), self._info(chosen)

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        chosen = np.ascontiguousarray(actions, dtype=np.longlong)
        if chosen.shape != (self.num_envs,):
            raise SettingError(f"there must be {self.num_envs} actions, not {chosen.shape}")
        self._batch.step_all(chosen.data, self.max_steps or sys.maxsize, *self._results)
        flags, info = self._flags.copy(), self._info(self._all)
        info["is_success"], info["_is_success"] = flags[2], flags[3]
        return self._seen(), self._rewards.copy(), flags[0], flags[1], info

    def action_masks(self) -> Mask:
        self._check_mask()
        return self._masks.view(np.bool_).copy()

    def render(self) -> tuple[str, ...] | None:
        return tuple(map(self._text, range(self.num_envs))) if self.render_mode else None

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return ()
        if isinstance(seed, int | np.integer):
            return range(int(seed), int(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise SettingError(f"there must be one seed or {self.num_envs}, not {len(seed)}")
        return seed

    def _reset_mask(self, options: Info) -> Mask:
        if unknown := [name for name in options if name != "reset_mask"]:
            raise SettingError(f"the only option of `reset` is 'reset_mask', not {unknown}")
        mask: Mask = options.get("reset_mask", self._all)
        is_boolean = isinstance(mask, np.ndarray) and mask.dtype == np.bool_
        if not (is_boolean and mask.shape == (self.num_envs,) and mask.any()):
            raise SettingError(
                f"'reset_mask' must be a NumPy array of {self.num_envs} booleans, "
                f"at least one of them true, not {mask!r}"
            )
        return mask

    def _seen(self) -> Observation:
        return self._features() if self._has_features else self._observations.copy()

    def _info(self, changed: Mask) -> Info:
        if self._hides_facts:
            return {}
        return {"action_mask": self._masks.copy(), "_action_mask": changed.copy()}


def _loaded(task: TaskOrFiles) -> Task:
    match task:
        case Task():
            return task
        case str() | os.PathLike():
            return load(task)
        case [_, *_] if all(isinstance(file, str | os.PathLike) for file in task):
            return load(*task)
    raise SettingError(
        "an environment takes one task: a `Task`, a file, or a list of its files, "
        f"not {reprlib.repr(task)}"
    )


def _check_count(name: str, count: int) -> None:
    if not isinstance(count, int | np.integer) or count < 1:
        raise SettingError(f"{name} must be a whole number of at least 1, not {count!r}")


def _make(task: TaskOrFiles, **settings: Any) -> PlanningEnv:
    """`gymnasium.make` puts its own time limit around this, so `max_steps` cannot lift that."""
    steps = settings.get("max_steps", DEFAULT_MAX_STEPS)
    if steps is not None:
        _check_count("max_steps", steps)
    if steps is None or steps > DEFAULT_MAX_STEPS:
        raise SettingError(
            f"`gymnasium.make` ends episodes after {DEFAULT_MAX_STEPS:,} steps by default. "
            f"Give it max_episode_steps={steps or -1} in place of max_steps."
        )
    return PlanningEnv(task, max_steps=settings.pop("max_steps", None), **settings)


def _make_vector(
    task: TaskOrFiles, *, max_episode_steps: int | None = None, **settings: Any
) -> PlanningVectorEnv:
    """`gymnasium.make_vec` always passes `max_episode_steps`, where -1 means no limit."""
    if max_episode_steps == -1:
        settings.setdefault("max_steps", None)
    elif max_episode_steps is not None and max_episode_steps != DEFAULT_MAX_STEPS:
        _check_count("max_episode_steps", max_episode_steps)
        own = settings.get("max_steps")
        settings["max_steps"] = max_episode_steps if own is None else min(own, max_episode_steps)
    return PlanningVectorEnv(task, **settings)


vars(_make)["metadata"] = PlanningEnv.metadata  # where `gymnasium.make` looks for render modes
gymnasium.register(
    "Planning-v0",
    entry_point="rl.environment:_make",
    vector_entry_point="rl.environment:_make_vector",
    max_episode_steps=DEFAULT_MAX_STEPS,
)
