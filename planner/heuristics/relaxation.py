"""The cost of each fact when deletes are ignored: the core of h-max, h-add, FF and LM-cut.

Bonet and Geffner 2001, "Planning as heuristic search", computed by a generalised Dijkstra.
"""

from array import array

from planner.grounding.ground_task import MAX_COST
from planner.heuristics.heuristic import Heuristic, coarse_costs
from planner.heuristics.relaxed_task import RelaxedTask
from planner.runtime.cost_queue import CostQueue
from planner.states.space import StateSpace

COUNT_BITS = 24
COUNT_MASK = (1 << COUNT_BITS) - 1
UNREACHED = MAX_COST + 1
DEAREST_SUMMAND = 2**26


class Relaxation(Heuristic):
    """A set of facts costs their maximum, or if `is_additive` their sum, in multiples of `unit`.

    A rule's progress is one integer, so that meeting a precondition is one addition: the low
    bits count its unsatisfied preconditions, and the others add up the costs of the rest.
    """

    is_additive = False

    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        super().__init__(space, costs)
        self.relaxed = RelaxedTask(space.task, space.budget)
        self.preconditions = self.relaxed.preconditions
        self.adds = self.relaxed.adds
        self.needed_by = self.relaxed.needed_by
        self.operators = self.relaxed.operators
        self.goal = self.relaxed.goal
        self.adds_up = self.is_additive
        max_cost = DEAREST_SUMMAND if self.adds_up else MAX_COST
        self.operator_costs, self.unit = coarse_costs(costs, max_cost)
        space.budget.check()
        self.rule_costs = array("q", [0]) * self.adds.count
        self.no_progress = array("q", [0]) * self.adds.count
        self.progress = array("q", [0]) * self.adds.count
        self.ready = array("i", [0]) * self.adds.count
        self.triggers = array("i", [0]) * self.adds.count  # each rule's dearest precondition
        self.fact_costs = array("q", [0]) * self.relaxed.fact_count
        self.supporters = array("i", [0]) * self.relaxed.fact_count  # cheapest achievers, or -1
        self.queue = CostQueue(space.budget)
        space.budget.check()
        self._prepare_rules()

    def explore(self, state: int, enough: int) -> int:
        """The goal's cost, or -1.

        It goes on through all facts unless the goal's cost is below `enough`.
        """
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
                    self._add_up(first, end, cost)
                else:
                    self._count_down(first, end, cost, fact)
        self.space.meter.spend(work)
        return -1 if self.fact_costs[self.goal] == UNREACHED else self.fact_costs[self.goal]

    def estimate(self, state: int) -> int:
        cost = self.explore(state, UNREACHED)
        return cost * self.unit if cost > 0 else cost

    def apply(self, rule: int, cost: int) -> None:
        """Offers what the rule adds at that cost."""
        self._apply(rule, cost)

    def _prepare_rules(self) -> None:
        longest = 1
        for rule in range(self.adds.count):
            if self.operators.items[rule] >= 0:
                self.rule_costs[rule] = self.operator_costs[self.operators.items[rule]]
            self.no_progress[rule] = self.preconditions.length(rule)
            longest = max(longest, self.preconditions.length(rule))
        self.ceiling = MAX_COST // self.unit  # costs stop here instead of overflowing
        if self.adds_up:
            self.ceiling = min(self.ceiling, (MAX_COST >> COUNT_BITS) // longest)

    def _start_from(self, state: int) -> None:
        self.queue.clear()
        for fact in range(len(self.fact_costs)):
            self.fact_costs[fact] = UNREACHED
        self.progress[:] = self.no_progress
        for at in range(self.relaxed.literals.find_true(self.space, state)):
            fact = self.relaxed.literals.true[at]
            self.fact_costs[fact] = 0
            self.supporters[fact] = -1
            self.queue.push(0, fact)

    def _add_up(self, first: int, end: int, cost: int) -> None:
        for at in range(self._advance(first, end, (cost << COUNT_BITS) - 1)):
            rule = self.ready[at]
            self._apply(rule, (self.progress[rule] >> COUNT_BITS) + self.rule_costs[rule])

    def _count_down(self, first: int, end: int, cost: int, fact: int) -> None:
        for at in range(self._advance(first, end, -1)):
            rule = self.ready[at]
            self.triggers[rule] = fact
            self._apply(rule, cost + self.rule_costs[rule])

    def _advance(self, first: int, end: int, change: int) -> int:
        """Lists the rules that it completes in `ready`, without a branch that could mislead."""
        count = 0
        for at in range(first, end):
            rule = self.needed_by.items[at]
            progress = self.progress[rule] + change
            self.progress[rule] = progress
            self.ready[count] = rule
            count += progress & COUNT_MASK == 0
        return count

    def _apply(self, rule: int, cost: int) -> None:
        cost = min(cost, self.ceiling)
        for at in range(self.adds.starts[rule], self.adds.starts[rule + 1]):
            fact = self.adds.items[at]
            if cost < self.fact_costs[fact]:
                self.fact_costs[fact] = cost
                self.supporters[fact] = rule
                self.queue.push(cost, fact)
