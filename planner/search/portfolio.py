"""Searches that take turns on one task."""

from collections.abc import Iterator

from planner.grounding.relevance import relevant_part
from planner.search.search import Search
from planner.states.mutexes import Mutexes, mutex_work
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace

TURN = 2_000_000  # of work: long enough that switching costs little


class Portfolio(Search):
    """A subclass writes its `schedule` as a generator, which yields between turns.

    Turns are counted in work and not in time, so a run repeats exactly.
    """

    def __init__(self, space: StateSpace) -> None:
        super().__init__(space)
        self.counts: dict[str, int] = {}  # each member's expansions; the latest to run is last
        self.uses_heuristic = False  # until a member that does has had a turn
        self._turns = self.schedule()

    def schedule(self) -> Iterator[None]:
        """Gives out turns until `plan` is the answer."""
        raise NotImplementedError

    def advance(self, work: int) -> bool:
        end = self.space.budget.work + work
        return all(self.space.budget.work < end for _ in self._turns)

    def expanded_by(self, name: str) -> dict[str, int]:
        return self.counts

    def give_turn(self, name: str, member: Search, work: int = 0) -> bool:
        """Runs the member for `work`, or at least `TURN`. Returns whether it has finished."""
        before = dict(member.expanded_by(name))
        try:
            return member.advance(max(work, TURN))
        finally:
            for each, count in member.expanded_by(name).items():
                more = count - before.get(each, 0)
                self.counts[each] = self.counts.pop(each, 0) + more
                self.expanded += more
            self.lower_bound = max(self.lower_bound, member.lower_bound)
            self.uses_heuristic |= member.uses_heuristic

    def plan_of(self, member: Search) -> list[int] | None:
        """The member's plan in this task's operator numbers. A pruned task has its own."""
        if member.plan is None or member.space.task is self.space.task:
            return member.plan
        steps, own_steps = member.space.task.rules.owners, self.space.task.rules.owners
        numbers = {own_steps.get(each): each for each in range(len(self.space.task.steps))}
        return [numbers[steps.get(operator)] for operator in member.plan]

    def pruned_space(self, max_work: float) -> StateSpace:
        """A fresh space, without the operators that mutexes rule out if those are cheap to find."""
        space, budget = self.space, self.space.budget
        if mutex_work(space.task) <= max_work:
            task = space.task._replace(initial=space.fact_numbers(0))
            pruned = relevant_part(task, budget, Mutexes(task, budget).is_alive)
            if pruned is not task:
                return StateSpace(PackedTask(pruned, budget), budget)
        return space.afresh()
