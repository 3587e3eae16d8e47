"""`plan convert FILES --to LANGUAGE --out FOLDER`"""

from pathlib import Path

import click

from planner.authoring.converting import conversion
from planner.cli import exit_codes, output, saving
from planner.cli.options import task_options
from planner.cli.task_input import limited, timed_load
from planner.runtime.saving import save


@click.command(short_help="Translate a task between .strips and PDDL.")
@click.option("--to", required=True, type=click.Choice(list(conversion.WRITERS), False))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where to write domain.pddl and problem.pddl, or task.strips.",
)
@click.option("--force", is_flag=True, help="Replace files of those names.")
@task_options
def convert(
    files: tuple[str, ...], as_json: bool, to: str, out: Path, force: bool, **limits: float | None
) -> int:
    """Translate the task in FILES to the other language.

    Example: plan convert domains/monkey.strips --to pddl --out monkey
    """
    with limited(**limits) as budget:
        task, _ = timed_load(files, budget)
        texts = conversion.convert(task, to, budget=budget)
    contents = {out / name: text.encode() for name, text in texts.items()}
    for target in contents:
        saving.check_no_input(target, files)
    if force:
        for target, content in contents.items():
            save(target, content)
    else:
        saving.save_new(contents, "Choose another folder, or add --force.")
    if as_json:
        output.print_json({"files": list(map(str, contents))})
    else:
        click.echo("\n".join(map(str, contents)))
    return exit_codes.DONE
