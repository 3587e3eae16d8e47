"""Builds projections as products of factors, without the states that have a mutex."""

from array import array

from planner.heuristics.factors import Factors
from planner.heuristics.projection import Projection
from planner.runtime.budget import Budget
from planner.runtime.stack import Stack
from planner.runtime.tuple_table import TupleTable

MAX_STATES = 1_000_000
DEAD, ALIVE, GOAL = range(3)


class Projector:
    def __init__(self, factors: Factors, budget: Budget) -> None:
        self.meter = budget
        self.factors = factors
        self.variables = self.factors.variables
        self.kinds = Stack(budget)  # of each abstract state
        self.label_table = TupleTable(budget)  # a behaviour for each variable
        self.operators = Stack(budget)
        self.operator_labels = Stack(budget)
        self.is_listed = Stack(budget, self.factors.operator_count)
        self.sources = Stack(budget)
        self.targets = Stack(budget)
        self.label_ends = Stack(budget)

    def project(self, pattern: tuple[int, ...], max_transitions: int) -> Projection | None:
        """None if it is too large."""
        size = 1
        for variable in pattern:
            size *= self.variables.size(variable)
            if size > min(MAX_STATES, max_transitions):
                return None
        projection = Projection(pattern, size, self.meter)
        self.meter.spend(3000)
        self._find_states(projection)
        self._find_labels(projection)
        self.sources.count = self.targets.count = self.label_ends.count = 0
        for label in range(self.label_table.rows.count):
            if self.sources.count + self._count_transitions(projection, label) > max_transitions:
                return None
            self._find_transitions(projection, label)
        self._store(projection)
        return projection

    def _find_states(self, projection: Projection) -> None:
        """The states of the first variables are those in which the others have value 0."""
        goals = self.factors.goals
        self.kinds.count = 0
        self.kinds.push(GOAL)
        for place in range(len(projection.variables)):
            variable, known = projection.variables[place], self.kinds.count
            projection.multipliers[place] = known
            self.kinds.resize(known * self.variables.size(variable))
            for value in range(self.variables.size(variable) - 1, -1, -1):
                best = GOAL if goals.items[goals.starts[variable] + value] else ALIVE
                for state in range(known):
                    self.kinds.items[value * known + state] = min(self.kinds.items[state], best)
                self._remove_mutex_states(projection, place, value)
            self.meter.spend(2 * self.kinds.count)

    def _remove_mutex_states(self, projection: Projection, place: int, value: int) -> None:
        literals, pairs = self.variables.literals, self.variables.mutexes.pairs
        literal = literals.items[literals.starts[projection.variables[place]] + value]
        known = projection.multipliers[place]
        for earlier in range(place):
            variable, run = projection.variables[earlier], projection.multipliers[earlier]
            for other in range(literals.length(variable)):
                if not pairs.has(literal, literals.items[literals.starts[variable] + other]):
                    first = value * known + other * run
                    while first < (value + 1) * known:
                        for state in range(first, first + run):
                            self.kinds.items[state] = DEAD
                        first += run * literals.length(variable)

    def _find_labels(self, projection: Projection) -> None:
        changers = self.factors.changers
        self.label_table.clear()
        self.operators.count = self.operator_labels.count = 0
        for place in range(len(projection.variables)):
            variable = projection.variables[place]
            for at in range(changers.starts[variable], changers.starts[variable + 1]):
                if not self.is_listed.items[changers.items[at]]:
                    self.is_listed.items[changers.items[at]] = 1
                    self.operators.push(changers.items[at])
        for at in range(self.operators.count):
            operator = self.operators.items[at]
            self.is_listed.items[operator] = 0
            for place in range(len(projection.variables)):
                self.label_table.push(self.factors.behaviour(projection.variables[place], operator))
            self.operator_labels.push(self.label_table.add())
        self.meter.spend(self.operators.count * (10 + 3 * len(projection.variables)))

    def _count_transitions(self, projection: Projection, label: int) -> float:
        """Before mutexes. Conditional effects can make them many more than the states."""
        labels, behaviours = self.label_table.rows, self.factors.behaviours.rows
        count = 1.0
        for place in range(len(projection.variables)):
            count *= max(1, behaviours.length(labels.items[labels.starts[label] + place]) // 2)
        return count

    def _find_transitions(self, projection: Projection, label: int) -> None:
        """Multiplies the label's behaviours out, and keeps what is between alive states."""
        first, labels = self.sources.count, self.label_table.rows
        self.sources.push(0)
        self.targets.push(0)
        for place in range(len(projection.variables)):
            behaviour = labels.items[labels.starts[label] + place]
            self._multiply(first, behaviour, projection.multipliers[place])
        kept = first
        for at in range(first, self.sources.count):
            source, target = self.sources.items[at], self.targets.items[at]
            if self.kinds.items[source] != DEAD and self.kinds.items[target] != DEAD:
                self.sources.items[kept] = source
                self.targets.items[kept] = target
                kept += 1
        self.meter.spend(10 * len(projection.variables) + 2 * (self.sources.count - first))
        self.sources.count = self.targets.count = kept
        self.label_ends.push(kept)

    def _multiply(self, first: int, behaviour: int, multiplier: int) -> None:
        pairs = self.factors.behaviours.rows
        known, count = self.sources.count - first, pairs.length(behaviour) // 2
        self.sources.resize(first + known * count)
        self.targets.resize(first + known * count)
        for pair in range(count - 1, -1, -1):  # the first copy overwrites the originals
            before = multiplier * pairs.items[pairs.starts[behaviour] + 2 * pair]
            after = multiplier * pairs.items[pairs.starts[behaviour] + 2 * pair + 1]
            for at in range(first, first + known):
                self.sources.items[at + pair * known] = self.sources.items[at] + before
                self.targets.items[at + pair * known] = self.targets.items[at] + after

    def _store(self, projection: Projection) -> None:
        """Sorts the transitions by target."""
        count = self.sources.count
        projection.sources = array("i", [0]) * count
        projection.labels = array("i", [0]) * count
        for at in range(count):
            projection.starts[self.targets.items[at]] += 1
        for state in range(projection.size):
            projection.starts[state + 1] += projection.starts[state]
        first = 0
        for label in range(self.label_ends.count):
            for at in range(first, self.label_ends.items[label]):
                target = self.targets.items[at]
                projection.starts[target] -= 1
                projection.sources[projection.starts[target]] = self.sources.items[at]
                projection.labels[projection.starts[target]] = label
            first = self.label_ends.items[label]
        goal_count = 0
        for state in range(projection.size):
            if self.kinds.items[state] == GOAL:
                self.kinds.items[goal_count] = state
                goal_count += 1
        self.kinds.count = goal_count
        projection.goals = self.kinds.to_array()
        projection.operators = self.operators.to_array()
        projection.operator_labels = self.operator_labels.to_array()
        projection.label_costs = array("i", [0]) * self.label_ends.count
        self.meter.spend(4 * count + 2 * projection.size)
