"""Writes a file atomically: whole or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from planner.errors import OutputError
from planner.source import printable


def save(target: Path, content: bytes) -> None:
    with reporting(target):
        if target.exists() and not target.is_file():  # such as /dev/stdout
            target.write_bytes(content)
            return
        real = target.resolve()
        if not real.parent.exists():
            real.parent.mkdir(parents=True, exist_ok=True)
        draft = real.with_name(f".plan-{os.urandom(6).hex()}")
        try:
            draft.write_bytes(content)
            if real.exists():
                draft.chmod(real.stat().st_mode)
            draft.replace(real)
        finally:
            with suppress(FileNotFoundError, NotADirectoryError):
                draft.unlink()


def save_drawn(target: Path, draw: Callable[[], str], kept: str) -> None:
    """Draws and saves a report. If drawing fails, `kept` tells the user where the results are."""
    try:
        page = draw()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".rstrip(":. ")
        raise OutputError(printable(f"{target} cannot be drawn: {cause}. {kept}")) from error
    save(target, page.encode(errors="replace"))


@contextmanager
def reporting(target: Path) -> Iterator[None]:
    """Turns an `OSError` in the block into an `OutputError` that names the file."""
    try:
        yield
    except OSError as error:
        raise OutputError(printable(f"{target} cannot be written: {error.strerror}")) from None
