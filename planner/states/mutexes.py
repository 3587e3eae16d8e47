"""Mutexes: pairs of literals that never hold together in a plan, by h^2 forward and backward.

Alcazar and Torralba 2015, "A reminder about the importance of computing and exploiting
invariants in planning".
"""

from planner.grounding.ground_task import GroundTask
from planner.runtime import machine
from planner.runtime.bit_rows import BitRows
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.states.changes import Changes

MAX_FACTS = 16_000  # the pairs then take up to 256 MB
MAX_PASSES = 10
COMPATIBLE, ALLOWED = range(2)  # rows of scratch


def mutex_work(task: GroundTask) -> float:
    """Roughly what `Mutexes` will take."""
    facts, rules = len(task.facts), task.rules
    if facts > MAX_FACTS:
        return float("inf")
    return 10 * facts * facts + (rules.preconditions.size + rules.adds.size) * (facts // 4 + 300)


class Mutexes:
    """A state is alive if some plan passes through it.

    Row `p` of `pairs` has every literal that an alive state has with `p`, and perhaps more.
    `is_alive` is 1 for every operator that some plan has, and perhaps for more.
    """

    def __init__(self, task: GroundTask, budget: Budget) -> None:
        self.meter = budget
        self.changes = Changes(task, budget)
        literals = self.changes.literals
        self.count = literals.count
        self.pairs = BitRows(self.count, self.count, budget)
        self.reached = BitRows(self.count, self.count, budget)
        self.scratch = BitRows(2, self.count, budget)
        self.is_alive = Stack(budget, 0, [1] * task.rules.operator_count)
        self.is_used = Stack(budget, self.is_alive.count)
        self.visits = Stack(budget, self.is_alive.count)  # the last sweep that tried each operator
        self.growths = Stack(budget, self.count)  # and that added to each row
        self.sweep = 0
        initial = set(task.initial)
        false = [fact for fact in literals.negated.to_list() if fact not in initial]
        start = [*initial, *[literals.opposite(fact) for fact in false]]
        self.ends = Rows(budget)  # the start, and the goal
        for end in (start, literals.goal):
            basic = [literal for literal in end if self.changes.is_basic(literal)]
            self.ends.append([*basic, literals.always])
        for literal in range(self.count):
            self.pairs.fill(literal)
        for done in range(MAX_PASSES):
            if not self._run_pass(done % 2 == 0) and done > 0:
                break

    def excludes(self, literal: int, other: int) -> bool:
        """Whether no alive state has both. Nothing is known of derived literals."""
        changes = self.changes
        return (
            not self.pairs.has(literal, other)
            and changes.is_basic(literal)
            and changes.is_basic(other)
        )

    def find_compatible(self, literals: Rows, row: int, target: BitRows, target_row: int) -> None:
        """Fills the target with the literals that may hold together with all of the row's."""
        _intersection(self.pairs, literals, row, target, target_row)

    def _run_pass(self, forward: bool) -> bool:
        """Keeps what h^2 reaches from the start, or the goal. Returns whether it pruned any."""
        self._seed(forward)
        has_grown = True
        while has_grown:
            self.sweep += 1
            has_grown = False
            for operator in range(self.is_alive.count):
                if self.is_alive.items[operator] and self._extend(operator, forward):
                    has_grown = True
        _intersection(self.reached, self.ends, forward, self.scratch, COMPATIBLE)
        is_solvable = _has_all(self.scratch, COMPATIBLE, self.ends, forward)
        has_lost = False
        for operator in range(self.is_alive.count):
            if self.is_alive.items[operator] and not (is_solvable and self.is_used.items[operator]):
                self.is_alive.items[operator] = 0
                has_lost = True
            self.is_used.items[operator] = 0
        for literal in range(self.count):
            if self.pairs.intersect(literal, self.reached, literal):
                has_lost = True
        return has_lost

    def _seed(self, forward: bool) -> None:
        """Reaches the pairs of the start, or all that may hold at a goal."""
        if forward:
            self.scratch.clear(COMPATIBLE)
            for at in range(self.ends.starts[1]):
                self.scratch.add(COMPATIBLE, self.ends.items[at])
        else:
            self.find_compatible(self.ends, 1, self.scratch, COMPATIBLE)
        self.sweep += 1
        for literal in range(self.count):
            self.growths.items[literal] = self.sweep
            self.reached.clear(literal)
            if self.scratch.has(COMPATIBLE, literal):
                self.reached.copy(literal, self.scratch, COMPATIBLE)
                self.reached.intersect(literal, self.pairs, literal)
        self.meter.spend(2 * self.count * self.pairs.width)

    def _extend(self, operator: int, forward: bool) -> bool:
        """Pairs the operator's effects with all that may hold too. Returns whether any is new."""
        changes = self.changes
        if not self._needs_another_try(changes.before if forward else changes.after, operator):
            return False
        if forward:
            return self._apply(operator, changes.before, changes.after, changes.gained, True)
        return self._apply(operator, changes.after, changes.before, changes.touched, False)

    def _needs_another_try(self, near: Rows, operator: int) -> bool:
        """Whether its conditions are reached, and one has new partners since the last try."""
        self.meter.spend(6)
        first, latest = near.items[near.starts[operator]], 0
        for at in range(near.starts[operator], near.starts[operator + 1]):
            if not self.reached.has(first, near.items[at]):
                return False
            latest = max(latest, self.growths.items[near.items[at]])
        return latest >= self.visits.items[operator]

    def _apply(self, operator: int, near: Rows, far: Rows, fresh: Rows, forward: bool) -> bool:
        self.visits.items[operator] = self.sweep
        size = near.length(operator) + far.length(operator) + fresh.length(operator)
        self.meter.spend(size * (4 + self.pairs.width // 2))
        scratch, lost = self.scratch, self.changes.lost
        _intersection(self.reached, near, operator, scratch, COMPATIBLE)
        _intersection(self.pairs, far, operator, scratch, ALLOWED)
        if not (
            _has_all(scratch, COMPATIBLE, near, operator)
            and _has_all(scratch, ALLOWED, far, operator)
        ):
            return False
        self.is_used.items[operator] = 1
        if forward:
            for at in range(lost.starts[operator], lost.starts[operator + 1]):
                scratch.remove(COMPATIBLE, lost.items[at])
        for at in range(fresh.starts[operator], fresh.starts[operator + 1]):
            scratch.add(COMPATIBLE, fresh.items[at])
        scratch.intersect(COMPATIBLE, scratch, ALLOWED)
        found = 0
        for at in range(fresh.starts[operator], fresh.starts[operator + 1]):
            if scratch.has(COMPATIBLE, fresh.items[at]):
                found += self._pair_up(fresh.items[at])
        self.meter.spend(3 * found)
        return found > 0

    def _pair_up(self, literal: int) -> int:
        found = 0
        width = self.pairs.width
        for word in range(width):
            at = literal * width + word
            new = self.scratch.words[word] & self.pairs.words[at] & ~self.reached.words[at]
            self.reached.words[at] |= new
            while new:
                other = 64 * word + machine.lowest_bit(new)
                new &= new - 1
                self.reached.add(other, literal)
                self.growths.items[other] = self.growths.items[literal] = self.sweep
                found += 1
        return found


def _intersection(pairs: BitRows, literals: Rows, row: int, target: BitRows, into: int) -> None:
    target.copy(into, pairs, literals.items[literals.starts[row]])
    for at in range(literals.starts[row] + 1, literals.starts[row + 1]):
        target.intersect(into, pairs, literals.items[at])


def _has_all(sets: BitRows, which: int, literals: Rows, row: int) -> bool:
    at = literals.starts[row]
    while at < literals.starts[row + 1] and sets.has(which, literals.items[at]):
        at += 1
    return at == literals.starts[row + 1]
