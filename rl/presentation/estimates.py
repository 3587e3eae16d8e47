"""Estimates as short text, for tables and plots."""

import math
from collections.abc import Callable

from planner.wording import approximately
from rl.experiments.estimates import Estimate


def short(value: float) -> str:
    """Three digits, with k or M."""
    for size, letter in ((10**6, "M"), (10**3, "k")):
        if size <= abs(value) < 10**12:
            return approximately(value / size, 3) + letter
    return approximately(value, 3)


def interval(estimate: Estimate | None, text: Callable[[float], str], infinite: str = "-") -> str:
    if estimate is None:
        return "-"
    value, low, high = (
        text(number) if math.isfinite(number) else infinite
        for number in (estimate.value, estimate.low, estimate.high)
    )
    return value if low == high else f"{value} [{low}, {high}]"
