"""Each feature through the command and through Python, on small and large tasks."""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import tasks
from measure import CHECKOUT, PLAN, measure, prepare, print_heading, print_row

FEATURES = {
    "plan": ([], "planner.solve(task)"),
    "--fast": (["--fast"], "planner.solve(task, fast=True)"),
    "learn": (["learn"], "rl.learn(task)"),
    "compare, 1 seed": (["compare", "--seeds", "1"], "rl.compare(task, seeds=1)"),
}
SCRIPT = """
import sys, time, planner, rl
started = time.perf_counter()
task = planner.load(sys.argv[1])
{}
print(time.perf_counter() - started)
"""


def time_features(name: str, task: Path) -> None:
    cells = []
    for arguments, call in FEATURES.values():
        command = measure([*PLAN, *arguments, task, "--json"], exit_codes=(0, 4))
        in_python = float(measure([sys.executable, "-c", SCRIPT.format(call), task]).output)
        mark = " (limit)" if command.json.get("status") == "limit" else ""
        cells.append(f"{command.seconds:.2f} / {in_python:.2f} s, {command.megabytes:.0f} MB{mark}")
    print_row(name, *cells)


def write_tasks(folder: Path) -> dict[str, Path]:
    written = {"monkey": CHECKOUT / "domains/monkey.strips"}
    for count in (6, 20):
        task = tasks.blocks(folder, *tasks.random_blocks(count, 2))[0]
        written[f"{count} blocks"] = task.rename(folder / f"blocks-{count}.strips")
    for side in (100, 300):
        written[f"{side} x {side} grid"] = tasks.grid(folder, side)
    for places, parcels in ((6, 2), (40, 15)):
        written[f"{parcels} parcels, {places} places"] = tasks.deliveries(
            folder, places, parcels, 0
        )
    return written


if __name__ == "__main__":
    prepare()
    print_heading("Task", *FEATURES)
    # Another process writes the tasks, to keep this one's peak memory out of the figures.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
        for name, task in writer.submit(write_tasks, Path(folder)).result().items():
            time_features(name, task)
