"""Everything that decides a learning run."""

import math
import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Self
from unicodedata import normalize

from planner.errors import SettingError
from planner.heuristics import HEURISTICS
from planner.mdp.objective import Objective, objective_named
from planner.runtime.arguments import (
    check_flag,
    checked_count,
    checked_share,
    real_number,
    whole_number,
)

DEFAULT_STEPS = 20_000_000
DEFAULT_TABLE_MEGABYTES = 256
DEFAULT_SEEDS = 10
DEFAULT_PARTICLES = 1000
MODEL_METHODS = ("model-policy", "model-search")


@dataclass(frozen=True)
class Settings:
    """The same settings on the same task give the same run. A run has its defaults filled in."""

    agent: str = "q-learning"
    seed: int = 0
    steps: int | None = None  # by default DEFAULT_STEPS, or until DEFAULT_TABLE_MEGABYTES are used
    alpha: float | None = None  # by default the agent's. In a run, None is visits ** -0.7.
    gamma: float | None = None  # by default the reward's
    epsilon: float = 0.1
    reward: str = "cost"
    dead_end_penalty: float | None = None  # by default scaled to the task
    heuristic: str = "ff"  # of q-shaped
    early_stop: bool = True
    hide: tuple[str, ...] = ()  # the predicates that agents do not observe
    particles: int = DEFAULT_PARTICLES  # of belief

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """From a caller's keyword arguments, where an unknown name is a `SettingError`."""
        names = [each.name for each in fields(cls)]
        for name in keywords:
            if name not in names:
                raise SettingError(f"there is no setting {name!r}: choose from {', '.join(names)}")
        return cls(**keywords)

    def __post_init__(self) -> None:
        if not isinstance(self.agent, str):
            raise SettingError(f"the agent must be a name, not {reprlib.repr(self.agent)}")
        if not isinstance(self.heuristic, str) or self.heuristic not in HEURISTICS:
            raise SettingError(
                f"the heuristic must be {' or '.join(HEURISTICS)}, not {self.heuristic!r}"
            )
        check_flag("early_stop", self.early_stop)
        # NumPy's numbers become Python's, which compiled code and JSON can take.
        plain: dict[str, object] = {
            "hide": predicate_names(self.hide),
            "seed": whole_number("the seed", self.seed),
            "particles": checked_count("particles", self.particles),
            "gamma": self.objective.discount,
            "epsilon": checked_share("epsilon", self.epsilon),
        }
        if self.steps is not None:
            plain["steps"] = whole_number("steps", self.steps)
        if self.alpha is not None:
            plain["alpha"] = alpha = real_number("alpha", self.alpha)
            if not 0 < alpha <= 1:
                raise SettingError(f"alpha must be above 0 and at most 1, not {alpha:g}")
        if self.dead_end_penalty is not None:
            penalty = real_number("the dead-end penalty", self.dead_end_penalty)
            if not 0 < penalty < math.inf:
                raise SettingError(f"the dead-end penalty must be above 0, not {penalty:g}")
            plain["dead_end_penalty"] = penalty
        for name, value in plain.items():
            object.__setattr__(self, name, value)

    @property
    def objective(self) -> Objective:
        return objective_named(self.reward, self.gamma)


def model_methods(has_chance: bool) -> tuple[str, ...]:
    """The ways in which a comparison uses a learnt model. With chance there is no search."""
    return MODEL_METHODS[:1] if has_chance else MODEL_METHODS


def predicate_names(hide: str | Iterable[str] | None) -> tuple[str, ...]:
    """From a name, several with commas between them, or a list of such."""
    if hide is None:
        return ()
    is_one = isinstance(hide, str | Mapping)  # or a mapping's values would be ignored
    listed: list[Any] = [hide] if is_one or not isinstance(hide, Iterable) else list(hide)
    if not all(isinstance(each, str) for each in listed):
        raise SettingError(f"name the predicates to hide, as in `hide=['at']`, not {hide!r}")
    names = (normalize("NFKC", name).strip() for each in listed for name in each.split(","))
    return tuple(sorted(set(names)))
