"""Steps a second of the Gymnasium environments on 6 blocks, against pymimir's successor loop.

Each loop takes a random walk that was drawn beforehand, so that drawing it is not timed.
"""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import tasks
from measure import prepare, print_heading, print_row

STEPS, ROUNDS, EPISODE, VECTOR = 200_000, 5, 1000, 64
Loop = Callable[[], None]


def single(files: list[Path], wrapped: bool) -> Loop:
    import gymnasium

    import rl

    env = (
        gymnasium.make("rl.environment:Planning-v0", task=files)
        if wrapped
        else rl.PlanningEnv(files)
    )
    masks, chance, walk = env.unwrapped.action_masks, random.Random(0), []
    env.reset(seed=0)
    for _ in range(STEPS):
        walk.append(chance.choice(masks().nonzero()[0]))
        if any(env.step(walk[-1])[2:4]):
            env.reset()

    def loop() -> None:
        env.reset(seed=0)
        for action in walk:
            masks()
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    return loop


def vector(files: list[Path]) -> Loop:
    import numpy as np

    import rl

    env, chance, walk = rl.PlanningVectorEnv(files, VECTOR), np.random.default_rng(0), []
    env.reset(seed=0)
    for _ in range(STEPS // VECTOR):
        masks = env.action_masks()
        walk.append((masks * chance.random(masks.shape)).argmax(axis=1))
        env.step(walk[-1])

    def loop() -> None:
        env.reset(seed=0)
        for actions in walk:
            env.action_masks()
            env.step(actions)

    return loop


def peer(files: list[Path], mode: str, cached: bool) -> Loop:
    import pymimir

    start = pymimir.Problem(pymimir.Domain(files[0]), files[1], mode).get_initial_state()
    chance = random.Random(0)
    episodes = [[chance.randrange(720) for _ in range(EPISODE)] for _ in range(STEPS // EPISODE)]

    def loop() -> None:
        for episode in episodes:
            state = start
            for draw in episode:
                actions = state.generate_applicable_actions(cached)
                state = actions[draw % len(actions)].apply(state)

    return loop


def rate(loop: Loop) -> float:
    started = time.perf_counter()
    loop()
    return STEPS / (time.perf_counter() - started)


if __name__ == "__main__":
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        files = tasks.blocks(Path(folder), *tasks.random_blocks(6, 0))[1:]
        loops = {
            f"pymimir, {mode}{', cached' * cached}": peer(files, mode, cached)
            for mode in ("lifted", "grounded")
            for cached in (False, True)
        }
        loops["`PlanningEnv`"] = single(files, wrapped=False)
        loops["through `gymnasium.make`"] = single(files, wrapped=True)
        loops[f"`PlanningVectorEnv` of {VECTOR}"] = vector(files)
    turns = [[rate(loop) for loop in loops.values()] for _ in range(ROUNDS)]
    rates = dict(zip(loops, map(statistics.median, zip(*turns, strict=True)), strict=True))
    best_peer = max(value for name, value in rates.items() if name.startswith("pymimir"))
    print_heading("Loop", "Steps a second", "Ratio to the fastest peer")
    for name, value in rates.items():
        print_row(name, f"{value:,.0f}", f"{value / best_peer:.1f}")
