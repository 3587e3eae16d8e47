"""The yardstick: Q-learning as one writes it in plain Python, with dicts and cached successors.

It has the defaults of `plan learn`, and the grid built in. Arguments: the side, and the steps.
"""

import random
import sys

ALPHA, GAMMA, EPSILON = 1.0, 1.0, 0.1


def learn(side: int, steps: int) -> float:
    """The value of the start."""
    goal = side * side - 1
    chance = random.Random(0)
    successors: dict[int, list[int]] = {}
    q: dict[int, list[float]] = {goal: [0.0]}

    def discover(cell: int) -> list[float]:
        row, column = divmod(cell, side)
        moves = ((row, column + 1), (row, column - 1), (row + 1, column), (row - 1, column))
        successors[cell] = [r * side + c for r, c in moves if 0 <= r < side and 0 <= c < side]
        q[cell] = [0.0] * len(successors[cell])
        return q[cell]

    discover(0)
    luby_round = luby = 1
    while steps:
        state = 0
        for _ in range(min(32 * luby, steps)):
            values = q[state]
            if chance.random() < EPSILON:
                action = chance.randrange(len(values))
            else:
                action = values.index(max(values))
            state = successors[state][action]
            target = -1 + GAMMA * max(q.get(state) or discover(state))
            values[action] += ALPHA * (target - values[action])
            steps -= 1
            if state == goal:
                break
        ends_round = luby_round & -luby_round == luby
        luby_round, luby = (luby_round + 1, 1) if ends_round else (luby_round, 2 * luby)
    return max(q[0])


if __name__ == "__main__":
    print(learn(int(sys.argv[1]), int(sys.argv[2])))
