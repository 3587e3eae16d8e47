"""Prints many results, without timings, for comparing one build with another."""

import planner
import rl
from planner.heuristics import HEURISTICS
from planner.search.solving import solve_packed
from planner.search.strategy import Strategy
from random_mdps import random_mdp
from random_pddl import random_pddl
from random_tasks import random_task
from samples import (
    BLOCKS,
    CHECKOUT,
    DOMAINS,
    ENDLESS,
    GRID,
    MONKEY,
    cases,
    files_of,
    pack,
    read,
    tower,
)


def show(result):
    print(ascii({key: value for key, value in vars(result).items() if key not in SKIPPED}))


SKIPPED = ("seconds", "q_table")
print("compiled:", planner.COMPILED)
for name in cases("error"):
    try:
        planner.load(*files_of(name))
    except planner.InputError as error:
        print(ascii(str(error)))
tasks = [planner.load(path) for path in (MONKEY, BLOCKS, GRID)]
tasks += [planner.load(*files_of(name)) for name in cases("solved")]
tasks += [read(random_pddl(number).text) for number in range(10)]
tasks += [read(tower(5)), *(read(random_task(number).text) for number in range(20))]
for task in tasks:
    show(planner.solve(task, explain=False))
    for search in ("astar", "wastar", "gbfs"):
        for heuristic in HEURISTICS:
            show(planner.solve(task, search=search, heuristic=heuristic, explain=False))
    show(rl.solve_exactly(task, reward="goal"))
    for settings in ({}, {"reward": "goal", "alpha": 0.3, "seed": 2**40, "steps": 2000}):
        run = rl.learn(task, explain=False, **settings)
        show(run)
        print(ascii([row.values for row in run.q_table]))
for number in range(8):
    task = read(random_mdp(number).text)
    for method in ("exact", "lrtdp", "replan"):
        show(rl.solve(task, method=method, explain=False))
for task in (planner.load(MONKEY), read(random_mdp(3).text)):
    for agent in rl.compare(task, seeds=1, steps=3000).agents:
        show(agent.runs[0])
for agent in ("reinforce", "belief", "minimax"):
    show(rl.learn(read(random_mdp(3).text), agent=agent, steps=1000))
for name, hidden in (("corridor", "at"), ("umbrella", "weather")):
    for agent in ("dyna-q", "reinforce", "belief"):
        task = planner.load(DOMAINS / f"{name}.strips")
        show(rl.learn(task, agent=agent, hide=hidden, steps=1000))
print(sorted(rl.features(read(tower(4))).items()))
show(rl.solve_with_model(read(tower(6)), CHECKOUT / "tests/rl/blocks-format-1.npz"))
# Wide states, and a stop by counted work.
show(solve_packed(pack(read(ENDLESS)), [Strategy("bfs", work_limit=10**6)], planner.Budget()))
