"""Tasks that several tests use."""

import json
import tempfile
from pathlib import Path

import planner
from planner.grounding.grounder import ground
from planner.states.packed_task import PackedTask

CHECKOUT = Path(__file__).resolve().parents[2]
MONKEY, BLOCKS, GRID = (
    CHECKOUT / f"domains/{name}.strips" for name in ("monkey", "blocks", "grid")
)
DOMAINS = CHECKOUT / "domains"
CASES = CHECKOUT / "tests/cases"
# Trained on `small` of test_models.py. It must keep opening, and keep its meaning.
STORED_MODEL = CHECKOUT / "tests/rl/blocks-format-1.npz"
WALK = "\nWALK from x to y\n  IF at(x) road(x,y)\n  ADD at(y)\n  DELETE at(x)\n"


def case(name):
    return CASES / "strips" / name / "task.strips"


def files_of(name):
    """`name` is as `cases` gives it."""
    return sorted(path for path in (CASES / name).iterdir() if path.name != "expect.json")


def expected(name):
    return json.loads((CASES / name / "expect.json").read_text(encoding="utf-8"))


def cases(*statuses):
    names = sorted(f"{folder.parent.name}/{folder.name}" for folder in CASES.glob("*/*"))
    return [name for name in names if expected(name)["status"] in statuses]


def read(*texts):
    """PDDL is known by its first word."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"file{number}.strips") for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return planner.load(*paths)


def pack(task):
    return PackedTask(ground(task, planner.Budget()), planner.Budget())


def codes(result):
    return [step.code for step in result.plan]


def corridor(length, start="", operators=WALK):
    roads = " ".join(f"road({n},{n + 1}) road({n + 1},{n})" for n in range(length))
    return f"Initial Situation: at(0) {roads} {start}\nFinal Situation: at({length})\n{operators}"


def tower(count, goal=None):
    """Blocks on the table, to be stacked in one tower."""
    text = BLOCKS.read_text()
    start = " ".join(f"on-table(b{n}) clear(b{n})" for n in range(count))
    goal = goal or " ".join(f"on(b{n},b{n + 1})" for n in range(count - 1))
    operators = text[text.index("PICK-UP") :]
    return f"Initial Situation: hand-empty {start}\nFinal Situation: {goal}\n{operators}"


def lamps(count, lit):
    """A row of dark lamps, of which two neighbours switch together. Those at `lit` must burn."""
    row = " ".join(f"is({n},dark) next({n},{n + 1})" for n in range(count - 1))
    goal = " ".join(f"is({n},{'lit' if n in lit else 'dark'})" for n in range(count))
    return f"""Initial Situation: {row} is({count - 1},dark) other(lit,dark) other(dark,lit)
Final Situation: {goal}
SWITCH(x, y) IF next(x,y) is(x,a) is(y,b) other(a,c) other(b,d)
  ADD is(x,c) is(y,d) DELETE is(x,a) is(y,b)"""


ENDLESS = lamps(40, lit={0})  # no plan, by parity, which only far too many states would show
