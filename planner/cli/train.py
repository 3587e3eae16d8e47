"""`plan train DOMAIN PROBLEM... --out FILE.npz`"""

import os
from pathlib import Path
from typing import Any

import click

from planner.cli import exit_codes, output, saving
from planner.cli.options import Count, json_option, limit_options
from planner.cli.task_input import limited, timed_load
from planner.errors import OutputError
from planner.source import printable
from rl.models import training
from rl.models.model import DEFAULT_ROUNDS, MAX_ROUNDS, TEACHERS
from rl.presentation.training import describe_training
from rl.sweeps.sweeping import named_problems


@click.command(short_help="Learn a heuristic on small tasks, for search in large ones.")
@click.argument("domain", type=click.Path(readable=False))
@click.argument("problems", nargs=-1, type=click.Path(readable=False))
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE.npz",
    help="Where to write the model.",
)
@click.option(
    "--from",
    "teacher",
    type=click.Choice(TEACHERS),
    default=TEACHERS[0],
    show_default=True,
    help="Learn from optimal costs, or by reinforcement learning alone.",
)
@click.option(
    "--network",
    type=click.Choice(list(training.NETWORKS)),
    default="linear",
    show_default=True,
    help="The value function: linear, or a small multi-layer perceptron.",
)
@click.option(
    "--rounds",
    type=Count(0, MAX_ROUNDS),
    default=DEFAULT_ROUNDS,
    show_default=True,
    help="Weisfeiler-Leman rounds: how many edges away a feature looks.",
)
@click.option(
    "--steps",
    type=Count(0),
    metavar="N",
    help=f"From experience: Q-learning's most steps in each try at a problem.  "
    f"[default: {training.DEFAULT_STEPS:,}]",
)
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same model.")
@limit_options
@json_option
def train(
    domain: str,
    problems: tuple[str, ...],
    out: Path,
    time_limit: float | None,
    memory_limit: float | None,
    as_json: bool,
    **choices: Any,
) -> int:
    """Learn the cost to the goal on the PROBLEMS of DOMAIN, for `plan FILES --model`.

    In .strips, DOMAIN has the operators and each problem has the two situations. A file that is a
    whole task may be given alone.

    Example: plan train domain.pddl p01.pddl p02.pddl p03.pddl --out model.npz
    """
    saving.check_target(out, (domain, *problems))
    if out.suffix.lower() in (".pddl", ".strips"):  # as from `--out *.pddl`
        raise click.UsageError(f"{out} is named like a task. End the model's name in .npz.")
    folder = next(each for each in out.resolve().parents if os.path.exists(each))
    if not out.is_char_device() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise OutputError(printable(f"{out} cannot be written"))  # now, and not after training
    with limited(time_limit, memory_limit) as budget:
        tasks = {
            name: timed_load((domain, str(path)) if problems else (domain,), budget)[0]
            for name, path in named_problems(problems or [domain])
        }
        result = training.train(tasks, budget=budget, **choices)
    result.model.save(out)
    if as_json:
        output.print_json({"status": "trained", "model": str(out), **result.as_json()})
    else:
        output.print_blocks(describe_training(result))
        click.echo(printable(f"Wrote {out}"))
    return exit_codes.DONE
