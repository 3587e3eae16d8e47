"""Costs and probabilities, read exactly."""

import re
from fractions import Fraction

from planner.errors import InputError
from planner.source import Position

NUMBER = re.compile(r"[-+]?((\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][-+]?\d{1,2})?|\d{1,30}/\d{1,30})")


def exact_number(text: str, position: Position, meaning: str) -> Fraction:
    """The value of a number that must not be negative."""
    if not NUMBER.fullmatch(text):
        raise InputError(
            f"`{text}` is not a number that {meaning} can have",
            position,
            "Write it like 3, 2.5 or 4/5: plain digits, a point for decimals, and no comma.",
        )
    try:
        value = Fraction(text)
    except ZeroDivisionError:
        raise InputError(f"`{text}` divides by zero", position) from None
    if value < 0:
        raise InputError(f"{meaning} cannot be negative, but this is {text}", position)
    return value
