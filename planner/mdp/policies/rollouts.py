"""What a set of rollouts says of a policy, and what it leaves open."""

import math
from dataclasses import dataclass

from planner.wording import approximately, counted

Z_95 = 1.96  # standard errors to each side of a 95% interval


def to_margin(estimate: float, margin: float) -> float:
    """Rounded at the first digit that the margin of error puts in doubt. One digit always stays."""
    if not margin or not estimate:
        return estimate
    return round(estimate, -math.floor(math.log10(min(margin, abs(estimate)))))


@dataclass(frozen=True)
class Rollouts:
    count: int
    arrived: int
    undecided: int  # cut off at the cap, so they might still have arrived
    cap: int  # steps

    @property
    def chance(self) -> float:
        """The share that arrived, to the digits that its error supports."""
        return to_margin(self.arrived / self.count, self._margin)

    @property
    def is_conclusive(self) -> bool:
        """Whether the undecided rollouts could move the chance by no more than its error."""
        return self.undecided / self.count <= self._margin / 2

    @property
    def bounds(self) -> tuple[float, float]:
        """Of the chance, at 95%, whichever way the undecided rollouts would have ended."""
        failed = self.count - self.arrived - self.undecided
        return self._least_share(self.arrived), round(1 - self._least_share(failed), 3)

    def chance_text(self) -> str:
        """Never 0 or 1, which no sample can show."""
        least, most = self.bounds
        if self.is_conclusive and 0 < self.arrived < self.count:
            return f"about {approximately(self.chance)}"
        if least == 0:
            return "unknown" if most == 1 else f"at most {most:g}"
        return f"at least {least:g}" if most == 1 else f"between {least:g} and {most:g}"

    def __str__(self) -> str:
        cut = f", and {self.undecided:,} were cut off at {counted(self.cap, 'step')}"
        return f"{self.arrived:,} of {counted(self.count, 'rollout')} arrived" + (
            cut if self.undecided else ""
        )

    def as_json(self) -> dict[str, object]:
        return {**vars(self), "bounds": self.bounds}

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
