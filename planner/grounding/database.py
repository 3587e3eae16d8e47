"""Facts as tuples of integers, with an index for each way in which joins look them up."""

from planner.grounding.queries import Queries
from planner.runtime.budget import Budget
from planner.runtime.stack import Stack
from planner.runtime.tuple_table import TupleTable

UNBOUND = -1
END = 0  # entries count from 1
ALL_BOUND = -1
KEY_COLUMNS = 30  # later columns are compared, but not indexed


class Database:
    """A fact is its predicate and then its objects. Joins see only the first `published` facts.

    Atoms are read under `values`, which has an object or `UNBOUND` for each slot. An index is a
    predicate and a set of columns, as bits. A key is an index and a value for each column, and
    has a linked list of entries: the facts that match.
    """

    def __init__(self, queries: Queries, object_count: int, budget: Budget) -> None:
        self.meter = budget
        self.atoms = queries.atoms
        self.values = Stack(budget)
        for slot in range(len(queries.slots)):
            self.values.push(slot if slot < object_count else UNBOUND)
        self.trail = Stack(budget)  # the slots that `bind` has filled
        self.facts = TupleTable(budget)
        self.published = 0
        self.filed = Stack(budget)  # the keys of the fact that was published last
        self.index_columns = Stack(budget)
        self.next_indexes = Stack(budget)  # of the same predicate. Index `p` is all facts of `p`.
        self.keys = TupleTable(budget)
        self.first_entries = Stack(budget)
        self.last_entries = Stack(budget)
        self.sizes = Stack(budget)
        self.entry_facts = Stack(budget, 1)
        self.next_entries = Stack(budget, 1)
        for predicate in range(len(queries.predicates)):
            self.index_columns.push(0)
            self.next_indexes.push(-1)
            self.keys.push(predicate)
            self._add_key()  # so key `p` has all facts of `p`

    def draft(self, atom: int) -> None:
        """Drafts the fact of an atom without unbound variables in `facts`."""
        self.facts.push(self.atoms.items[self.atoms.starts[atom]])
        for at in range(self.atoms.starts[atom] + 1, self.atoms.starts[atom + 1]):
            self.facts.push(self.values.items[self.atoms.items[at]])

    def find(self, atom: int) -> int:
        """The atom's fact, or -1."""
        self.draft(atom)
        fact = self.facts.find()
        return fact if fact < self.published else -1

    def publish_next(self) -> int:
        fact = self.published
        self.published += 1
        self.filed.count = 0
        index = self.facts.rows.items[self.facts.rows.starts[fact]]
        while index >= 0:
            self.filed.push(self._file(fact, index))
            index = self.next_indexes.items[index]
        return fact

    def bound_columns(self, atom: int) -> int:
        """As bits, or -1 if all are bound."""
        columns = 0
        is_open = False
        first = self.atoms.starts[atom] + 1
        for column in range(self.atoms.starts[atom + 1] - first):
            if self.values.items[self.atoms.items[first + column]] == UNBOUND:
                is_open = True
            elif column < KEY_COLUMNS:
                columns |= 1 << column
        return columns if is_open else ALL_BOUND

    def find_key(self, atom: int, columns: int) -> int:
        """The key of the facts that match the atom in those columns, or -1 if it never had any."""
        if columns == 0:
            return self.atoms.items[self.atoms.starts[atom]]
        self._draft_key(atom, columns)
        return self.keys.find()

    def add_key(self, atom: int) -> int:
        """The key under which every fact that matches the atom's objects will be filed."""
        columns = self.bound_columns(atom)
        if columns == ALL_BOUND:
            columns = (1 << min(self.atoms.length(atom) - 1, KEY_COLUMNS)) - 1
        self._draft_key(atom, columns)
        return self._add_key()

    def bind(self, atom: int, fact: int) -> bool:
        """Gives the atom's unbound variables the fact's objects. False if the two differ."""
        shift = self.facts.rows.starts[fact] - self.atoms.starts[atom]
        for at in range(self.atoms.starts[atom] + 1, self.atoms.starts[atom + 1]):
            slot = self.atoms.items[at]
            if self.values.items[slot] == UNBOUND:
                self.values.items[slot] = self.facts.rows.items[at + shift]
                self.trail.push(slot)
            elif self.values.items[slot] != self.facts.rows.items[at + shift]:
                return False
        return True

    def unbind(self, trail_length: int) -> None:
        while self.trail.count > trail_length:
            self.clear(self.trail.pop())

    def clear(self, slot: int) -> None:
        self.values.items[slot] = UNBOUND

    def _draft_key(self, atom: int, columns: int) -> None:
        self.keys.push(self._index(self.atoms.items[self.atoms.starts[atom]], columns))
        at = self.atoms.starts[atom] + 1
        while columns:
            if columns & 1:
                self.keys.push(self.values.items[self.atoms.items[at]])
            columns >>= 1
            at += 1

    def _index(self, predicate: int, columns: int) -> int:
        index = predicate
        while index >= 0 and self.index_columns.items[index] != columns:
            index = self.next_indexes.items[index]
        if index >= 0:
            return index
        index = self.index_columns.count
        self.index_columns.push(columns)
        self.next_indexes.push(self.next_indexes.items[predicate])
        self.next_indexes.items[predicate] = index
        entry = self.first_entries.items[predicate]
        while entry != END:
            self._file(self.entry_facts.items[entry], index)
            entry = self.next_entries.items[entry]
        return index

    def _file(self, fact: int, index: int) -> int:
        self.meter.spend(20)
        key = index
        columns = self.index_columns.items[index]
        if columns:
            self.keys.push(index)
            at = self.facts.rows.starts[fact] + 1
            while columns:
                if columns & 1:
                    self.keys.push(self.facts.rows.items[at])
                columns >>= 1
                at += 1
            key = self._add_key()
        entry = self.entry_facts.count
        self.entry_facts.push(fact)
        self.next_entries.push(END)
        if self.sizes.items[key] == 0:
            self.first_entries.items[key] = entry
        else:
            self.next_entries.items[self.last_entries.items[key]] = entry
        self.last_entries.items[key] = entry
        self.sizes.items[key] += 1
        return key

    def _add_key(self) -> int:
        key = self.keys.add()
        if key == self.sizes.count:
            self.first_entries.push(END)
            self.last_entries.push(END)
            self.sizes.push(0)
        return key
