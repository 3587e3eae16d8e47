"""A* with the blind heuristic on 8 and 9 blocks, against Fast Downward's.

Arguments, if any, are problem files of the competitions' blocks domain, to use in place of
random tasks.
"""

import re
import statistics
import sys
import tempfile
from pathlib import Path

import tasks
from measure import PLAN, Measured, fast_downward, in_turns, prepare, print_heading, print_row

ROUNDS = 3


def peer_figure(run: Measured, pattern: str) -> float:
    return float(re.findall(pattern, run.output)[-1])


def compare(name: str, task: Path, domain: Path, problem: Path) -> None:
    ours, peer = in_turns(
        [
            [*PLAN, task, "--search", "astar", "--heuristic", "blind", "--json"],
            [*fast_downward(), domain, problem, "--search", "astar(blind())"],
        ],
        ROUNDS,
    )
    assert ours[0].json["cost"] == peer_figure(peer[0], r"Plan cost: (\d+)")
    our_rate = statistics.median(r.json["expanded"] / r.json["seconds"]["search"] for r in ours)
    peer_rate = statistics.median(
        peer_figure(run, r"Expanded (\d+) state") / peer_figure(run, r"Search time: ([\d.]+)s")
        for run in peer
    )
    print_row(
        name,
        f"{ours[0].json['expanded']:,}",
        f"{peer_rate / 1e6:.2f} M",
        f"{our_rate / 1e6:.2f} M",
        f"{our_rate / peer_rate:.1f}",
        *(f"{max(run.megabytes for run in runs):.1f} MB" for runs in (peer, ours)),
    )


if __name__ == "__main__":
    prepare()
    problems = {Path(path).stem: tasks.competition_blocks(Path(path)) for path in sys.argv[1:]}
    problems = problems or {f"{count} blocks": tasks.random_blocks(count, 1) for count in (8, 9)}
    print_heading("Task", "Expanded", "Peer's rate", "Ours", "Ratio", "Peer's memory", "Ours")
    with tempfile.TemporaryDirectory() as folder:
        for stack_cost, note in ((1, ""), (2, ", stacking costs 2")):
            for name, (initial, goal) in problems.items():
                compare(name + note, *tasks.blocks(Path(folder), initial, goal, stack_cost))
