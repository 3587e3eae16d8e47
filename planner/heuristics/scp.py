"""Pattern databases under saturated cost partitioning, which improve as the search goes on.

Seipp 2021, "Online saturated cost partitioning for classical planning".
"""

from array import array

from planner.grounding.ground_task import MAX_COST, GroundTask
from planner.heuristics.factors import Factors
from planner.heuristics.heuristic import Heuristic
from planner.heuristics.partitions import Partitions
from planner.heuristics.pattern_choice import PatternChoice
from planner.states.mutexes import Mutexes, mutex_work
from planner.states.space import StateSpace
from planner.states.variables import Variables

MAX_PREPARATION = 2 * 10**9  # of work; past it, the estimate is 0
MAX_ENTRIES = 50_000_000  # of all tables
MAX_OPERATOR_COST = 2**20  # so that distances fit 30 bits
FIRST_ROUND_WORK = 5_000_000  # for choosing patterns before the search starts
STATE_WORK = 100  # that a search spends on a state, beside the estimate
SHARE = 0.5  # of the search's work, for patterns, and as much again for partitionings


def preparation_work(task: GroundTask) -> float:
    return mutex_work(task) + 4 * len(task.facts) * len(task.steps)


class SaturatedCosts(Heuristic):
    """The highest of several sums of abstract distances.

    `full_estimate` spends a share of the search's work on new patterns, and on new partitionings.
    """

    admissible = True
    has_cheap_estimate = True

    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        super().__init__(space, costs)
        task, budget = space.task, space.budget
        self.unit = max(costs, default=0) // (MAX_OPERATOR_COST + 1) + 1
        coarse = [cost // self.unit for cost in costs]  # rounded down, to stay admissible
        self.max_total = MAX_COST // self.unit
        self.partitions = Partitions(coarse, budget)
        self.last_best = 0  # the partitioning that was best in the last full estimate
        self.pattern_credit = self.partition_credit = 0.0
        self.is_ready = preparation_work(task) <= MAX_PREPARATION
        if self.is_ready:
            self.variables = Variables(task, Mutexes(task, budget), budget)
            facts = [fact for fact in task.goal + task.negative_goal if fact < task.basic_count]
            goal = sorted({self.variables.of_fact.get(fact) for fact in facts})
            choice = PatternChoice(Factors(self.variables, budget), goal, coarse, budget)
            self.rounds = choice.rounds(FIRST_ROUND_WORK)
            self.improve([0])

    def improve(self, states: list[int]) -> None:
        """Adds a round of patterns and a partitioning for each of the states."""
        for state in states:
            self._look_at(state)
            self._add_patterns()
            self.partitions.add_partition()

    def estimate(self, state: int) -> int:
        if not self.is_ready:
            return 0
        self._look_at(state)
        return self._in_true_units(self._best_value(self.max_total))

    def cheap_estimate(self, state: int, parent: int, operator: int) -> int:
        if not self.is_ready:
            return 0
        self._look_at(state)
        self._spend(3 * self.partitions.entries.length(self.last_best))
        return self._in_true_units(self.partitions.value(self.last_best))

    def full_estimate(self, state: int, estimate: int) -> int:
        if not self.is_ready:
            return estimate
        self._look_at(state)
        known = estimate // self.unit
        value = self._best_value(known)
        if 0 <= value <= known:
            if self.pattern_credit > 0:
                self._add_patterns()
            if self.partition_credit > 0 and self.partitions.tables.count < MAX_ENTRIES:
                value = self._add_partition(value)
        return -1 if value < 0 else max(estimate, self._in_true_units(value))

    def _look_at(self, state: int) -> None:
        self.variables.read(self.space, state)
        self.partitions.look_at(self.variables.values)
        self._earn(STATE_WORK)
        self._spend(10 + 2 * self.variables.count)

    def _best_value(self, enough: int) -> int:
        """The maximum over the partitionings, newest first. It stops at a value above `enough`."""
        best = 0
        work = 0
        for partition in range(self.partitions.entries.count - 1, -1, -1):
            value = self.partitions.value(partition)
            work += 3 + self.partitions.entries.length(partition) // 2
            if value < 0 or value > best:
                best, self.last_best = value, partition
                if value < 0 or value > enough:
                    break
        self._spend(work)
        return best

    def _add_patterns(self) -> None:
        before = self.space.meter.work
        found = next(self.rounds, None)
        for projection in found or ():
            self.partitions.add_projection(projection)
        work = (self.space.meter.work - before) * (1 if found else 5)  # wasted work counts more
        self.pattern_credit -= MAX_COST if found is None else work

    def _add_partition(self, value: int) -> int:
        """Keeps it if it is the best for the state. Returns the best value."""
        before, table_size = self.space.meter.work, self.partitions.tables.count
        partition = self.partitions.add_partition()
        new_value = self.partitions.value(partition)
        work = self.space.meter.work - before
        if 0 <= new_value <= value:
            self.partitions.drop_last(table_size)
            self.partition_credit -= 2 * work
            return value
        self.partition_credit -= work
        self.last_best = partition
        return new_value

    def _spend(self, work: int) -> None:
        self._earn(work)
        self.space.meter.spend(work)

    def _earn(self, work: int) -> None:
        self.pattern_credit += SHARE * work
        self.partition_credit += SHARE * work

    def _in_true_units(self, value: int) -> int:
        return -1 if value < 0 else min(value, self.max_total) * self.unit
