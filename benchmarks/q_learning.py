"""50 million steps on a 40 x 40 grid, whole process, against a plain Python Q-learner."""

import sys
import tempfile
from pathlib import Path

import tasks
from measure import PLAN, in_turns, median_seconds, prepare, print_heading, print_row

SIDE, STEPS, ROUNDS = 40, 50_000_000, 3

if __name__ == "__main__":
    prepare()
    yardstick = Path(__file__).resolve().with_name("dict_q_learner.py")
    with tempfile.TemporaryDirectory() as folder:
        task = tasks.grid(Path(folder), SIDE)
        ours, plain = in_turns(
            [
                [*PLAN, "learn", task, "--steps", str(STEPS), "--no-early-stop", "--json"],
                [sys.executable, yardstick, str(SIDE), str(STEPS)],
            ],
            ROUNDS,
        )
    assert ours[0].json["steps"] == STEPS
    assert ours[0].json["cost"] == -float(plain[0].output) == 2 * (SIDE - 1)
    print_heading("Learner", "Time", "Steps a second", "Ratio")
    for name, runs in (("plain Python", plain), ("`plan learn`", ours)):
        seconds = median_seconds(runs)
        ratio = median_seconds(plain) / seconds
        print_row(name, f"{seconds:.2f} s", f"{STEPS / seconds / 1e6:.1f} M", f"{ratio:.1f}")
