"""Best-first width search (Lipovetzky and Geffner 2017), which seldom needs a relaxed plan."""

from array import array

from planner.heuristics.ff import FF
from planner.heuristics.goal_count import GoalCount
from planner.runtime.bit_rows import BitRows
from planner.runtime.bucket_queue import BucketQueue
from planner.runtime.stack import Stack
from planner.runtime.tuple_table import TupleTable
from planner.search.novelty import Novelty
from planner.search.search import Search
from planner.states.space import StateSpace


class Width(Search):
    """Expands the most novel state, and then the one with the fewest unmet goals.

    Novelty is measured within a partition: the states with as many unmet goals, whose paths have
    met as many relevant facts. Those come from a relaxed plan, made anew whenever a goal is met.
    """

    def __init__(self, space: StateSpace) -> None:
        super().__init__(space)
        budget = space.budget
        self.ff = FF(space, array("q", [1]) * len(space.task.costs))
        self.goal_count = GoalCount(space, array("q", [1]))
        self.novelty = Novelty(space)
        self.open_list = BucketQueue(budget)
        self.fact_count = space.task.basic_count
        self.fewest_unmet = len(space.task.facts)
        self.partitions = TupleTable(budget)
        self.new_facts = Stack(budget)
        self.parents = Stack(budget, 1)
        self.entries = Stack(budget, 1)  # of each state, once it is expanded
        self.here = BitRows(1, self.fact_count, budget)  # the facts of the one being expanded
        # For each entry (expanded state): the relevant facts still to meet, and the two counts.
        self.relevant = BitRows(1, self.fact_count, budget)
        self.unmet = Stack(budget)
        self.met = Stack(budget)
        self.open_list.push(0, 0, 0)

    def find_goal(self) -> int:
        while not self.must_pause() and self.open_list.bucket_count:
            state = self.open_list.pop()
            if self.space.is_goal(state):
                return state
            if self._enter(state):
                self._expand(state)
        return -1

    def parent_of(self, state: int) -> int:
        return self.parents.items[state]

    def _enter(self, state: int) -> bool:
        """Makes the state's entry, unless it is a dead end."""
        entry, unmet = self.unmet.count, self.goal_count.estimate(state)
        before = self.entries.items[self.parents.items[state]]
        self.relevant.make_room(entry + 1)
        met = 0
        if state == 0 or unmet < self.unmet.items[before]:
            if self.ff.estimate(state) < 0:
                return False
            for at in range(self.ff.plan.count):
                self._mark_relevant(entry, self.ff.plan.items[at])
        else:
            self.relevant.copy(entry, self.relevant, before)
            met = self.met.items[before]
        self.here.clear(0)
        self.space.meter.spend(50 + 8 * self.here.width)
        for at in range(self.space.find_facts(state)):
            fact = self.space.facts[at]
            self.here.add(0, fact)
            if self.relevant.has(entry, fact):
                self.relevant.remove(entry, fact)
                met += state != 0 and unmet >= self.unmet.items[before]
        if unmet < self.fewest_unmet:
            self.fewest_unmet = unmet
            self.advances += 1
        self.entries.items[state] = entry
        self.unmet.push(unmet)
        self.met.push(met)
        return True

    def _mark_relevant(self, entry: int, rule: int) -> None:
        needs = self.ff.preconditions
        for at in range(needs.starts[rule], needs.starts[rule + 1]):
            if needs.items[at] < self.fact_count:
                self.relevant.add(entry, needs.items[at])

    def _expand(self, state: int) -> None:
        self.expanded += 1
        entry = self.entries.items[state]
        partition = self._partition(self.unmet.items[entry], self.met.items[entry])
        self.novelty.rate(state, partition)
        for at in range(self.space.expand(state)):
            child = self.space.successors[at]
            if child == self.parents.count:
                self.parents.push(state)
                self.entries.push(0)
                self._open(child, entry, partition)

    def _open(self, state: int, entry: int, parents_partition: int) -> None:
        unmet, met = self.goal_count.estimate(state), self.met.items[entry]
        self.new_facts.count = 0
        count = self.space.find_facts(state)
        for at in range(count):
            fact = self.space.facts[at]
            if not self.here.words[fact >> 6] >> (fact & 63) & 1:
                self.new_facts.push(fact)
                met += self.relevant.has(entry, fact)
        self.space.meter.spend(40 + 3 * count)
        partition = self._partition(unmet, 0 if unmet < self.unmet.items[entry] else met)
        if partition == parents_partition:
            novelty = self.novelty.rate_successor(state, partition, self.new_facts)
        else:
            novelty = self.novelty.rate(state, partition)
        self.open_list.push(novelty if unmet else 0, unmet, state)

    def _partition(self, unmet: int, met: int) -> int:
        self.partitions.push(unmet)
        self.partitions.push(met)
        return self.partitions.add()
