"""Makes one mistake at a time in every example, and counts how often `plan check` names it first.

A mutant counts if it is invalid, or if the planner proves that it has no plan. The exit code is 1
if fewer than 90% are named.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

import planner
from measure import CHECKOUT, print_heading, print_row

sys.path.append(str(CHECKOUT / "tests/support"))
from mutants import KINDS, mutants, names_the_mistake, pinpoints_the_mistake


def is_broken(path: Path) -> bool:
    try:
        task = planner.load(path).determinization()
        found = planner.solve(task, explain=False, budget=planner.Budget(time_limit=10))
    except planner.InputError:
        return True
    return found.status == "unsolvable"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="by default, all examples")
    parser.add_argument("--seed", type=int, default=0, help="of the misspellings")
    parser.add_argument("--misses", action="store_true", help="print each one")
    options = parser.parse_args()
    counts: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for example in options.files or sorted((CHECKOUT / "domains").glob("*.*")):
            path = Path(folder, example.name)
            for mutant in mutants(example.read_text(encoding="utf-8"), options.seed):
                path.write_text(mutant.text, encoding="utf-8")
                results = {"made": True, "broken": is_broken(path)}
                if results["broken"]:
                    first = planner.check(path).findings[:1]
                    told = (first[0].position.line, first[0].message) if first else (0, "")
                    results["named"] = names_the_mistake(mutant, *told)
                    results["pinpointed"] = pinpoints_the_mistake(mutant, *told)
                    if options.misses and not results["named"]:
                        print(example.name, mutant.kind, *mutant[2:], "->", *told)
                for row in (mutant.kind, "all"):
                    counts.update((row, key) for key, value in results.items() if value)
    print_heading(
        "Mistake", "Mutants", "Invalid or unsolvable", "Line or symbol", "Line or whole fact"
    )
    for row in (*KINDS, "all"):
        broken = counts[row, "broken"]
        rates = (f"{counts[row, key] / max(broken, 1):.1%}" for key in ("named", "pinpointed"))
        print_row(row, counts[row, "made"], broken, *rates)
    return int(counts["all", "named"] < 0.9 * counts["all", "broken"])


if __name__ == "__main__":
    sys.exit(main())
