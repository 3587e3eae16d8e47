"""The agents' steps a second, what shaping saves, and the time of a default comparison.

Arguments, if any, are problem files of the competitions' blocks domain, for a second shaping table.
"""

import statistics
import sys
import tempfile
from itertools import product
from pathlib import Path

import tasks
from measure import (
    CHECKOUT,
    PLAN,
    in_turns,
    measure,
    median_seconds,
    prepare,
    print_heading,
    print_row,
)

AGENTS = ("q-learning", "sarsa", "monte-carlo", "dyna-q", "random", "q-shaped")
STEPS, ROUNDS = 20_000_000, 3
SHAPING_TASKS = 5  # of each size


def speeds(named: dict[str, Path]) -> None:
    print_heading("Task", *AGENTS)
    for name, task in named.items():
        options = ["--steps", str(STEPS), "--no-early-stop", "--json"]
        commands = [[*PLAN, "learn", task, "--agent", agent, *options] for agent in AGENTS]
        rates = [
            STEPS / statistics.median(run.json["seconds"] for run in runs)
            for runs in in_turns(commands, ROUNDS, exit_codes=(0, 4))
        ]
        print_row(name, *(f"{rate / 1e6:.0f} M ({rate / rates[0]:.2f})" for rate in rates))


def shaping(folder: Path, problems: dict[str, tasks.Situations]) -> None:
    print_heading("Task", "Cost", "q-learning", "q-shaped", "Ratio")
    ratios = []
    for name, situations in problems.items():
        options = ["--agents", "q-learning,q-shaped", "--seeds", "5", "--json"]
        found = measure([*PLAN, "compare", tasks.blocks(folder, *situations)[0], *options]).json
        plain, shaped = (agent["summary"]["steps_to_optimal"]["value"] for agent in found["agents"])
        ratios.append(plain / shaped)
        print_row(name, found["optimum"], f"{plain:,.0f}", f"{shaped:,.0f}", f"{ratios[-1]:.0f}")
    print_row("Geometric mean", "", "", "", f"{statistics.geometric_mean(ratios):.0f}")


def comparisons(folder: Path) -> None:
    print_heading("`plan compare`", "Time", "With the report")
    for name in ("monkey", "cliff", "frozen-lake"):
        command = [*PLAN, "compare", CHECKOUT / f"domains/{name}.strips"]
        timed = in_turns([command, [*command, "--report", folder / "report.html"]], ROUNDS)
        print_row(name, *(f"{median_seconds(runs):.2f} s" for runs in timed))


if __name__ == "__main__":
    prepare()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        speeds(
            {
                "40 x 40 grid": tasks.grid(folder, 40),
                "6 blocks": tasks.blocks(folder, *tasks.random_blocks(6, 0))[0],
                "frozen lake": CHECKOUT / "domains/frozen-lake.strips",
            }
        )
        towers = product((6, 7), range(SHAPING_TASKS))
        shaping(folder, {f"{n} blocks, seed {s}": tasks.random_blocks(n, s) for n, s in towers})
        if paths := list(map(Path, sys.argv[1:])):
            shaping(folder, {path.stem: tasks.competition_blocks(path) for path in paths})
        comparisons(folder)
