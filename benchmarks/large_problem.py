"""Problems of about 100,000 and a million facts: where the time goes, and the peer's translator."""

import tempfile
from pathlib import Path

import tasks
from measure import PLAN, fast_downward, measure, prepare, print_heading, print_row

SIDES = (224, 708)

if __name__ == "__main__":
    prepare()
    print_heading(
        "Task", "Parse", "Ground", "Search", "Whole process", "Memory", "Peer's translator"
    )
    with tempfile.TemporaryDirectory() as name:
        for side in SIDES:
            facts = f"{2 * side * (side - 1):,} facts"
            strips, pddl = tasks.grid(Path(name), side), Path(name, f"pddl-{side}")
            measure([*PLAN, "convert", strips, "--to", "pddl", "--out", pddl])
            files = [pddl / "domain.pddl", pddl / "problem.pddl"]
            for language, task in (("PDDL", files), (".strips", [strips])):
                run = measure([*PLAN, *task, "--optimal", "--json"])
                peer = "-"
                if task is files and side == SIDES[0]:
                    translated = measure([*fast_downward(), "--translate", *files], None, 300)
                    peer = f"{translated.seconds:.1f} s, {translated.megabytes:.0f} MB"
                seconds = [*run.json["seconds"].values(), run.seconds]
                cells = [f"{each:.2f} s" for each in seconds]
                print_row(f"{facts}, {language}", *cells, f"{run.megabytes:.0f} MB", peer)
