"""Everything that decides a learning run."""

from dataclasses import dataclass

from planner.errors import SettingError

REWARDS = {"cost": 1.0, "goal": 0.9}  # each with its default gamma
DEFAULT_STEPS = 20_000_000
DEFAULT_TABLE_MEGABYTES = 256
DEFAULT_SEEDS = 10
DEFAULT_STATE_LIMIT = 1_000_000


@dataclass(frozen=True)
class Settings:
    """The same settings on the same task give the same run."""

    agent: str = "q-learning"
    seed: int = 0
    steps: int | None = None  # by default DEFAULT_STEPS, or until DEFAULT_TABLE_MEGABYTES are used
    alpha: float = 1.0
    gamma: float | None = None  # by default the reward's
    epsilon: float = 0.1
    reward: str = "cost"
    early_stop: bool = True

    def __post_init__(self) -> None:
        if self.reward not in REWARDS:
            raise SettingError(f"the reward must be {' or '.join(REWARDS)}, not {self.reward!r}")
        if self.gamma is None:
            object.__setattr__(self, "gamma", REWARDS[self.reward])
        if not 0 < self.alpha <= 1:
            raise SettingError(f"alpha must be above 0 and at most 1, not {self.alpha:g}")
        for name, value in (("gamma", self.discount), ("epsilon", self.epsilon)):
            if not 0 <= value <= 1:
                raise SettingError(f"{name} must be from 0 to 1, not {value:g}")
        for name, count in (("the seed", self.seed), ("steps", self.steps or 0)):
            if not isinstance(count, int) or not 0 <= count < 2**62:
                raise SettingError(f"{name} must be a whole number from 0 to 2^62, not {count}")

    @property
    def discount(self) -> float:
        assert self.gamma is not None
        return self.gamma

    @property
    def can_prove(self) -> bool:
        """Whether Q stays an optimistic estimate of the true cost, which a proof needs."""
        return self.reward == "cost" and self.gamma == 1
