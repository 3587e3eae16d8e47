"""Writes output files: whole or not at all, and never over an input."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import click


def check_target(target: Path, inputs: Iterable[str]) -> None:
    with _reporting(target):
        if target.exists() and any(os.path.exists(f) and target.samefile(f) for f in inputs):
            raise click.ClickException(f"{target} is a file of the task. Choose another name.")


def save(target: Path, content: bytes) -> None:
    with _reporting(target):
        if target.exists() and not target.is_file():  # such as /dev/stdout
            target.write_bytes(content)
            return
        real = target.resolve()
        real.parent.mkdir(parents=True, exist_ok=True)
        draft = real.with_name(f".plan-{os.urandom(6).hex()}")
        try:
            draft.write_bytes(content)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)


def save_new(files: Mapping[Path, bytes], mend: str) -> None:
    """Writes nothing if one of the files exists with other content."""
    for target, content in files.items():
        with _reporting(target):
            if target.exists() and target.read_bytes() != content:
                raise click.ClickException(
                    f"{target} exists and differs, so nothing was written. {mend}"
                )
    for target, content in files.items():
        save(target, content)


@contextmanager
def _reporting(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"{target} cannot be written: {error.strerror}") from None
