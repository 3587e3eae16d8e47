"""`plan examples`"""

from pathlib import Path

import click

import planner
from planner.cli.exit_codes import DONE
from planner.cli.saving import save_new

_SUFFIXES = (".strips", ".pddl")


def _library() -> Path:
    package = Path(planner.__file__).parent
    # A wheel has the folder inside the package; a checkout has it beside.
    return package / "domains" if (package / "domains").is_dir() else package.parent / "domains"


def _examples() -> dict[str, list[Path]]:
    """Each example's files. A folder of problems is one example, with its domain first."""
    found = {}
    for path in sorted(_library().iterdir(), key=lambda path: path.stem):
        files = sorted(path.iterdir()) if path.is_dir() else [path]
        if files := [file for file in files if file.suffix in _SUFFIXES]:
            found[path.stem] = files
    return found


def _completed(_: click.Context, __: click.Parameter, incomplete: str) -> list[str]:
    return [name for name in _examples() if name.startswith(incomplete)]


@click.command(short_help="List, show or copy the example tasks.")
@click.argument("names", nargs=-1, shell_complete=_completed)
@click.option(
    "--copy",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Copy the named examples there, or all of them.",
)
def examples(names: tuple[str, ...], folder: Path | None) -> int:
    """List the example tasks, or print those in NAMES.

    Example: plan examples --copy domains
    """
    known = _examples()
    chosen = []
    for name in names:
        stem = name.removesuffix(".strips").removesuffix(".pddl")
        if stem not in known:
            raise click.UsageError(f"There is no example {name!r}: choose from {', '.join(known)}.")
        chosen += known[stem]
    if folder:
        files = chosen or [file for own in known.values() for file in own]
        copies = {folder / file.relative_to(_library()): file.read_bytes() for file in files}
        save_new(copies, "Choose another folder.")
        click.echo("\n".join(map(str, copies)))
    elif chosen:
        click.echo("\n".join(path.read_text(encoding="utf-8") for path in chosen), nl=False)
    else:
        for name, (first, *_) in known.items():
            summary = first.read_text(encoding="utf-8").partition("\n")[0].lstrip("#; ")
            click.echo(f"{name:<{max(map(len, known))}}  {summary}")
        click.echo("\n`plan examples --copy FOLDER` copies them.")
    return DONE
