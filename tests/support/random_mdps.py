"""Random small tasks with chance, solved by trying every policy. Nothing here uses the product."""

import random
from fractions import Fraction
from functools import cache
from itertools import product

SPLITS = [["1"], ["1"], ["1/2", "1/2"], ["0.9", "0.1"], ["1/3", "1/3"], ["0.25", "0.25", "0.5"]]

COSTS = [0, 0, 1, 1, 2, 7]
EXTREME_SPLITS = [
    ["0.000000000001", "0.000000000003"],
    ["1"],
    ["1/2", "1/2"],
    ["0.001"],
    ["0.000001", "0.999999"],
    ["0.001", "0.999"],
]
EXTREME_COSTS = [0, 1, 1, 1000, 1_000_000]


def solve(matrix, right):
    """Gauss-Jordan elimination in exact arithmetic."""
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for at in range(len(rows)):
        rows[at] = [value / rows[at][at] for value in rows[at]]
        for other, row in enumerate(rows):
            if other != at:
                rows[other] = [x - row[at] * y for x, y in zip(row, rows[at], strict=True)]
    return [row[-1] for row in rows]


class RandomMdp:
    """State 0 starts and the last is the goal. A state may have no actions, or only free ones."""

    def __init__(self, seed, is_extreme=False):
        costs, splits = (EXTREME_COSTS, EXTREME_SPLITS) if is_extreme else (COSTS, SPLITS)
        chance = random.Random(seed)
        self.goal = count = chance.randint(3, 6)
        self.actions = [
            [
                (
                    chance.choice(costs),
                    [(Fraction(p), chance.randint(0, count)) for p in chance.choice(splits)],
                )
                for _ in range(chance.choice([0, 1, 2, 2, 3]) if state else 3)
            ]
            for state in range(count)
        ]
        self.actions[0][0] = (1, [(Fraction(1, 2), 1), (Fraction(1, 2), 2)])
        policies = product(*(range(len(own)) or [None] for own in self.actions))
        self.success_rate, self.cost = max(
            map(self.value, policies), key=lambda pair: (pair[0], -(pair[1] or 0))
        )

    def _moves(self, state, action):
        """With what the probabilities leave over, nothing happens."""
        moves = self.actions[state][action][1]
        return [*moves, (1 - sum(p for p, _ in moves), state)]

    def value(self, policy):
        """Its chance, and its mean cost given success."""
        moves = {s: self._moves(s, a) for s, a in enumerate(policy) if a is not None}
        alive = [self.goal]
        for reached in alive:
            alive += [
                state
                for state in moves
                if state not in alive and any(p and to == reached for p, to in moves[state])
            ]
        states = sorted(alive[1:])
        if 0 not in states:
            return 0, None

        def step(source, target):
            return sum((p for p, to in moves[source] if to == target), Fraction(0))

        matrix = [[(one == other) - step(one, other) for other in states] for one in states]
        chances = solve(matrix, [step(state, self.goal) for state in states])
        paid = [self.actions[s][policy[s]][0] * p for s, p in zip(states, chances, strict=True)]
        return chances[0], solve(matrix, paid)[0] / chances[0]

    def policy_of(self, rows):
        """From the product's rows, each with a `step` named after its state and action."""
        policy = [None] * self.goal
        for row in rows:
            state, action = row.step.operator.name.split("-")[1:]
            policy[int(state)] = int(action)
        return policy

    @property
    def text(self):
        lines = [f"Initial Situation: at(st0)\nFinal Situation: at(st{self.goal})"]
        for state, own in enumerate(self.actions):
            for action, (cost, moves) in enumerate(own):
                lines.append(f"act-{state}-{action}() IF at(st{state}) COST {cost}")
                lines += [f" OUTCOME {p} ADD at(st{to}) DELETE at(st{state})" for p, to in moves]
        return "\n".join(lines)


random_mdp = cache(RandomMdp)
