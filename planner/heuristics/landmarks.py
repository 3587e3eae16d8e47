"""Landmarks: literals that every plan makes true at some time. Found in the delete relaxation.

Zhu and Givan 2003, "Landmark extraction via planning graph propagation".
"""

from planner.heuristics.ff import FF
from planner.runtime.bit_rows import BitRows
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack

MAX_LABEL_BITS = 2**29  # past this, only the goals are taken
UNION, SHARED, OWN = range(3)  # rows of scratch


class Landmarks:
    """`literals` lists them. Row `n` of `needs` has those that hold just before `n` first does.

    Any relaxed plan has them all, so only the preconditions of one are candidates. A fact's label
    is the set of candidates that it cannot be reached without.
    """

    def __init__(self, ff: FF) -> None:
        """`ff` must last have estimated the start."""
        self.relaxed = ff.relaxed
        self.meter = budget = ff.space.budget
        self.candidates = Stack(budget, 0, self._candidates(ff.plan.to_list()))
        self.numbers = Stack(budget, 0, [-1] * self.relaxed.fact_count)
        for number in range(self.candidates.count):
            self.numbers.items[self.candidates.items[number]] = number
        self.literals = list(self.relaxed.literals.goal)
        self.needs = Rows(budget, [()] * len(self.literals))
        if self.relaxed.fact_count * self.candidates.count <= MAX_LABEL_BITS:
            self.labels = BitRows(self.relaxed.fact_count, self.candidates.count, budget)
            self.scratch = BitRows(3, self.candidates.count, budget)
            self.is_reached = Stack(budget, self.relaxed.fact_count)
            self.is_queued = Stack(budget, self.relaxed.fact_count)
            self.queue = Stack(budget)
            self._propagate(self.relaxed.literals.find_true(ff.space, 0))
            self._collect()

    def _candidates(self, rules: list[int]) -> list[int]:
        facts = {fact for rule in rules for fact in self.relaxed.preconditions.row(rule)}
        return sorted([fact for fact in facts if fact < self.relaxed.literals.always])

    def _propagate(self, true_count: int) -> None:
        self.scratch.clear(UNION)
        for at in range(true_count):
            self._offer(self.relaxed.literals.true[at])
        needed_by, adds = self.relaxed.needed_by, self.relaxed.adds
        done = 0
        while done < self.queue.count:
            fact = self.queue.items[done]
            self.is_queued.items[fact] = 0
            for at in range(needed_by.starts[fact], needed_by.starts[fact + 1]):
                rule = needed_by.items[at]
                if self._unite_preconditions(rule):
                    for add in range(adds.starts[rule], adds.starts[rule + 1]):
                        self._offer(adds.items[add])
            self.meter.spend(needed_by.length(fact) * (10 + 2 * self.labels.width))
            done += 1

    def _unite_preconditions(self, rule: int) -> bool:
        """Unites their labels in `UNION`. False if one is unreached, or still in the queue."""
        needs = self.relaxed.preconditions
        for at in range(needs.starts[rule], needs.starts[rule + 1]):
            if not self.is_reached.items[needs.items[at]] or self.is_queued.items[needs.items[at]]:
                return False
        self.scratch.clear(UNION)
        for at in range(needs.starts[rule], needs.starts[rule + 1]):
            self.scratch.unite(UNION, self.labels, needs.items[at])
        return True

    def _offer(self, fact: int) -> None:
        """Intersects the fact's label with `UNION` plus itself. Queues the fact if it changed."""
        self.scratch.copy(OWN, self.scratch, UNION)
        if self.numbers.items[fact] >= 0:
            self.scratch.add(OWN, self.numbers.items[fact])
        has_changed = True
        if self.is_reached.items[fact]:
            has_changed = self.labels.intersect(fact, self.scratch, OWN)
        else:
            self.is_reached.items[fact] = 1
            self.labels.copy(fact, self.scratch, OWN)
        if has_changed and not self.is_queued.items[fact]:
            self.is_queued.items[fact] = 1
            self.queue.push(fact)

    def _collect(self) -> None:
        found = self._members(self.labels, self.relaxed.goal)
        self.literals = [self.candidates.get(number) for number in found]
        places = {number: place for place, number in enumerate(found)}
        added_by = self.relaxed.adds.inverted(self.relaxed.fact_count)
        self.needs = Rows(self.meter)
        for literal in self.literals:
            shared = self._shared_preconditions(literal, added_by)
            self.needs.append([places[number] for number in shared if number in places])

    def _shared_preconditions(self, literal: int, added_by: Rows) -> list[int]:
        """The preconditions that all of the literal's possible first achievers share."""
        needs = self.relaxed.preconditions
        self.scratch.copy(SHARED, self.labels, literal)
        self.scratch.remove(SHARED, self.numbers.items[literal])
        for at in range(added_by.starts[literal], added_by.starts[literal + 1]):
            rule = added_by.items[at]
            if not self._unite_preconditions(rule):
                continue
            if not self.scratch.has(UNION, self.numbers.items[literal]):
                self.scratch.clear(OWN)
                for need in range(needs.starts[rule], needs.starts[rule + 1]):
                    if self.numbers.items[needs.items[need]] >= 0:
                        self.scratch.add(OWN, self.numbers.items[needs.items[need]])
                self.scratch.intersect(SHARED, self.scratch, OWN)
        self.meter.spend((1 + added_by.length(literal)) * (10 + 4 * self.labels.width))
        return self._members(self.scratch, SHARED)

    def _members(self, sets: BitRows, row: int) -> list[int]:
        members = []
        member = sets.next_member(row, 0)
        while member >= 0:
            members.append(member)
            member = sets.next_member(row, member + 1)
        return members
