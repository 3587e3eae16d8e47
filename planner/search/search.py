"""What all searches have in common."""

from planner.states.space import StateSpace


class Search:
    """A search of a fresh state space. Its counters stay readable if a limit ends it."""

    def __init__(self, space: StateSpace) -> None:
        self.space = space
        self.expanded = 0
        self.lower_bound = 0  # in cost units: no plan is cheaper

    def run(self) -> list[int] | None:
        """The operators of a plan, or None once it is proved that there is none."""
        goal = self.find_goal()
        if goal < 0:
            return None
        plan = []
        while goal != 0:
            parent = self.parent_of(goal)
            plan.append(self.space.cheapest_operator(parent, goal))
            goal = parent
        return plan[::-1]

    def find_goal(self) -> int:
        """A goal state, or -1."""
        raise NotImplementedError

    def parent_of(self, state: int) -> int:
        """The state before this one on the best path that is known."""
        raise NotImplementedError
