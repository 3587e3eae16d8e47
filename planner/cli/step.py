"""`plan step FILES`"""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress

import click

from planner import Budget, Solution, Task, solve
from planner.authoring.stepping import Stepper
from planner.cli import exit_codes, output
from planner.cli.options import given_size_limits, task_options
from planner.cli.task_input import timed_load
from planner.presentation.dialogue import Dialogue
from planner.source import printable
lazy from rl.pomdp.stepping import BeliefStepper
lazy from rl.presentation.dialogue import BeliefDialogue


@click.command(short_help="Play a task in the terminal, one step at a time.")
@click.option("--seed", default=0, show_default=True, help="Decides the outcomes of chance.")
@click.option(
    "--hide",
    multiple=True,
    metavar="PREDICATE",
    help="Play without seeing its facts, and show the belief in them. May be repeated.",
)
@task_options
def step(
    files: tuple[str, ...],
    time_limit: float | None,
    memory_limit: float | None,
    as_json: bool,
    seed: int,
    hide: tuple[str, ...],
) -> int:
    """Play the task in FILES: take a step, undo it, ask why one does not apply, or get a hint.

    It reads one command a line, from the keyboard or a pipe; `help` lists them. The time limit is
    for each command.

    \b
    Example: printf 'go a c\\nwhy grasp\\nhint\\n' | plan step domains/monkey.strips
    """
    budget = Budget(time_limit, memory_limit, None, **given_size_limits())
    task, _ = timed_load(files, budget)
    dialogue = _dialogue(task, hide, seed, budget)
    is_typed = sys.stdin.isatty() and not as_json
    if not as_json:
        click.echo("\n".join([*dialogue.show(), *["`help` lists the commands."] * is_typed]))
    replies = []
    for line in _typed_lines() if is_typed else _piped_lines():
        reply = dialogue.reply(line)
        if as_json:
            replies.append({"command": line, "reply": "\n".join(reply)})
        elif reply:
            echo = [] if is_typed else [f"\n> {printable(line)}"]
            click.echo("\n".join([*echo, *reply]))
        if dialogue.is_over:
            break
    if as_json:
        budget.restart_clock()
        output.print_json({**dialogue.as_json(), "replies": replies})
    return exit_codes.DONE


def _dialogue(task: Task, hide: tuple[str, ...], seed: int, budget: Budget) -> Dialogue:
    if hide:
        return BeliefDialogue(BeliefStepper(task, hide, seed=seed, budget=budget))
    solver = _best_policy if task.has_chance else None
    return Dialogue(Stepper(task, seed=seed, solver=solver, budget=budget))


def _best_policy(task: Task, budget: Budget) -> Solution:
    return solve(task, policy_limit=0, explain=False, budget=budget)


def _piped_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    return (line.strip() for line in sys.stdin)


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (it gives `input` a history)
    with suppress(EOFError):
        while True:
            click.echo()
            yield input("> ")
    click.echo()
