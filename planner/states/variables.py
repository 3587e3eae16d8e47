"""Finite-domain (SAS+) variables: sets of facts of which at most one holds along any plan."""

from planner.grounding.ground_task import GroundTask
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.states.mutex_groups import disjoint_groups
from planner.states.mutexes import Mutexes
from planner.states.space import StateSpace


class Variables:
    """Each fact that is not derived is one value of one variable.

    Row `v` of `literals` has the literal of each value. If all of a variable's facts can be
    false, value 0 says so; its literal is the opposite of a lone fact, or else `always`.
    """

    def __init__(self, task: GroundTask, mutexes: Mutexes, budget: Budget) -> None:
        self.meter = budget
        self.mutexes = mutexes
        self.changes = mutexes.changes
        literal_count = self.changes.literals.count
        self.touched_by = self.changes.touched.inverted(literal_count)
        self.of_fact = Stack(budget, 0, [-1] * literal_count)
        self.value_of = Stack(budget, literal_count)
        self.has_none = Stack(budget)
        self.literals = Rows(budget)
        self.count = 0
        initial = set(task.initial)
        for group in disjoint_groups(task, set(range(task.basic_count)), budget):
            if len(group) > 1:
                self._add(group, initial)
        for fact in range(task.basic_count):
            if self.of_fact.items[fact] < 0:
                self._add(self._clique(fact, task.basic_count), initial)
        self.values = Stack(budget, self.count)

    def size(self, variable: int) -> int:
        return self.literals.length(variable)

    def read(self, space: StateSpace, state: int) -> None:
        """Leaves the state's values in `values`."""
        for variable in range(self.count):
            self.values.items[variable] = 0
        for at in range(space.find_facts(state)):
            fact = space.facts[at]
            self.values.items[self.of_fact.items[fact]] = self.value_of.items[fact]

    def is_among(self, variable: int, literals: Rows, row: int) -> bool:
        """Whether the row has one of the variable's facts."""
        at = literals.starts[row]
        while at < literals.starts[row + 1] and self.of_fact.items[literals.items[at]] != variable:
            at += 1
        return at < literals.starts[row + 1]

    def _clique(self, seed: int, basic_count: int) -> list[int]:
        """Grows by free facts that change together with a member, and exclude all members."""
        members, touched = Stack(self.meter, 0, [seed]), self.changes.touched
        done = 0
        while done < members.count:
            for operator in self.touched_by.row(members.items[done]):
                for fact in touched.row(operator):
                    if fact < basic_count and self._may_join(fact, members):
                        members.push(fact)
                self.meter.spend(100)
            done += 1
        return members.to_list()

    def _may_join(self, fact: int, members: Stack) -> bool:
        if self.of_fact.items[fact] >= 0:
            return False
        for at in range(members.count):
            if fact == members.items[at] or not self.mutexes.excludes(fact, members.items[at]):
                return False
        return True

    def _add(self, facts: list[int], initial: set[int]) -> None:
        for fact in facts:
            self.of_fact.items[fact] = self.count
        has_none = initial.isdisjoint(facts) or self._can_empty(facts)
        self.has_none.push(has_none)
        if has_none:
            opposite = self.changes.literals.opposites[facts[0]] if len(facts) == 1 else -1
            self.literals.push(opposite if opposite >= 0 else self.changes.literals.always)
        for fact in facts:
            self.value_of.items[fact] = self.literals.size - self.literals.starts[self.count]
            self.literals.push(fact)
        self.count = self.literals.end_row() + 1

    def _can_empty(self, facts: list[int]) -> bool:
        for fact in facts:
            for operator in self.touched_by.row(fact):
                if not self.is_among(self.count, self.changes.after, operator):
                    return True
        return False
