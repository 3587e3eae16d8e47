"""Seeded random numbers that are the same compiled and uncompiled."""

from planner.runtime.machine import ALL_BITS, GOLDEN

FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB


def scrambled(bits: int) -> int:
    """A one-to-one hash of 64 bits."""
    mixed = ((bits ^ (bits >> 30)) * FIRST_MULTIPLIER) & ALL_BITS
    mixed = ((mixed ^ (mixed >> 27)) * SECOND_MULTIPLIER) & ALL_BITS
    return mixed ^ (mixed >> 31)


class RandomNumbers:
    """SplitMix64 (Steele, Lea and Flood 2014)."""

    def __init__(self, seed: int) -> None:
        self.counter = seed

    def bits(self) -> int:
        self.counter = (self.counter + GOLDEN) & ALL_BITS
        return scrambled(self.counter)

    def happens(self, chance: float) -> bool:
        return self.bits() >> 32 < chance * 4294967296.0

    def fraction(self) -> float:
        """Uniform in [0, 1)."""
        return (self.bits() >> 11) / 9007199254740992.0

    def below(self, count: int) -> int:
        return ((self.bits() >> 32) * count) >> 32
