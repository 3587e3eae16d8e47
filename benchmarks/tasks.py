"""Writes the benchmarks' tasks."""

import random
import re
from pathlib import Path

from measure import CHECKOUT

PDDL = Path(__file__).resolve().with_name("pddl")
Fact = tuple[str, ...]
Situations = tuple[list[Fact], list[Fact]]  # the start, and the goal


def _example_operators(name: str, first: str) -> str:
    text = (CHECKOUT / "domains" / f"{name}.strips").read_text()
    return text[text.index(f"\n{first}") :]


def _strips(path: Path, initial: list[Fact], goal: list[Fact], operators: str) -> Path:
    def listed(facts: list[Fact]) -> str:
        return "".join(f"  {fact[0]}({','.join(fact[1:])})\n" for fact in facts)

    situations = f"Initial Situation:\n{listed(initial)}Final Situation:\n{listed(goal)}"
    path.write_text(situations + operators)
    return path


def grid(folder: Path, side: int) -> Path:
    """From one corner to the opposite one."""
    cells = range(1, side * side + 1)
    facts: list[Fact] = [("at", "1")]
    facts += [("left-of", str(cell), str(cell + 1)) for cell in cells if cell % side]
    facts += [("above", str(cell), str(cell + side)) for cell in cells[:-side]]
    goal = [("at", str(cells[-1]))]
    return _strips(folder / f"grid-{side}.strips", facts, goal, _example_operators("grid", "RIGHT"))


def random_blocks(count: int, seed: int) -> Situations:
    """A start of random towers, and a goal of one random tower."""
    chance = random.Random(seed)
    blocks = [f"block{number}" for number in range(count)]
    initial: list[Fact] = [("hand-empty",)]
    tops: list[str] = []
    for block in chance.sample(blocks, count):
        if tops and chance.random() < 0.7:
            initial.append(("on", block, tops.pop(chance.randrange(len(tops)))))
        else:
            initial.append(("on-table", block))
        tops.append(block)
    tower = chance.sample(blocks, count)
    goal: list[Fact] = [("on", tower[at], tower[at + 1]) for at in range(count - 1)]
    return initial + [("clear", top) for top in tops], goal


def competition_blocks(problem: Path) -> Situations:
    """The start and goal of a problem of the competitions' blocks domain."""
    text = problem.read_text().lower().replace("ontable", "on-table")
    parts = text.replace("handempty", "hand-empty").partition(":init")[2].split(":goal")
    initial, goal = ([tuple(f.split()) for f in re.findall(r"\(([^()]+)\)", p)] for p in parts)
    return initial, goal


def blocks(folder: Path, initial: list[Fact], goal: list[Fact], stack_cost: int = 1) -> list[Path]:
    """The same task as .strips, as a PDDL domain and as a PDDL problem."""
    operators = _example_operators("blocks", "PICK-UP")
    operators = operators.replace("\nUNSTACK", f"  COST {stack_cost}\n\nUNSTACK")
    domain, problem = folder / "domain.pddl", folder / "problem.pddl"
    domain.write_text((PDDL / "blocks.pddl").read_text().replace("STACK-COST", str(stack_cost)))
    start, end = (" ".join(f"({' '.join(fact)})" for fact in facts) for facts in (initial, goal))
    objects = " ".join(sorted({name for fact in initial for name in fact[1:]}))
    problem.write_text(
        f"(define (problem blocks) (:domain blocks) (:objects {objects})\n"
        f"  (:init (= (total-cost) 0) {start})\n"
        f"  (:goal (and {end})) (:metric minimize (total-cost)))\n"
    )
    return [_strips(folder / "blocks.strips", initial, goal, operators), domain, problem]


def deliveries(folder: Path, places: int, parcels: int, seed: int) -> Path:
    """Two vans on a ring road with shortcuts, and decimal distances."""
    chance = random.Random(seed)
    roads = {(place, (place + 1) % places) for place in range(places)}
    roads |= {(chance.randrange(places), chance.randrange(places)) for _ in range(places // 2)}
    lengths = {
        (f"p{a}", f"p{b}"): chance.randint(10, 99) / 10
        for road in sorted(roads)
        for a, b in (road, road[::-1])
    }

    def scattered() -> str:
        return " ".join(f"lies(box{n},p{chance.randrange(places)})" for n in range(parcels))

    path = folder / f"deliveries-{places}-{parcels}.strips"
    path.write_text(
        "Initial Situation: at(van,p0) at(truck,p1)\n"
        + "".join(f"  road({a},{b}) km({a},{b}) = {km}\n" for (a, b), km in lengths.items())
        + f"  {scattered()}\nFinal Situation: {scattered()}\n"
        "DRIVE v from x to y\n IF at(v,x) road(x,y) ADD at(v,y) DELETE at(v,x) COST km(x,y)\n"
        "LOAD b on v\n IF at(v,x) lies(b,x) ADD in(b,v) DELETE lies(b,x)\n"
        "UNLOAD b from v\n IF at(v,x) in(b,v) ADD lies(b,x) DELETE in(b,v)\n"
    )
    return path
