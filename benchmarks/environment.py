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
PEER_EPISODES = 30  # fewer steps, since its slowest loop would take minutes
Loop = Callable[[], int]  # returns how many steps it took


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

    def loop() -> int:
        env.reset(seed=0)
        for action in walk:
            masks()
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return STEPS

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

    def loop() -> int:
        env.reset(seed=0)
        for actions in walk:
            env.action_masks()
            env.step(actions)
        return STEPS

    return loop


def peer(files: list[Path], generator: str, all_successors: bool) -> Loop:
    import pymimir

    start = pymimir.Problem.from_files(*files, generator=generator).initial_state
    chance = random.Random(0)
    episodes = [[chance.randrange(720) for _ in range(EPISODE)] for _ in range(PEER_EPISODES)]

    def loop() -> int:
        for episode in episodes:
            state = start
            for draw in episode:
                if all_successors:
                    successors = state.successor_states()
                    state = successors[draw % len(successors)][1]
                else:
                    actions = state.applicable_actions()
                    state = actions[draw % len(actions)].apply(state)
        return PEER_EPISODES * EPISODE

    return loop


def rate(loop: Loop) -> float:
    started = time.perf_counter()
    return loop() / (time.perf_counter() - started)


if __name__ == "__main__":
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        files = tasks.blocks(Path(folder), *tasks.random_blocks(6, 0))[1:]
        loops = {
            f"pymimir, {generator}, `{method}`": peer(files, generator, method != "apply")
            for generator in ("lifted", "grounded")
            for method in ("apply", "successor_states")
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
