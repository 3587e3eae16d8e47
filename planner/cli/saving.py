"""Saves a command's files without overwriting a task, or losing a result if saving fails."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import click

from planner.errors import OutputError
from planner.runtime.saving import reporting, save, save_drawn


def check_target(target: Path, inputs: Iterable[str]) -> None:
    """Refuses to overwrite a task, as `--out task.strips` would when a name is forgotten."""
    check_no_input(target, inputs)
    with reporting(target):
        kind = target.suffix.lower() if target.is_file() else None
        if kind == ".strips" or (kind == ".pddl" and b"define" in target.read_bytes().lower()):
            raise OutputError(f"{target} holds a task, which would be lost. Choose another name.")


def check_no_input(target: Path, inputs: Iterable[str]) -> None:
    with reporting(target):
        if target.exists() and any(os.path.exists(f) and target.samefile(f) for f in inputs):
            raise OutputError(f"{target} is an input of this command. Choose another name.")


def try_to_save(target: Path, text: str) -> bool:
    """A failure is only shown, so that the result can still be printed."""
    return _succeeds(lambda: save(target, text.encode(errors="replace")))


def try_to_draw(target: Path, draw: Callable[[], str]) -> bool:
    """For a page about results that have been printed. A failure is only shown."""
    return _succeeds(lambda: save_drawn(target, draw, "The printed results are complete."))


def _succeeds(write: Callable[[], None]) -> bool:
    try:
        write()
    except OutputError as error:
        click.echo(error, err=True)
        return False
    return True


def save_new(files: Mapping[Path, bytes], fix: str) -> None:
    """Writes nothing if one of the files exists with other content."""
    for target, content in files.items():
        with reporting(target):
            if target.exists() and target.read_bytes() != content:
                raise OutputError(f"{target} exists and differs, so nothing was written. {fix}")
    for target, content in files.items():
        save(target, content)
