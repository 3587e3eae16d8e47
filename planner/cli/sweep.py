"""`plan sweep DOMAIN PROBLEM... --out FOLDER`"""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

import rl
from planner.cli import exit_codes, output
from planner.cli.learning_options import comparison_options
from planner.cli.options import Count, given_size_limits, json_option, size_options
from planner.cli.task_input import show_warnings
from rl.presentation.sweeps import sweep_headline
from rl.sweeps.clusters import cluster_executor


@click.command(short_help="Compare on many tasks, and plot how the work grows.")
@click.argument("domain", type=click.Path(readable=False))
@click.argument("problems", nargs=-1, required=True, type=click.Path(readable=False))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where to write runs.csv and report.html. Runs that are there are not repeated.",
)
@click.option("--jobs", type=Count(1, 1024), help="Processes.  [default: one a core]")
@click.option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler's workers instead.")
@comparison_options
@click.option("--time-limit", type=float, metavar="SECONDS", help="The limit for each run.")
@click.option(
    "--memory-limit",
    type=float,
    metavar="MB",
    help="For each process.  [default: an equal share of 3/4 of the memory]",
)
@size_options
@json_option
def sweep(
    domain: str,
    problems: tuple[str, ...],
    out: Path,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
    **choices: Any,
) -> int:
    """Run the planner and every agent and seed on each of the PROBLEMS of DOMAIN.

    In .strips, DOMAIN has the operators and each problem has the two situations.

    Example: plan sweep domain.pddl p01.pddl p02.pddl p03.pddl --out results
    """
    if jobs and cluster:
        raise click.UsageError("Choose either --jobs or --cluster.")
    with ExitStack() as stack:
        executor = stack.enter_context(cluster_executor(cluster)) if cluster else None
        bars: list[Any] = []  # one, once the number of runs is known

        def show(done: int, total: int) -> None:
            if not bars:
                bar = click.progressbar(
                    length=total,
                    label="Runs",
                    show_pos=True,
                    file=sys.stderr,
                    hidden=not sys.stderr.isatty(),
                )
                bars.append(stack.enter_context(bar))
            bars[0].update(done - bars[0].pos)

        result = rl.sweep(
            domain,
            problems,
            out,
            jobs=jobs,
            executor=executor,
            size_limits=given_size_limits(),
            on_progress=show,
            on_warnings=show_warnings,
            **choices,
        )
    if as_json:
        files = [str(result.table), str(result.report)]
        output.print_json({"runs": len(result.rows), "files": files, **result.as_json()})
    else:
        output.print_blocks([sweep_headline(result)])
    return exit_codes.DONE
