"""Evaluates the Datalog program: joins answer its queries, and its rules run to a fixpoint."""

from collections.abc import Iterable

from planner.errors import LimitReached
from planner.grounding.database import Database
from planner.grounding.queries import Queries
from planner.language.model import EQUALS, Fact, Task
from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.runtime.sizes import GROUND_LIMIT
from planner.runtime.stack import Stack


class Joins:
    """A join always takes next the atom that has the fewest matches under the current binding.

    The indexes count matches exactly, so the order needs no estimates and follows the data.
    """

    def __init__(self, task: Task, queries: Queries, budget: Budget) -> None:
        self.budget = budget
        self.meter = budget
        self.queries = queries
        self.bodies = queries.bodies
        self.outputs = queries.outputs
        self.heads = queries.heads
        self.is_static = queries.is_static
        self.max_facts = budget.ground_limit
        self.database = Database(queries, len(task.objects), budget)
        self.pending = Stack(budget)  # the running query's literals, those that are met first
        self.results = Stack(budget)
        self.yields = Stack(budget, self.bodies.count)  # new facts of each rule, matches of others
        self.add_facts(task.initial)
        self.add_facts((EQUALS, name, name) for name in task.objects)
        for predicate, variable in queries.ranges.items():
            self.add_facts([(predicate, name) for name in task.objects_of(variable)])
        self.initial_count = self.database.facts.rows.count

    def add_facts(self, facts: Iterable[Fact]) -> None:
        predicates, slots = self.queries.predicates, self.queries.slots
        for fact in facts:
            self.meter.spend(50)
            if fact[0] in predicates:
                self.database.facts.push(predicates[fact[0]])
                for at in range(1, len(fact)):
                    self.database.facts.push(slots[fact[at]])
                self.database.facts.add()

    def saturate(self) -> None:
        """Semi-naive evaluation: each new fact is joined once, with those that came before it."""
        triggers = self._triggers()
        rule_of = Stack(self.budget)
        while self.database.published < self.initial_count:
            self.database.publish_next()
        for rule in range(self.bodies.count):
            for _ in range(self.bodies.length(rule)):
                rule_of.push(rule)
            if self.heads.length(rule):
                self._run(rule)
        while self.database.published < self.database.facts.rows.count:
            fact = self.database.publish_next()
            for filed in range(self.database.filed.count):
                key = self.database.filed.items[filed]
                if key >= triggers.count:
                    continue
                for at in range(triggers.starts[key], triggers.starts[key + 1]):
                    place = triggers.items[at]
                    if self.database.bind(self.bodies.items[place] >> 1, fact):
                        self._run(rule_of.items[place])
                    self.database.unbind(0)

    def collect(self, query: int) -> int:
        """Pushes the outputs of each match on `results`, and returns how many there are."""
        if query < 0:
            return 1
        self.yields.items[query] = 0
        self._run(query)
        return self.yields.items[query]

    def recall(self, query: int, first_result: int, match: int) -> None:
        """Binds the outputs as in one of the matches that were pushed from `first_result` on."""
        if query >= 0:
            start = self.outputs.starts[query]
            for at in range(self.outputs.length(query)):
                value = self.results.items[first_result + match * self.outputs.length(query) + at]
                self.database.values.items[self.outputs.items[start + at]] = value

    def forget(self, query: int, first_result: int) -> None:
        """Unbinds the outputs, and drops the matches."""
        if query >= 0:
            for at in range(self.outputs.starts[query], self.outputs.starts[query + 1]):
                self.database.clear(self.outputs.items[at])
            self.results.count = first_result

    def _triggers(self) -> Rows:
        """For each key, the places in `bodies` of the atoms that its new facts can match."""
        keys = Rows(self.budget)
        for rule in range(self.bodies.count):
            for place in range(self.bodies.starts[rule], self.bodies.starts[rule + 1]):
                atom = self.bodies.items[place] >> 1
                if self.heads.length(rule) and not self.is_static.items[atom]:
                    keys.push(self.database.add_key(atom))
                keys.end_row()
        return keys.inverted(self.database.sizes.count)

    def _run(self, query: int) -> None:
        self.pending.count = 0
        for at in range(self.bodies.starts[query], self.bodies.starts[query + 1]):
            self.pending.push(self.bodies.items[at])
        self._extend(query, 0)

    def _extend(self, query: int, met: int) -> None:
        """Finds all matches that extend the current binding, which satisfies `pending[:met]`."""
        self.meter.spend(10 * (1 + self.pending.count - met))
        best = best_key = -1
        for at in range(met, self.pending.count):
            literal = self.pending.items[at]
            columns = self.database.bound_columns(literal >> 1)
            if columns < 0:
                if (self.database.find(literal >> 1) < 0) != literal & 1:
                    break  # a fully bound literal is false
                self._swap(met, at)
                best = at if best == met else best
                met += 1
            elif not literal & 1:
                key = self.database.find_key(literal >> 1, columns)
                if key < 0 or self.database.sizes.items[key] == 0:
                    break  # an atom has no match
                if best < 0 or self.database.sizes.items[key] < self.database.sizes.items[best_key]:
                    best, best_key = at, key
        else:
            if best < 0:
                self._match(query)
            else:
                self._swap(met, best)
                self._join(query, met, best_key)

    def _join(self, query: int, met: int, key: int) -> None:
        """Binds the atom `pending[met]` to each of the key's facts in turn, and goes on."""
        atom, trail_length = self.pending.items[met] >> 1, self.database.trail.count
        entry = self.database.first_entries.items[key]
        while entry:
            if self.database.bind(atom, self.database.entry_facts.items[entry]):
                self._extend(query, met + 1)
            self.database.unbind(trail_length)
            entry = self.database.next_entries.items[entry]

    def _swap(self, one: int, other: int) -> None:
        literal = self.pending.items[one]
        self.pending.items[one] = self.pending.items[other]
        self.pending.items[other] = literal

    def _match(self, query: int) -> None:
        known = self.database.facts.rows.count
        for at in range(self.heads.starts[query], self.heads.starts[query + 1]):
            self.database.draft(self.heads.items[at])
            self.database.facts.add()
        if self.heads.length(query):
            self.meter.spend(10 * self.heads.length(query))
            self.yields.items[query] += self.database.facts.rows.count - known
        else:
            for at in range(self.outputs.starts[query], self.outputs.starts[query + 1]):
                self.results.push(self.database.values.items[self.outputs.items[at]])
            self.yields.items[query] += 1
        if max(known, self.yields.items[query]) > self.max_facts:
            raise self._too_many()

    def _too_many(self) -> LimitReached:
        yields = self.yields.to_list()
        name, position = self.queries.owners[yields.index(max(yields))]
        cause = (
            f"{name}{f' at {position}' if position.file else ''}. "
            "Give it fewer variables or more conditions"
        )
        return LimitReached(
            f"the task has more than {self.max_facts:,} ground facts and steps, most of them from "
            f"{'the start' if self.initial_count > max(yields) else cause}. "
            f"{GROUND_LIMIT.how_to_raise(self.max_facts)}"
        )
