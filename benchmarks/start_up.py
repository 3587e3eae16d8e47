"""The monkey, whole process, against Fast Downward on the same task in PDDL."""

from measure import (
    CHECKOUT,
    PLAN,
    fast_downward,
    in_turns,
    median_seconds,
    prepare,
    print_heading,
    print_row,
)
from tasks import PDDL

ROUNDS = 41

if __name__ == "__main__":
    prepare()
    files = [PDDL / "monkey-domain.pddl", PDDL / "monkey-problem.pddl"]
    ours, optimal, fast = in_turns(
        [
            [*PLAN, CHECKOUT / "domains/monkey.strips"],
            [*fast_downward(), *files, "--search", "astar(lmcut())"],
            [*fast_downward(), "--alias", "lama-first", *files],
        ],
        ROUNDS,
    )
    assert "cost 4, proven cheapest" in ours[0].output
    print_heading("Peer", "Peer's time", "Ours", "Ratio")
    for name, peer in (("astar(lmcut())", optimal), ("lama-first", fast)):
        assert "Solution found" in peer[0].output
        theirs, mine = median_seconds(peer), median_seconds(ours)
        print_row(name, f"{theirs * 1000:.0f} ms", f"{mine * 1000:.0f} ms", f"{theirs / mine:.2f}")
