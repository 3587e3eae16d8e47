"""The cost of each fact in the delete relaxation: the core of h-max, h-add, FF and LM-cut.

Bonet and Geffner 2001, "Planning as heuristic search". A fact that is true costs 0. Any other
costs the least, over the rules that add it, of the rule's own cost plus

    h-add: the sum of its preconditions' costs
    h-max: the highest of its preconditions' costs
"""

from array import array

from planner.grounding.ground_task import MAX_COST
from planner.heuristics.heuristic import Heuristic
from planner.heuristics.relaxed_task import RelaxedTask
from planner.runtime.cost_queue import CostQueue
from planner.states.space import StateSpace

UNREACHED = MAX_COST + 1


class Relaxation(Heuristic):
    """A generalised Dijkstra: facts are popped by rising cost, and a rule fires after its last
    precondition. A rule is an operator, a conditional effect or an axiom.
    """

    is_additive = False  # h-add if True, h-max if False

    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        super().__init__(space, costs)
        self.relaxed = RelaxedTask(space.task, space.budget)
        self.preconditions = self.relaxed.preconditions
        self.adds = self.relaxed.adds
        self.needed_by = self.relaxed.needed_by
        self.operators = self.relaxed.operators
        self.goal = self.relaxed.goal
        self.adds_up = self.is_additive
        space.budget.check()
        self.rule_costs = array("q", [0]) * self.adds.count
        self.precondition_counts = array("i", [0]) * self.adds.count
        self.unsatisfied = array("i", [0]) * self.adds.count  # preconditions not yet popped
        self.sums = array("q", [0]) * self.adds.count  # the rule's cost, plus those popped
        self.ready = array("i", [0]) * self.adds.count
        self.triggers = array("i", [0]) * self.adds.count  # each rule's costliest precondition
        self.fact_costs = array("q", [0]) * self.relaxed.fact_count
        self.supporters = array("i", [0]) * self.relaxed.fact_count  # cheapest achievers, or -1
        self.queue = CostQueue(space.budget)
        space.budget.check()
        self._prepare_rules()

    def explore(self, state: int, enough: int) -> int:
        """The goal's cost, or -1. It stops early once that is found to be below `enough`."""
        self._start_from(state)
        work = 100 + len(self.fact_costs) + self.adds.count // 4
        while self.fact_costs[self.goal] >= enough:
            fact = self.queue.pop()
            if fact < 0:
                break
            cost = self.queue.cost
            if cost == self.fact_costs[fact]:
                first, end = self.needed_by.starts[fact], self.needed_by.starts[fact + 1]
                work += 10 + 2 * (end - first)
                if self.adds_up:
                    self._add_costs(first, end, cost)
                else:
                    self._max_costs(first, end, cost, fact)
        self.space.meter.spend(work)
        return -1 if self.fact_costs[self.goal] == UNREACHED else self.fact_costs[self.goal]

    def estimate(self, state: int) -> int:
        return self.explore(state, UNREACHED)

    def apply(self, rule: int, cost: int) -> None:
        """Lowers to `cost` each fact that the rule adds. For subclasses: `_apply` is inlined."""
        self._apply(rule, cost)

    def _prepare_rules(self) -> None:
        longest = 1
        for rule in range(self.adds.count):
            if self.operators.items[rule] >= 0:
                self.rule_costs[rule] = self.costs[self.operators.items[rule]]
            self.precondition_counts[rule] = self.preconditions.length(rule)
            longest = max(longest, self.preconditions.length(rule))
        # Costs stop at the ceiling, so that no sum overflows.
        self.ceiling = MAX_COST // longest if self.adds_up else MAX_COST

    def _start_from(self, state: int) -> None:
        self.queue.clear()
        for fact in range(len(self.fact_costs)):
            self.fact_costs[fact] = UNREACHED
        self.unsatisfied[:] = self.precondition_counts
        if self.adds_up:
            self.sums[:] = self.rule_costs
        for at in range(self.relaxed.literals.find_true(self.space, state)):
            fact = self.relaxed.literals.true[at]
            self.fact_costs[fact] = 0
            self.supporters[fact] = -1
            self.queue.push(0, fact)

    def _add_costs(self, first: int, end: int, cost: int) -> None:
        """h-add: the popped fact's cost goes into the sum of each rule that needs it."""
        count = 0
        for at in range(first, end):
            rule = self.needed_by.items[at]
            self.sums[rule] += cost
            count = self._satisfy(rule, count)
        for at in range(count):
            rule = self.ready[at]
            self._apply(rule, self.sums[rule])

    def _max_costs(self, first: int, end: int, cost: int, fact: int) -> None:
        """h-max: the precondition that is popped last is the costliest."""
        count = 0
        for at in range(first, end):
            count = self._satisfy(self.needed_by.items[at], count)
        for at in range(count):
            rule = self.ready[at]
            self.triggers[rule] = fact
            self._apply(rule, cost + self.rule_costs[rule])

    def _satisfy(self, rule: int, ready_count: int) -> int:
        """Counts off a precondition. After the last, the rule joins `ready`. Returns its length."""
        left = self.unsatisfied[rule] - 1
        self.unsatisfied[rule] = left
        self.ready[ready_count] = rule  # always written: a branch here is often mispredicted
        return ready_count + (left == 0)

    def _apply(self, rule: int, cost: int) -> None:
        cost = min(cost, self.ceiling)
        for at in range(self.adds.starts[rule], self.adds.starts[rule + 1]):
            fact = self.adds.items[at]
            if cost < self.fact_costs[fact]:
                self.fact_costs[fact] = cost
                self.supporters[fact] = rule
                self.queue.push(cost, fact)
