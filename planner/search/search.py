"""What all searches have in common."""

from planner.states.space import StateSpace

ENDLESS_WORK = 2**62


class Search:
    """A search of a fresh state space. Its counters stay readable if a limit ends it."""

    def __init__(self, space: StateSpace) -> None:
        self.space = space
        self.expanded = 0
        self.lower_bound = 0  # in cost units: no plan is cheaper
        self.advances = 0  # how often a greedy search has found a new lowest estimate
        self.uses_heuristic = True
        self.plan: list[int] | None = None
        self.pause_at = ENDLESS_WORK
        self.is_paused = False

    def run(self) -> list[int] | None:
        """The operators of a plan, or None once it is proved that there is none."""
        self.advance(ENDLESS_WORK)
        return self.plan

    def advance(self, work: int) -> bool:
        """Continues for about that much work. Returns whether `plan` is now the answer."""
        self.pause_at = self.space.meter.work + work
        goal = self.find_goal()
        if goal >= 0:
            plan = []
            while goal != 0:
                parent = self.parent_of(goal)
                plan.append(self.space.cheapest_operator(parent, goal))
                goal = parent
            self.plan = plan[::-1]
        return not self.is_paused

    def expanded_by(self, name: str) -> dict[str, int]:
        """The expansions under this search's name. A portfolio lists its members instead."""
        return {name: self.expanded}

    def must_pause(self) -> bool:
        """Whether the turn's work is used up. `find_goal` then returns -1, and resumes later."""
        self.is_paused = self.space.meter.work >= self.pause_at
        return self.is_paused

    def find_goal(self) -> int:
        """A goal state, or -1."""
        raise NotImplementedError

    def parent_of(self, state: int) -> int:
        """The state before this one on the best path that is known."""
        raise NotImplementedError
