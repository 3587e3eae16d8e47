"""`plan graph FILES`"""

from pathlib import Path
from typing import Any

import click

import planner
from planner.authoring.drawing.links import draw_links
from planner.authoring.drawing.picture import FORMATS, Picture
from planner.authoring.drawing.states import DEFAULT_MAX_STATES, draw_states
from planner.authoring.replaying.interference import first_interference
from planner.authoring.replaying.plan_files import read_plan
from planner.cli import exit_codes, output, saving
from planner.cli.options import Count, agent_names, task_options
from planner.cli.task_input import limited, timed_load
from planner.errors import InvalidPlan
from planner.language.files import read_source
from planner.mdp.objective import OBJECTIVES
from planner.runtime.saving import save
from planner.wording import listed, no_plan_text
lazy import rl

_SUFFIXES = {f".{name}": name for name in FORMATS} | {".gv": "dot", ".mmd": "mermaid"}


@click.command(short_help="Draw the state graph, or a plan's causal links.")
@click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Write this file instead of printing. Its ending chooses the format.",
)
@click.option("--format", "kind", type=click.Choice(FORMATS, False), help="[default: dot]")
@click.option("--links", is_flag=True, help="Draw the plan's causal links instead of the states.")
@click.option(
    "--plan",
    "plan_file",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Mark this plan instead of finding one.",
)
@click.option(
    "--max-states",
    type=Count(1),
    metavar="N",
    default=DEFAULT_MAX_STATES,
    show_default=True,
    help="Cut a larger graph to the plan's neighbourhood.",
)
@click.option("--policy", is_flag=True, help="Also learn the task, and show choices and values.")
@click.option(
    "--agent", metavar="NAME", shell_complete=agent_names, help="For --policy, as in `plan learn`."
)
@click.option("--seed", type=int, help="Likewise.")
@click.option("--steps", type=Count(0), metavar="N", help="Likewise.")
@click.option("--reward", type=click.Choice(list(OBJECTIVES)), help="Likewise.")
@click.option("--gamma", type=float, help="Likewise.")
@task_options
def graph(
    files: tuple[str, ...],
    time_limit: float | None,
    memory_limit: float | None,
    as_json: bool,
    out: Path | None,
    kind: str | None,
    links: bool,
    plan_file: str | None,
    max_states: int,
    policy: bool,
    **learning: Any,
) -> int:
    """Draw the states of the task in FILES, with the plan, the goals and the dead ends marked.

    Example: plan graph domains/monkey.strips --out monkey.svg
    """
    settings = {name: value for name, value in learning.items() if value is not None}
    if links and (policy or settings):
        raise click.UsageError("A policy is drawn on the states, so not with --links.")
    by_name = _SUFFIXES.get(out.suffix.lower()) if out else kind or "dot"
    if kind and by_name and kind != by_name:
        raise click.UsageError(f"The file's name says {by_name}, but --format says {kind}.")
    kind = kind or by_name
    if kind is None:
        raise click.UsageError(f"Give --format, or end the file's name in {', '.join(_SUFFIXES)}.")
    if kind == "png" and not out:
        raise click.UsageError("A PNG needs a file: add --out.")
    if out:
        saving.check_target(out, [*files, *filter(None, [plan_file])])
    with limited(time_limit, memory_limit) as budget:
        task, _ = timed_load(files, budget)
        if plan_file:
            plan: Any = _plan_in(plan_file, task, budget)
        else:
            with budget.stage(time_share=1 / 2):
                policy_limit = 0 if task.has_chance else None
                found = planner.solve(task, policy_limit=policy_limit, budget=budget)
            plan = found.plan
            if plan is None:
                click.echo(no_plan_text(found.status, found.explanation), err=True)
                if links and as_json:
                    output.print_json({"status": found.status, "explanation": found.explanation})
                if links:
                    return exit_codes.OF_STATUS[found.status]
        if links:
            picture = draw_links(task, plan, budget=budget)
        else:
            table = None
            if policy or settings:
                with budget.stage(time_share=1 / 2):
                    table = rl.learn(task, explain=False, budget=budget, **settings).q_table
            picture = draw_states(
                task, plan or (), policy=table, most_states=max_states, budget=budget
            )
        with budget.finishing():
            content = picture.render(kind, budget=budget)
    _deliver(picture, content, kind, out, as_json)
    return exit_codes.DONE


def _plan_in(file: str, task: planner.Task, budget: planner.Budget) -> list[str]:
    plan = read_plan(read_source(file, budget), task, budget)
    if found := first_interference(task, plan, budget):
        raise InvalidPlan(found.message)
    return [f"({' '.join(step.words)})" for step in plan]


def _deliver(picture: Picture, content: bytes, kind: str, out: Path | None, as_json: bool) -> None:
    if out:
        save(out, content)
    if kind == "png" and (lacking := picture.undrawable()):
        click.echo(
            f"Warning: no font was found for {listed(lacking, 5)}, so the PNG may show boxes "
            "instead. Install a font that has them, or write an SVG.",
            err=True,
        )
    if as_json:
        counts = {"nodes": len(picture.nodes), "edges": len(picture.edges), "cut": picture.is_cut}
        result = {"files": [str(out)]} if out else {"text": content.decode()}
        output.print_json({"format": kind, **counts, "caption": picture.caption, **result})
        return
    click.echo(str(out) if out else content.decode().rstrip("\n"))
    if picture.is_cut:
        click.echo(f"{picture.caption[0]} --max-states draws more.", err=True)
