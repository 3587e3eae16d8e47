"""The line on standard error that says what a long run is doing."""

import os
import sys
import time

import click

from planner import Budget

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_USUAL_COLUMNS = 80


def _erase_line() -> str:
    """Under `NO_COLOR`, and for a terminal that knows no escape codes, spaces do it."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return f"\r{' ' * _line_width()}\r"
    return "\r\x1b[K"


def _line_width() -> int:
    """A longer line would wrap, and could not be erased."""
    try:
        return (os.get_terminal_size(sys.stderr.fileno()).columns or _USUAL_COLUMNS) - 1
    except OSError:
        return _USUAL_COLUMNS - 1


class ProgressLine:
    def __init__(self) -> None:
        self._next_draw = time.perf_counter() + _QUIET_SECONDS
        self._is_drawn = False

    def __call__(self, budget: Budget) -> None:
        now = time.perf_counter()
        if now >= self._next_draw:
            self._next_draw, self._is_drawn = now + _REDRAW_SECONDS, True
            line = f"{now - budget.started:.1f} s  {budget.describe()}"
            click.echo(_erase_line() + line[: _line_width()], err=True, nl=False)

    def erase(self) -> None:
        if self._is_drawn:
            click.echo(_erase_line(), err=True, nl=False)


def announce(news: str) -> None:
    """A line on standard error that stays, above any progress line."""
    click.echo(_erase_line() * sys.stderr.isatty() + news, err=True)
