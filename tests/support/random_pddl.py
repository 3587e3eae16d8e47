"""Random small tasks with ADL and derived predicates. Nothing here uses the product."""

import random
from fractions import Fraction
from functools import cache
from itertools import product

from brute_force import BruteForce

OBJECTS = {"one": "cup", "two": "mug", "three": "wok"}
RANGES = {
    "object": list(OBJECTS),
    "cup": ["one", "two"],  # a mug is a cup
    "(either mug wok)": ["two", "three"],
    "ghost": [],
}
CHANGING = {"lit": 0, "wet": 0, "at": 1, "has": 1}
STATIC = {"road": 2, "big": 1, "=": 2}
DERIVED = {"near": 1, "linked": 2, "safe": 1}
STRATA = [["near", "linked"], ["safe"]]
ARITIES = CHANGING | STATIC | DERIVED


def text(formula):
    if isinstance(formula, str):
        return formula
    if isinstance(formula, dict):
        return f"({' '.join(f'{name} - {kind}' for name, kind in formula.items())})"
    return f"({' '.join(map(text, formula))})"


def bindings(variables, outer):
    for objects in product(*(RANGES[kind] for kind in variables.values())):
        yield outer | dict(zip(variables, objects, strict=True))


def holds(formula, facts, values):
    head, *parts = formula
    if head in ("forall", "exists"):
        results = (holds(parts[1], facts, inner) for inner in bindings(parts[0], values))
        return all(results) if head == "forall" else any(results)
    if head in ("and", "or"):
        return (all if head == "and" else any)(holds(part, facts, values) for part in parts)
    if head == "not":
        return not holds(parts[0], facts, values)
    if head == "imply":
        return not holds(parts[0], facts, values) or holds(parts[1], facts, values)
    names = [values.get(part, part) for part in parts]
    return names[0] == names[1] if head == "=" else (head, *names) in facts


def changes(effect, facts, values):
    head, *parts = effect
    if head == "and":
        for part in parts:
            yield from changes(part, facts, values)
    elif head == "forall":
        for inner in bindings(parts[0], values):
            yield from changes(parts[1], facts, inner)
    elif head == "when":
        if holds(parts[0], facts, values):
            yield from changes(parts[1], facts, values)
    else:
        atom = parts[0] if head == "not" else effect
        yield head != "not", tuple(values.get(name, name) for name in atom)


class RandomPddl(BruteForce):
    def __init__(self, seed):
        self._random = chance = random.Random(seed)
        self.rules = [
            self._rule(name, level) for level, names in enumerate(STRATA) for name in names
        ]
        self.rules.append(self._rule("near", 0))
        self.actions = [self._action() for _ in range(chance.randint(2, 4))]
        self.tolls = {
            name: chance.choice(["0", "1", "2.5"]) for name in chance.sample([*OBJECTS], 2)
        }
        facts = [
            (name, *objects)
            for name in [*CHANGING, "road", "big"]
            for objects in product(OBJECTS, repeat=ARITIES[name])
        ]
        self.initial = frozenset(
            [("at", "one"), *(f for f in facts if f[0] != "at" and chance.random() < 0.4)]
        )
        self.explore()
        far = self.completed(list(self.edges)[-1])
        goals = [self._condition([], 2) for _ in range(4)]
        self.goal = (
            "and",
            *(g if holds(g, far, {}) or chance.random() < 0.1 else ("not", g) for g in goals),
        )
        self.solve()

    def completed(self, state):
        """The state with its derived facts."""
        facts = set(state)
        for names in STRATA:
            known = -1
            while known < len(facts):
                known = len(facts)
                for name, variables, body in self.rules:
                    for values in bindings(variables, {}) if name in names else ():
                        if holds(body, facts, values):
                            facts.add((name, *values.values()))
        return facts

    def is_goal(self, state):
        return holds(self.goal, self.completed(state), {})

    def steps_from(self, state):
        facts, steps = self.completed(state), []
        for number, (variables, condition, effect, cost) in enumerate(self.actions):
            for values in bindings(variables, {}):
                amount = self.tolls.get(values["?a"]) if cost == "(toll ?a)" else cost
                if amount and holds(condition, facts, values):
                    made = list(changes(effect, facts, values))
                    kept = state.difference(fact for adds, fact in made if not adds)
                    successor = kept.union(fact for adds, fact in made if adds)
                    code = f"(act{number} {' '.join(values.values())})"
                    steps.append((code, Fraction(amount), successor))
        return steps

    @property
    def text(self):
        predicates = [(n, *["?x"] * arity) for n, arity in ARITIES.items() if n != "="]
        lines = [
            "(define (domain random) (:types mug - cup wok ghost)",
            f"(:constants {text(OBJECTS)[1:]} (:predicates {text(predicates)[1:]}",
            "(:functions (total-cost) (toll ?x))",
            *(f"(:derived ({n} {text(head)[1:]} {text(body)})" for n, head, body in self.rules),
            *(
                f"(:action act{number} :parameters {text(variables)}\n"
                f" :precondition {text(condition)}\n"
                f" :effect (and {text(effect)} (increase (total-cost) {cost})))"
                for number, (variables, condition, effect, cost) in enumerate(self.actions)
            ),
            ") (define (problem random) (:domain random)",
            f"(:init {text(sorted(self.initial))[1:-1]}",
            *(f"(= (toll {name}) {value})" for name, value in self.tolls.items()),
            f") (:goal {text(self.goal)}) (:metric minimize (total-cost)))",
        ]
        return "\n".join(lines)

    def _variables(self, names):
        return {name: self._random.choices([*RANGES], [6, 3, 3, 0.3])[0] for name in names}

    def _quantified(self):
        """They may hide a variable that is in scope."""
        return self._variables(
            self._random.sample(["?u", "?v", "?w", "?a"], self._random.choice([1, 1, 2]))
        )

    def _atom(self, scope, predicates):
        name = self._random.choice([*predicates])
        terms = [*scope, *scope[-2:] * 2, self._random.choice([*OBJECTS])]
        return (name, *self._random.choices(terms, k=ARITIES[name]))

    def _condition(self, scope, depth, level=None, positive=True):
        """In a rule of the stratum `level`, that stratum's own predicates are never negated."""
        chance = self._random
        if depth == 0 or chance.random() < 0.2:
            derived = [
                name
                for names in STRATA[: 2 if level is None else level + positive]
                for name in names
            ]
            return self._atom(scope, [*CHANGING, *CHANGING, *STATIC, *derived])
        head = chance.choice(["and", "and", "or", "or", "not", "imply", "forall", "exists"])
        if head in ("forall", "exists"):
            variables = self._quantified()
            return (
                head,
                variables,
                self._condition(
                    [*scope, *variables], depth - chance.randint(0, 1), level, positive
                ),
            )
        signs = {"not": [not positive], "imply": [not positive, positive]}.get(head)
        signs = signs or [positive] * chance.choice([0, 2, 2, 2, 2, 2, 3, 3, 3])
        return (head, *(self._condition(scope, depth - 1, level, sign) for sign in signs))

    def _rule(self, name, level):
        variables = self._variables(["?a", "?b"][: ARITIES[name]])
        return name, variables, self._condition([*variables], 2, level)

    def _effect(self, scope, depth):
        chance = self._random
        kind = chance.random() if depth else 1
        if kind < 0.3:
            return "when", self._condition(scope, 1), self._effect(scope, depth - 1)
        if kind < 0.45:
            variables = self._quantified()
            return "forall", variables, self._effect([*scope, *variables], depth - 1)
        if kind < 0.6:
            return "and", self._effect(scope, depth - 1), self._effect(scope, depth - 1)
        atom = self._atom(scope, ["lit", "wet", "has", "has", *["at"] * (chance.random() < 0.3)])
        return atom if chance.random() < 0.6 else ("not", atom)

    def _action(self):
        variables = self._variables(["?a", "?b"])
        condition = self._condition([*variables], 2)
        effect = ("and", self._effect([*variables], 3), self._effect([*variables], 1))
        if self._random.random() < 0.4:  # a move, which makes facts that exclude each other
            condition = ("and", ("at", "?a"), condition)
            effect += (("not", ("at", "?a")), ("at", "?b"))
        return variables, condition, effect, self._random.choice(["1", "1", "0", "3", "(toll ?a)"])


random_pddl = cache(RandomPddl.first_of_series)
