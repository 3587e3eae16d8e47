"""Finds the command, and turns errors into exit codes."""

import os
import sys
from importlib import import_module
lazy from glob import escape, glob

import click
lazy from click.shell_completion import CompletionItem

import planner
from planner.cli.exit_codes import BAD_INPUT, LIMIT
from planner.cli.output import print_json
from planner.runtime.budget import STOPS, stop_reason

COMPLETION_VARIABLE = "_PLAN_COMPLETE"
# Each is defined in the module of the same name.
COMMANDS = (
    "solve",
    "check",
    "step",
    "graph",
    "learn",
    "compare",
    "sweep",
    "train",
    "validate",
    "convert",
    "examples",
    "completion",
)


class _Commands(click.Group):
    """Imports only the command that runs. Without a command's name, it is `solve`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"planner.cli.{cmd_name}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*COMMANDS, "-h", "--help", "--version"):
            args = ["solve", *args]
        return super().parse_args(ctx, args if args or ctx.resilient_parsing else ["--help"])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """The first word may be a command, or an option or a file of `solve`."""
        items = super().shell_complete(ctx, incomplete)
        if incomplete.startswith("-"):
            solve = self.get_command(ctx, "solve")
            assert solve
            return items + solve.shell_complete(click.Context(solve), incomplete)
        if not items:
            return [CompletionItem(incomplete, type="file")]
        # A shell takes either words or the request to complete a file, so these files are words.
        paths = sorted(glob(f"{escape(incomplete)}*"))
        return items + [CompletionItem(path + os.sep * os.path.isdir(path)) for path in paths]


@click.group(
    cls=_Commands,
    options_metavar="",
    subcommand_metavar="[COMMAND] FILES [OPTIONS]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(
    f"{planner.__version__} ({'compiled' if planner.COMPILED else 'uncompiled'})",
    message="plan %(version)s",
)
def plan() -> None:
    """Plan a task, learn it, and compare the two.

    \b
    plan examples --copy domains          get some tasks to start from
    plan domains/monkey.strips            find a plan; short for `plan solve`
    plan domain.pddl problem.pddl         PDDL works wherever .strips does
    plan check domains/monkey.strips      look for mistakes in a task
    plan compare domains/monkey.strips    see Q-learning reach the same cost

    `plan COMMAND --help` lists a command's options.
    """


def dispatch(arguments: list[str] | None) -> int:
    """With None, click reads the process's arguments, and on Windows expands `p*.pddl` in them."""
    report: dict[str, object]
    try:
        return plan.main(arguments, "plan", COMPLETION_VARIABLE, standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        code, report = BAD_INPUT, {"status": "error", "message": error.format_message()}
    except SystemExit:  # click exits by itself only after completing, and at a closed pipe
        if os.environ.get(COMPLETION_VARIABLE):
            raise
        raise BrokenPipeError from None
    except click.Abort:
        raise KeyboardInterrupt from None
    except STOPS as stop:
        stop.__traceback__ = stop.__context__ = None  # frees the memory of the work
        click.echo(f"Stopped: {stop_reason(stop)}", err=True)
        code, report = LIMIT, {"status": "limit", "explanation": stop_reason(stop)}
    except planner.PlanError as error:
        click.echo(str(error), err=True)
        code, report = BAD_INPUT, {"status": "error", "message": str(error)}
        if isinstance(error, planner.InputError) and error.position:
            position = error.position
            report |= {"file": position.file, "line": position.line, "column": position.column}
    if "--json" in (sys.argv if arguments is None else arguments):
        print_json(report)
    return code
