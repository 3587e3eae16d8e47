"""A Monte Carlo estimate of a policy's chance of success, with its confidence interval."""

import math
from dataclasses import dataclass

from planner.results import Record
from planner.wording import approximately, counted

Z_95 = 1.96  # standard errors to each side of a 95% interval


def to_margin(estimate: float, margin: float) -> float:
    """Rounds at the first digit that the margin of error affects, keeping at least one digit."""
    if not margin or not estimate:
        return estimate
    return round(estimate, -math.floor(math.log10(min(margin, abs(estimate)))))


@dataclass(frozen=True)
class Rollouts(Record):
    json_properties = ("bounds",)

    count: int
    arrived: int
    undecided: int  # cut off at the cap, so they might still have arrived
    cap: int  # steps

    @property
    def chance(self) -> float:
        """The share that reached the goal, rounded to its margin of error."""
        return to_margin(self.arrived / self.count, self._margin)

    @property
    def is_conclusive(self) -> bool:
        """Whether so few rollouts were cut off that they matter less than the sampling error."""
        return self.undecided / self.count <= self._margin / 2

    @property
    def bounds(self) -> tuple[float, float]:
        """A 95% interval of the chance, however the undecided rollouts would have ended."""
        failed = self.count - self.arrived - self.undecided
        return self._least_share(self.arrived), round(1 - self._least_share(failed), 3)

    @property
    def _margin(self) -> float:
        share = self.arrived / self.count
        return Z_95 * math.sqrt(share * (1 - share) / self.count)

    def _least_share(self, hits: int) -> float:
        """The lower end of Wilson's score interval, rounded down."""
        spread = Z_95 * math.sqrt(hits * (1 - hits / self.count) + Z_95**2 / 4)
        least = (hits + Z_95**2 / 2 - spread) / (self.count + Z_95**2)
        scale = 1000 if self.count >= 1000 else 100
        return max(0, math.floor(least * scale)) / scale


def chance_text(rollouts: Rollouts) -> str:
    """It never says 0 or 1, since no sample can prove those."""
    least, most = rollouts.bounds
    if rollouts.is_conclusive and 0 < rollouts.arrived < rollouts.count:
        return f"about {approximately(rollouts.chance)}"
    if least == 0:
        return "unknown" if most == 1 else f"at most {most:g}"
    return f"at least {least:g}" if most == 1 else f"between {least:g} and {most:g}"


def arrivals_text(rollouts: Rollouts) -> str:
    arrived = f"{rollouts.arrived:,} of {counted(rollouts.count, 'rollout')} arrived"
    cut = f", and {rollouts.undecided:,} were cut off at {counted(rollouts.cap, 'step')}"
    return arrived + (cut if rollouts.undecided else "")
