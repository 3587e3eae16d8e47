"""Sums up the runs of competition.py."""

import csv
import statistics
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from measure import print_heading, print_row

ANSWERS = ("solved", "unsolvable")
FAULTS = ("crashed", "invalid", "wrong cost", "false no plan")
SMALL_SECONDS = 1


class Result(NamedTuple):
    set: str
    problem: str
    program: str  # ours or peer
    status: str
    seconds: float
    megabytes: float
    cost: float | None


Pair = tuple[Result, Result]  # ours, and the peer's


def read_results(path: Path) -> list[Result]:
    with path.open(newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    return [
        Result(*names, float(seconds), float(megabytes), float(cost) if cost else None)
        for *names, seconds, megabytes, cost in rows
    ]


def _mean(ratios: list[float]) -> str:
    return f"{statistics.geometric_mean(ratios):.2f} ({len(ratios)})" if ratios else "-"


def _figures(pairs: list[Pair], track: str, time_limit: float) -> list[object]:
    def seconds(result: Result) -> float:
        return result.seconds if result.status in ANSWERS else time_limit

    large, small = [], []
    for ours, peer in pairs:
        if ours.status in ANSWERS or peer.status in ANSWERS:
            needed = seconds(peer) if track == "ground" else max(seconds(ours), seconds(peer))
            (large if needed >= SMALL_SECONDS else small).append(seconds(peer) / seconds(ours))
    both = [(ours, peer) for ours, peer in pairs if ours.status == peer.status == "solved"]
    memory = [peer.megabytes / ours.megabytes for ours, peer in both]
    costs = [peer.cost / ours.cost for ours, peer in both if ours.cost and peer.cost]
    return [
        len(pairs),
        *(sum(pair[side].status in ANSWERS for pair in pairs) for side in (0, 1)),
        _mean(large),
        _mean(small),
        f"{min(large + small):.2f}" if large + small else "-",
        _mean(memory),
        f"{min(memory):.2f}" if memory else "-",
        *([] if track == "ground" else [_mean(costs)]),
    ]


def print_summary(results: list[Result], track: str, time_limit: float) -> int:
    """Returns 1 if we have a fault, and otherwise 0."""
    peers = {result.problem: result for result in results if result.program == "peer"}
    ours = [result for result in results if result.program == "ours"]
    groups: dict[tuple[str, str], list[Pair]] = defaultdict(list)
    for result in ours:
        if result.problem in peers:
            for domain in (Path(result.problem).parent.name, "~"):
                groups[result.set, domain].append((result, peers[result.problem]))
    print(f"We finished {sum(result.status in ANSWERS for result in ours)} of {len(ours)} tasks.")
    if groups:
        print("Ratios are the peer's over ours: geometric means, with their numbers of tasks.")
        print_heading(
            *("Set", "Domain", "Tasks", "We finish", "Peer finishes"),
            *("Time, large", "Time, small", "Worst", "Memory", "Worst"),
            *([] if track == "ground" else ["Cost"]),
        )
    for (name, domain), pairs in sorted(groups.items()):
        print_row(name, domain.replace("~", "**all**"), *_figures(pairs, track, time_limit))
    faults = [result for result in results if result.status in FAULTS]
    for fault in faults:
        print(f"{fault.status}: {fault.problem} ({fault.program})")
    return int(any(fault.program == "ours" for fault in faults))
