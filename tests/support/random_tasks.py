"""Random small `.strips` tasks. Nothing here uses the product."""

import random
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from brute_force import BruteForce
from random_pddl import random_pddl

OBJECTS = ("one", "two", "three")
ARITIES = {"lit": 0, "wet": 0, "at": 1, "has": 1, "on": 2, "road": 2}
COSTS = ("1", "1", "2", "0", "0.5", "3.25")


class Rule(NamedTuple):
    variables: tuple
    needs: list
    forbids: list
    adds: list
    deletes: list
    cost: str


def _text(facts, prefix=""):
    return " ".join(f"{prefix}{fact[0]}({','.join(fact[1:])})" for fact in facts)


def _fill(facts, values):
    return {tuple(values.get(name, name) for name in fact) for fact in facts}


class RandomTask(BruteForce):
    def __init__(self, seed):
        self._random = chance = random.Random(seed)
        costs = COSTS if chance.random() < 0.7 else ("1",)
        self.rules = [self._rule(costs) for _ in range(chance.randint(3, 5))]
        roads = [("road", a, b) for a in OBJECTS for b in OBJECTS if chance.random() < 0.6]
        self.initial = frozenset([("at", "one"), *roads, *self._facts(OBJECTS, 1, 4)])
        self._steps = self._all_steps()
        self.explore()
        # Mostly facts of a state far from the start, so that plans are neither rare nor trivial.
        far = list(self.edges)[-1 - chance.randrange(min(3, len(self.edges)))]
        self.goal = sorted(far - self.initial)[:3] + self._facts(OBJECTS, 0, chance.random() < 0.3)
        self.negative_goal = sorted(self.initial - far)[: chance.randint(0, 1)]
        self.solve()

    def is_goal(self, state):
        return state.issuperset(self.goal) and state.isdisjoint(self.negative_goal)

    @property
    def text(self):
        lines = [
            f"Initial Situation: {_text(sorted(self.initial))} thing(one) thing(two) thing(three)",
            f"Final Situation: {_text(self.goal)} {_text(self.negative_goal, '!')}",
        ]
        for number, rule in enumerate(self.rules):
            differ = [
                f"{a} != {b}" for name, *pair in rule.forbids if name == "=" for a, b in [pair]
            ]
            forbids = [fact for fact in rule.forbids if fact[0] != "="]
            lines += [
                f"rule{number}({', '.join(rule.variables)})",
                f"  IF {_text(rule.needs)} {_text(forbids, '!')} {' '.join(differ)}",
                f"  ADD {_text(rule.adds)} DELETE {_text(rule.deletes)} COST {rule.cost}",
            ]
        return "\n".join(lines)

    def _facts(self, terms, fewest, most):
        count = self._random.randint(fewest, int(most))
        predicates = self._random.choices(list(ARITIES), [2, 2, 2, 3, 1, 0.3], k=count)
        return [(name, *self._random.choices(terms, k=ARITIES[name])) for name in predicates]

    def _rule(self, costs):
        chance = self._random
        terms = ("?a", "?b", "?a", "?b", chance.choice(OBJECTS))
        needs, adds, deletes = (self._facts(terms, 0, most) for most in (1, 1, 1))
        kind = chance.random()
        if kind < 0.4:  # moves, and exchanges below, make facts that exclude each other
            needs += [("at", "?a"), ("road", "?a", "?b")]
            adds.append(("at", "?b"))
            deletes.append(("at", "?a"))
        elif kind < 0.7:
            given, taken = self._facts(terms, 2, 2)
            needs, adds, deletes = [*needs, given], [taken], [given]
        else:
            adds += self._facts(terms, 1, 1)
        forbids = self._facts(terms, 0, chance.random() < 0.4)
        forbids += [("=", "?a", "?b")] * (chance.random() < 0.2)
        return Rule(("?a", "?b"), needs, forbids, adds, deletes, chance.choice(costs))

    def _all_steps(self):
        steps = []
        for number, rule in enumerate(self.rules):
            for objects in product(OBJECTS, repeat=2):
                values = dict(zip(rule.variables, objects, strict=True))
                lists = [_fill(facts, values) for facts in rule[1:5]]
                if not any(fact[0] == "=" and fact[1] == fact[2] for fact in lists[1]):
                    steps.append(
                        (f"(rule{number} {' '.join(objects)})", Fraction(rule.cost), lists)
                    )
        return steps

    def steps_from(self, state):
        return [
            (code, cost, frozenset((state - deletes) | adds))
            for code, cost, (needs, forbids, adds, deletes) in self._steps
            if needs <= state and state.isdisjoint(forbids)
        ]


random_task = cache(RandomTask.first_of_series)


def mixed_tasks(count):
    """For `parametrize`: makers of that many `.strips` tasks, and as many in PDDL."""
    return [(maker, number) for maker in (random_task, random_pddl) for number in range(count)]
