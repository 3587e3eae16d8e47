"""Checks of what callers pass from Python. Each raises `SettingError`."""

import reprlib
from numbers import Integral, Real

from planner.errors import SettingError


def whole_number(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 0 <= int(value) < 2**62:
        shown = reprlib.repr(value)
        raise SettingError(f"{name} must be a whole number from 0 to 2^62, not {shown}")
    return int(value)


def real_number(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise SettingError(f"{name} must be one number, not {reprlib.repr(value)}")
    try:
        return float(value)
    except OverflowError:
        raise SettingError(f"{name} is out of range: {reprlib.repr(value)}") from None


def check_flag(name: str, value: object) -> None:
    if not isinstance(value, Integral) or int(value) not in (0, 1):
        raise SettingError(f"{name} must be True or False, not {reprlib.repr(value)}")


def checked_share(name: str, value: object) -> float:
    share = real_number(name, value)
    if not 0 <= share <= 1:
        raise SettingError(f"{name} must be from 0 to 1, not {share:g}")
    return share


def checked_count(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= 10**9:
        raise SettingError(f"{name} must be from 1 to 1,000,000,000, not {reprlib.repr(value)}")
    return int(value)
