"""`plan examples`"""

from pathlib import Path

import click

import planner
from planner.cli.output import DONE
from planner.cli.saving import save_new


def _example_files() -> dict[str, Path]:
    package = Path(planner.__file__).parent
    # A wheel has the folder inside the package; a checkout has it beside.
    folder = package / "domains" if (package / "domains").is_dir() else package.parent / "domains"
    return {path.stem: path for path in sorted(folder.glob("*.strips"))}


@click.command(short_help="List, show or copy the example tasks.")
@click.argument("names", nargs=-1)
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
    files = _example_files()
    chosen = []
    for name in names:
        if (stem := name.removesuffix(".strips")) not in files:
            raise click.UsageError(f"There is no example {name!r}: choose from {', '.join(files)}.")
        chosen.append(files[stem])
    if folder:
        copies = {folder / path.name: path.read_bytes() for path in chosen or files.values()}
        save_new(copies, "Choose another folder.")
        click.echo("\n".join(map(str, copies)))
    elif chosen:
        click.echo("\n".join(path.read_text(encoding="utf-8") for path in chosen), nl=False)
    else:
        for name, path in files.items():
            summary = path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
            click.echo(f"{name:<{max(map(len, files))}}  {summary}")
        click.echo("\n`plan examples --copy FOLDER` copies them.")
    return DONE
