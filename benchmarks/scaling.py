"""Each command's time and memory on a task, and on one of ten times its size."""

import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import tasks
from measure import PLAN, Command, measure, prepare, print_heading, print_row

SIDES = (224, 708)  # about 100,000 and a million facts
LENGTHS = (200, 2000)
CELLS = (300, 3000)
# These jobs are short beside Python's start, so a process reports the time of the job alone.
TIMED = """import sys, time, planner, rl
task = planner.load(sys.argv[1])
{setup}
started = time.process_time()
{job}
print(time.process_time() - started)"""
PRINTED = """plan = [str(step) for step in planner.solve(task).plan]
planner.validate, planner.Stepper, planner.draw_links  # imports them"""
JOBS = {
    "validate, as printed": "assert planner.validate(task, plan).valid",
    "`Stepper`": "stepper = planner.Stepper(task)\n"
    "for step in plan: stepper.steps(), stepper.take(step)",
    "causal links": "planner.draw_links(task, plan).dot()",
}


def chain_of_operators(length: int) -> str:
    operators = (f"STEP{n} IF p{n} ADD p{n + 1} DELETE p{n}\n" for n in range(length))
    return f"Initial Situation: p0\nFinal Situation: p{length}\n{''.join(operators)}"


def chain_of_objects(length: int, effects: str = "ADD at(y) seen(y) DELETE at(x)") -> str:
    roads = " ".join(f"road({n},{n + 1})" for n in range(length))
    return (
        f"Initial Situation: at(0) seen(0) {roads}\nFinal Situation: at({length})\n"
        f"WALK to y IF at(x) seen(x) road(x,y) {effects}\n"
    )


def slippery_line(cells: int) -> str:
    return chain_of_objects(cells, "OUTCOME 0.8 ADD at(y) DELETE at(x)").replace(" seen(x)", "")


def print_growth(name: str, texts: Iterable[str], job: str, setup: str, folder: Path) -> None:
    script, seconds = TIMED.format(setup=setup, job=job), []
    for text in texts:
        (file := folder / "task.strips").write_text(text)
        runs = (measure([sys.executable, "-c", script, file]) for _ in range(3))
        seconds.append(min(float(run.output) for run in runs))
    print_row(name, *(f"{each:.3f} s" for each in seconds), f"{seconds[1] / seconds[0]:.1f} x")


def print_long_plans(folder: Path) -> None:
    print_heading("Job", "Usual", "Ten times the size", "Growth of time")
    for kind, chain in (("operators", chain_of_operators), ("objects", chain_of_objects)):
        for name, job in JOBS.items():
            print_growth(f"{name}, {LENGTHS[0]} {kind}", map(chain, LENGTHS), job, PRINTED, folder)
    lrtdp = "rl.solve(task, method='lrtdp')"
    warm_up = f"rl.solve(planner.parse({slippery_line(2)!r}), method='lrtdp')"
    print_growth(f"LRTDP, {CELLS[0]} cells", map(slippery_line, CELLS), lrtdp, warm_up, folder)


def commands(folder: Path, side: int) -> dict[str, Command]:
    """In an order in which each finds the files that it reads."""
    strips, out = tasks.grid(folder, side), folder / str(side)
    pddl, plan = [out / "domain.pddl", out / "problem.pddl"], out / "plan.txt"
    return {
        "convert, to PDDL": ["convert", strips, "--to", "pddl", "--out", out],
        "convert, to .strips": ["convert", *pddl, "--to", "strips", "--out", out],
        "solve, .strips": [strips, "--optimal", "--plan-file", plan],
        "solve, PDDL": [*pddl, "--optimal"],
        "validate": ["validate", strips, "--plan", plan],
        "check": ["check", strips],
        "graph": ["graph", strips, "--plan", plan],
    }


if __name__ == "__main__":
    prepare()
    sizes = [f"{2 * side * (side - 1):,} facts" for side in SIDES]
    print_heading("Command", *sizes, "Growth of time", "Growth of memory")
    with tempfile.TemporaryDirectory() as folder:
        with ProcessPoolExecutor(1) as writer:  # a child's peak memory starts at its parent's
            usual, tenfold = writer.map(commands, [Path(folder)] * len(SIDES), SIDES)
        for name in usual:
            small, large = (measure([*PLAN, *each[name]]) for each in (usual, tenfold))
            print_row(
                name,
                *(f"{run.seconds:.1f} s, {run.megabytes:.0f} MB" for run in (small, large)),
                f"{large.seconds / small.seconds:.1f} x",
                f"{large.megabytes / small.megabytes:.1f} x",
            )
        print_long_plans(Path(folder))
