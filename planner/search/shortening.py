"""Makes a plan cheaper (Nakhost and Mueller 2010, "Action elimination and plan neighborhood
graph search")."""

from array import array

from planner.heuristics.heuristic import Heuristic
from planner.runtime.stack import Stack
from planner.search.astar import AStar
from planner.states.space import StateSpace

BEFORE, TRIAL = range(2)  # the slots of two scratch states


def shortened(space: StateSpace, plan: list[int], work: int) -> list[int]:
    """A plan that costs no more. `work` is for the neighbourhood; elimination takes more."""
    plan = without_needless_steps(space.afresh(), plan, 4 * work)
    nearby = cheapest_nearby(space.afresh(), plan, work)
    if space.task.cost_of(nearby) == space.task.cost_of(plan):
        return plan
    return without_needless_steps(space.afresh(), nearby, 2 * work)


def without_needless_steps(space: StateSpace, plan: list[int], work: int) -> list[int]:
    """Action elimination: drops a step and those that depend on it, if the goal still holds."""
    end = space.meter.work + work
    steps, kept = Stack(space.budget, 0, plan), Stack(space.budget)
    state = 0
    place = 0
    while place < steps.count and space.meter.work < end:
        kept.count = 0
        trial = state
        for at in range(place + 1, steps.count):
            if space.applies(trial, steps.items[at]):
                trial = space.scratch_successor(TRIAL, trial, steps.items[at])
                kept.push(steps.items[at])
        space.meter.spend(3 * (steps.count - place))
        if space.is_goal(trial):
            steps.count = place
            for at in range(kept.count):
                steps.push(kept.items[at])
        else:
            state = space.scratch_successor(BEFORE, state, steps.items[place])
            place += 1
    return steps.to_list()


def cheapest_nearby(space: StateSpace, plan: list[int], work: int) -> list[int]:
    """The cheapest plan through the states that are nearest to this one's. Needs a fresh space."""
    state = 0
    for operator in plan:
        state = space.successor(state, operator)
    on_plan, end = space.registry.count, space.meter.work + work // 2
    inside = 0
    while inside < space.registry.count and space.meter.work < end:
        space.expand(inside)
        inside += 1
    if inside < on_plan:
        return plan
    return AStar(_Fence(space, space.task.costs, inside)).run() or []


class _Fence(Heuristic):
    """Keeps a search among the first `inside` states, by calling all others dead ends."""

    def __init__(self, space: StateSpace, costs: array[int], inside: int) -> None:
        super().__init__(space, costs)
        self.inside = inside

    def estimate(self, state: int) -> int:
        return 0 if state < self.inside else -1
