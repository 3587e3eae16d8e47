"""Lookahead (Vidal 2004): applies as much of a relaxed plan as works in the real task."""

from planner.heuristics.ff import FF
from planner.runtime.bucket_queue import BucketQueue
from planner.runtime.stack import Stack


class Lookahead:
    """After `begin`, each `next_operator` gives the next step of FF's last plan that applies."""

    def __init__(self, ff: FF) -> None:
        self.ff = ff
        self.space = ff.space
        self.order = BucketQueue(ff.space.budget)
        self.pending = Stack(ff.space.budget)  # places in the relaxed plan, earliest first

    def begin(self) -> None:
        ff = self.ff
        for place in range(ff.plan.count):
            if ff.operators.items[ff.plan.items[place]] >= 0:
                self.order.push(ff.fact_costs[ff.subgoals.items[place]], 0, place)
        self.pending.count = 0
        while self.order.bucket_count:
            self.pending.push(self.order.pop())

    def next_operator(self, state: int) -> int:
        """Removes the first applicable step from the plan and returns it, or -1."""
        self.space.view.look_at(state)
        self.space.meter.spend(10 * self.pending.count)
        self._drop_achieved()
        for at in range(self.pending.count):
            rule = self.ff.plan.items[self.pending.items[at]]
            if self._applies(rule):
                return self._take(at, rule)
        return -1

    def _drop_achieved(self) -> None:
        kept = 0
        for at in range(self.pending.count):
            fact = self.ff.subgoals.items[self.pending.items[at]]
            if not (fact < self.ff.relaxed.literals.fact_count and self.space.view.holds(fact)):
                self.pending.items[kept] = self.pending.items[at]
                kept += 1
        self.pending.count = kept

    def _applies(self, rule: int) -> bool:
        view, operator = self.space.view, self.ff.operators.items[rule]
        return view.matches(self.space.conditions, operator) and (
            rule == operator or view.matches(self.space.conditions, rule)
        )

    def _take(self, place: int, rule: int) -> int:
        self.pending.count -= 1
        for at in range(place, self.pending.count):
            self.pending.items[at] = self.pending.items[at + 1]
        return self.ff.operators.items[rule]
