"""Structural symmetries: permutations of the facts that leave the rules and the goal unchanged.

They are searched for by individualising and refining (McKay and Piperno 2014), with the early end
of Darga, Sakallah and Markov 2008. Hashes only guide that search: each result is checked exactly.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Hashable
from functools import cached_property

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.search.colouring import Colouring
from planner.search.orbits import Orbits
from planner.states.space import StateSpace

type Symmetry = dict[int, int]  # has only the facts that it moves
_WORK_PER_FACT = 100  # of comparing two colourings in Python


def find_symmetries(task: GroundTask, budget: Budget, work: int) -> list[Symmetry]:
    """Generators of the symmetry group, or of a subgroup if the search misses some."""
    if 10 * (_WORK_PER_FACT * len(task.facts) + task.rules.preconditions.size) > work:
        return []  # too little for even one
    finder = _Finder(task, budget, budget.work + work)
    for colours, cell in reversed(finder.first_path()):
        finder.join(colours, cell)
    return finder.found


def orbits_of(space: StateSpace, symmetries: list[Symmetry]) -> Orbits | None:
    return Orbits(space, symmetries) if symmetries else None


class _Finder:
    def __init__(self, task: GroundTask, budget: Budget, end: int) -> None:
        self.found: list[Symmetry] = []
        self._task, self._budget, self._end = task, budget, end
        self._colouring = Colouring(task, budget)
        self._effects = task.rules.effects_by_operator()
        self._orbits = [{fact} for fact in range(len(task.facts))]

    def first_path(self) -> list[tuple[array[int], list[int]]]:
        """Ever finer colourings, each with the cell whose first fact the next one singles out."""
        path = []
        colours = self._refined(self._colouring.plain, -1)
        halfway = (self._budget.work + self._end) // 2
        while self._budget.work < halfway:
            sizes = Counter(colours)
            shared = next((colour for colour in colours if sizes[colour] > 1), None)
            if shared is None:
                break
            cell = [fact for fact, colour in enumerate(colours) if colour == shared]
            path.append((colours, cell))
            colours = self._refined(colours, cell[0])
        return path

    def join(self, colours: array[int], cell: list[int]) -> None:
        """Looks for symmetries that take the cell's first fact to each of the others."""
        first, *others = cell
        tried, left = {first}, self._refined(colours, first)
        for other in others:
            if self._orbits[other].isdisjoint(tried) and self._budget.work < self._end:
                tried.add(other)
                symmetry = self._match(left, self._refined(colours, other))
                if symmetry and self._is_symmetry(symmetry):
                    self._keep(symmetry)

    def _refined(self, colours: array[int], chosen: int) -> array[int]:
        self._budget.spend(_WORK_PER_FACT * len(colours))
        return self._colouring.refined(colours, chosen)

    def _match(self, left: array[int], right: array[int]) -> Symmetry | None:
        """A renaming that turns one colouring into the other, and moves few facts."""
        while (sizes := Counter(left)) == Counter(right) and self._budget.work < self._end:
            moved = [fact for fact in range(len(left)) if left[fact] != right[fact]]
            images = {right[fact]: fact for fact in reversed(moved)}
            unsettled = next((fact for fact in moved if sizes[left[fact]] > 1), None)
            if unsettled is None:
                return {fact: images[left[fact]] for fact in moved}
            image = images[left[unsettled]]
            left, right = self._refined(left, unsettled), self._refined(right, image)
        return None

    def _keep(self, symmetry: Symmetry) -> None:
        self.found.append(symmetry)
        for fact, image in symmetry.items():
            if image not in self._orbits[fact]:
                self._orbits[fact].update(self._orbits[image])
                for member in self._orbits[image]:
                    self._orbits[member] = self._orbits[fact]

    def _is_symmetry(self, symmetry: Symmetry) -> bool:
        plain = self._colouring.plain  # tells goals and derived facts from the others
        if any(plain[fact] != plain[image] for fact, image in symmetry.items()):
            return False
        rules = self._task.rules
        touched = {rule for fact in symmetry for rule in self._users[fact]}
        whole = {rules.owners.get(rule) if rules.is_effect(rule) else rule for rule in touched}
        before = {self._meaning(rule, lambda fact: fact) for rule in whole}
        return before == {self._meaning(rule, lambda f: symmetry.get(f, f)) for rule in whole}

    def _meaning(self, rule: int, renamed: Callable[[int], int]) -> Hashable:
        """A comparable form of an axiom, or of an operator with its conditional effects."""
        rules, costs = self._task.rules, self._task.costs
        self._budget.spend(2000)
        parts = (rules.preconditions, rules.negative_preconditions, rules.adds, rules.deletes)
        facts = tuple([frozenset(map(renamed, part.row(rule))) for part in parts])
        if rule >= rules.operator_count:
            return facts if rules.is_effect(rule) else (facts, rules.owners.get(rule))
        effects = frozenset([self._meaning(each, renamed) for each in self._effects.row(rule)])
        return facts, costs[rule], effects

    @cached_property
    def _users(self) -> list[list[int]]:
        rules, count = self._task.rules, len(self._task.facts)
        parts = (rules.preconditions, rules.negative_preconditions, rules.adds, rules.deletes)
        inverses = [part.inverted(count) for part in parts]
        return [[rule for rows in inverses for rule in rows.row(fact)] for fact in range(count)]
