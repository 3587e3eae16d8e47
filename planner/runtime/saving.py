"""Writes a file whole or not at all."""

import os
from collections.abc import Iterator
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


@contextmanager
def reporting(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(printable(f"{target} cannot be written: {error.strerror}")) from None
