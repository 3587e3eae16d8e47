"""The landmarks that a path has yet to reach (Richter and Westphal 2010, "The LAMA planner")."""

from planner.heuristics.ff import FF
from planner.heuristics.landmarks import Landmarks
from planner.runtime.bit_rows import BitRows
from planner.runtime.stack import Stack


class LandmarkCount:
    """Depends on the path to a state, so it is not a `Heuristic`: `follow` each new state."""

    def __init__(self, ff: FF) -> None:
        """`ff` must last have estimated the start."""
        self.space = ff.space
        budget, literals = self.space.budget, ff.relaxed.literals
        found = Landmarks(ff)
        goal = set(literals.goal)
        facts = [literals.fact_of(literal) for literal in found.literals]
        self.facts = Stack(budget, 0, facts)
        self.truths = Stack(budget, 0, [each < literals.fact_count for each in found.literals])
        self.is_goal = Stack(budget, 0, [literal in goal for literal in found.literals])
        self.needed_by = found.needs.inverted(len(facts))
        self.past = BitRows(1, len(facts), budget)  # for each state

    def follow(self, state: int, parent: int) -> None:
        self.past.make_room(state + 1)
        self.past.copy(state, self.past, parent)
        self.space.view.look_at(state)
        for landmark in range(self.facts.count):
            if self._holds(landmark):
                self.past.add(state, landmark)
        self.space.meter.spend(3 * self.facts.count)

    def count(self, state: int) -> int:
        """Those not reached on the way, and those that must be reached again."""
        self.space.view.look_at(state)
        missing = 0
        for landmark in range(self.facts.count):
            if not self.past.has(state, landmark):
                missing += 1
            elif not self._holds(landmark):
                missing += self.is_goal.items[landmark] or self._is_still_needed(landmark, state)
        self.space.meter.spend(4 * self.facts.count)
        return missing

    def _holds(self, landmark: int) -> bool:
        return self.space.view.holds(self.facts.items[landmark]) == self.truths.items[landmark]

    def _is_still_needed(self, landmark: int, state: int) -> bool:
        at, end = self.needed_by.starts[landmark], self.needed_by.starts[landmark + 1]
        while at < end and self.past.has(state, self.needed_by.items[at]):
            at += 1
        return at < end
