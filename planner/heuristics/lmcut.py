"""LM-cut (Helmert and Domshlak 2009), in which a state inherits its parent's cuts.

Inheriting follows Pommerening and Helmert 2013, "Incremental LM-cut". Cuts are found without a
pass from the start, and ties broken, as in Lauer and Fickert 2020, "Beating LM-cut with LM-cut".
"""

from array import array

from planner.heuristics.relaxation import Relaxation
from planner.runtime.rows import Rows
from planner.runtime.stack import Stack
from planner.runtime.tuple_table import TupleTable
from planner.states.space import StateSpace

HALF = 2**31  # a share is stored as two 31-bit digits
NONE = -1
OWN = -2  # in place of an operator: the row of cuts is the state's, and not its parent's


class LMCut(Relaxation):
    """A cut is an action landmark: a set of operators of which every plan has one.

    Each round computes h-max, finds a cut, and takes the least cost in it, its share, off all of
    its operators. The estimate is the sum of the shares. After a step, the cuts that lack its
    operator are still landmarks.
    """

    admissible = True
    has_cheap_estimate = True

    def __init__(self, space: StateSpace, costs: array[int]) -> None:
        super().__init__(space, costs)
        budget = space.budget
        self.added_by = self.adds.inverted(self.relaxed.fact_count)
        self.effects = space.packed.conditional_effects
        self.full_costs = array("q", self.rule_costs)
        self.cuts = TupleTable(budget)  # each is a share in two halves, and then the operators
        self.paid = Stack(budget)  # the cuts that `rule_costs` has paid for
        self.total = 0  # of their shares
        self.kept = Rows(budget)  # the cuts of each state that has had its full estimate
        self.rows = Stack(budget)  # each state's row in `kept`, or its parent's
        self.arrivals = Stack(budget)  # the operator from the state that the row belongs to
        self.zone = Stack(budget)
        self.crossing = Stack(budget)
        self.zone_marks = array("q", [0]) * self.relaxed.fact_count
        self.cut_marks = array("q", [0]) * len(costs)
        self.mark = 0

    def estimate(self, state: int) -> int:
        self._inherit_cuts(NONE, NONE)
        return self._complete(state)

    def cheap_estimate(self, state: int, parent: int, operator: int) -> int:
        self._record(state, self.rows.items[parent], operator)
        share = self.full_costs[operator] - self.rule_costs[operator]
        return self.total - share

    def full_estimate(self, state: int, estimate: int) -> int:
        if state >= self.rows.count:
            self._record(state, NONE, NONE)
        self._inherit_cuts(self.rows.items[state], self.arrivals.items[state])
        if self.arrivals.items[state] == OWN:
            return estimate
        value = self._complete(state)
        if value < 0:
            return -1
        for at in range(self.paid.count):
            self.kept.push(self.paid.items[at])
        self._record(state, self.kept.end_row(), OWN)
        return max(value, estimate)

    def _record(self, state: int, row: int, arrival: int) -> None:
        while self.rows.count <= state:
            self.rows.push(NONE)
            self.arrivals.push(NONE)
        if self.arrivals.items[state] != OWN:
            self.rows.items[state] = row
            self.arrivals.items[state] = arrival

    def _inherit_cuts(self, row: int, operator: int) -> None:
        """Starts from the full costs, and pays for the row's cuts that lack the operator."""
        self.rule_costs[:] = self.full_costs
        self.paid.count = self.total = 0
        if row != NONE:
            cuts = self.cuts.rows
            work = 50 + len(self.rule_costs) // 16
            for at in range(self.kept.starts[row], self.kept.starts[row + 1]):
                cut = self.kept.items[at]
                entry = cuts.starts[cut] + 2
                while entry < cuts.starts[cut + 1] and cuts.items[entry] != operator:
                    entry += 1
                if entry == cuts.starts[cut + 1]:
                    self._pay(cut)
                work += 6 + cuts.length(cut)
            self.space.meter.spend(work)

    def _pay(self, cut: int) -> None:
        cuts = self.cuts.rows
        share = cuts.items[cuts.starts[cut]] * HALF + cuts.items[cuts.starts[cut] + 1]
        for at in range(cuts.starts[cut] + 2, cuts.starts[cut + 1]):
            operator = cuts.items[at]
            self.rule_costs[operator] -= share
            if self.effects.size:
                for entry in range(
                    self.effects.starts[operator], self.effects.starts[operator + 1]
                ):
                    self.rule_costs[self.effects.items[entry]] -= share
        self.total = min(self.total + share, self.ceiling)
        self.paid.push(cut)

    def _complete(self, state: int) -> int:
        """Adds cuts until the goal's h-max is 0."""
        if self.explore(state, 1) < 0:
            return -1
        while 0 < self.fact_costs[self.goal] < self.ceiling:
            self._find_goal_zone()
            cut = self._find_cut()
            self._pay(cut)
            self._lower_costs(cut)
        return self.total

    def _find_goal_zone(self) -> None:
        """The facts that lead to the goal at cost 0. Other rules that add one go in `crossing`."""
        self.mark += 1
        self.zone.count = self.crossing.count = 0
        self._enter(self.goal)
        work = 20
        while self.zone.count:
            fact = self.zone.pop()
            for at in range(self.added_by.starts[fact], self.added_by.starts[fact + 1]):
                rule = self.added_by.items[at]
                if self.unsatisfied[rule] != 0:
                    continue
                if self.rule_costs[rule]:
                    self.crossing.push(rule)
                elif not self._starts_in_zone(rule):
                    self._enter(self._costliest_precondition(rule))
            work += 10 + 8 * self.added_by.length(fact)
        self.space.meter.spend(work)

    def _enter(self, fact: int) -> None:
        self.zone_marks[fact] = self.mark
        self.zone.push(fact)

    def _starts_in_zone(self, rule: int) -> bool:
        for at in range(self.preconditions.starts[rule], self.preconditions.starts[rule + 1]):
            if self.zone_marks[self.preconditions.items[at]] == self.mark:
                return True
        return False

    def _costliest_precondition(self, rule: int) -> int:
        """Among equals, one that is not reached for free, since the zone then ends there."""
        best = self.triggers[rule]
        for at in range(self.preconditions.starts[rule], self.preconditions.starts[rule + 1]):
            fact = self.preconditions.items[at]
            if self.fact_costs[fact] == self.fact_costs[best] and (
                self.rule_costs[self.supporters[fact]] > 0
            ):
                return fact
        return best

    def _find_cut(self) -> int:
        """The operators that lead into the goal zone from outside it. Every plan has one."""
        share = self.ceiling
        count = 0
        for at in range(self.crossing.count):
            rule = self.crossing.items[at]
            operator = self.operators.items[rule]
            if self.cut_marks[operator] != self.mark and not self._starts_in_zone(rule):
                self.cut_marks[operator] = self.mark
                share = min(share, self.rule_costs[rule])
                self.crossing.items[count] = operator
                count += 1
        self.cuts.push(share // HALF)
        self.cuts.push(share % HALF)
        for at in range(count):
            self.cuts.push(self.crossing.items[at])
        return self.cuts.add()

    def _lower_costs(self, cut: int) -> None:
        """Brings the facts' costs up to date, after the cut's operators became cheaper."""
        self.queue.clear()
        cuts = self.cuts.rows
        for at in range(cuts.starts[cut] + 2, cuts.starts[cut + 1]):
            operator = cuts.items[at]
            self._apply_again(operator)
            for entry in range(self.effects.starts[operator], self.effects.starts[operator + 1]):
                self._apply_again(self.effects.items[entry])
        work = 10 * cuts.length(cut)
        while self.fact_costs[self.goal] > 0:
            fact = self.queue.pop()
            if fact < 0:
                break
            if self.queue.cost == self.fact_costs[fact]:
                for at in range(self.needed_by.starts[fact], self.needed_by.starts[fact + 1]):
                    if self.triggers[self.needed_by.items[at]] == fact:
                        self._apply_again(self.needed_by.items[at])
                work += 10 + 4 * self.needed_by.length(fact)
        self.space.meter.spend(work)

    def _apply_again(self, rule: int) -> None:
        """Applies a reached rule again, after its cost or that of a precondition fell."""
        if self.unsatisfied[rule] == 0:
            costliest = self.triggers[rule]
            for at in range(self.preconditions.starts[rule], self.preconditions.starts[rule + 1]):
                if self.fact_costs[self.preconditions.items[at]] > self.fact_costs[costliest]:
                    costliest = self.preconditions.items[at]
            self.triggers[rule] = costliest
            cost = self.fact_costs[costliest]
            self.apply(rule, cost + self.rule_costs[rule])
