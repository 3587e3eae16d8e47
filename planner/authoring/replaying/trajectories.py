"""The states that some steps can lead to. Without chance there is only one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from planner.errors import InvalidPlan
from planner.language.interpreter import LiftedState
from planner.language.model import Fact, Step, Task
from planner.runtime.budget import INTERPRETED_WORK, Budget

type Branches = tuple[Branches, int] | None  # a linked list: the earlier outcomes, and the last


@dataclass
class Trajectory:
    world: LiftedState
    chance: Fraction = Fraction(1)  # of reaching this state, by any outcomes
    likeliest: Fraction = Fraction(1)  # the chance of `way`, the likeliest outcomes that lead here
    way: Branches = None

    def branches(self) -> list[int]:
        """How each step ended on the likeliest way there."""
        branches, way = [], self.way
        while way:
            way, branch = way
            branches.append(branch)
        return branches[::-1]


def trajectories_after(
    trajectories: list[Trajectory], step: Step, budget: Budget
) -> Iterator[Trajectory]:
    """Takes the step, which must apply, in each trajectory. Those that reach one state merge.

    The given ones may be changed, and the new ones' chances are final only after the last.
    """
    outcomes = step.operator.branches()
    if len(outcomes) == 1:
        for trajectory in trajectories:
            trajectory.world.take(step)
            trajectory.way = trajectory.way, 0
            yield trajectory
        return
    merged: dict[frozenset[Fact], Trajectory] = {}
    for trajectory in trajectories:
        for branch, (probability, _, _) in enumerate(outcomes):
            world = trajectory.world.copy()
            world.take(step, branch)
            state = world.changing_facts()
            budget.spend(INTERPRETED_WORK * (20 + len(state)))
            if state not in merged:
                merged[state] = Trajectory(world, Fraction(0), Fraction(0))
                yield merged[state]
            after = merged[state]
            after.chance += trajectory.chance * probability
            if (chance := trajectory.likeliest * probability) > after.likeliest:
                after.likeliest, after.way = chance, (trajectory.way, branch)


def continued(trajectories: list[Trajectory], step: Step, budget: Budget) -> list[Trajectory]:
    """`trajectories_after`, of those in which the step applies."""
    needs = step.operator.precondition
    applying = [each for each in trajectories if each.world.holds(needs, step.binding)]
    return list(trajectories_after(applying, step, budget))


def likeliest_branches(task: Task, plan: Sequence[Step], budget: Budget) -> list[int]:
    """How each step ends in the likeliest run, preferably one to the goal (Viterbi)."""
    if not task.has_chance:
        return [0] * len(plan)
    trajectories = [Trajectory(LiftedState(task, budget))]
    for step in plan:
        trajectories = continued(trajectories, step, budget)
        if not trajectories:
            raise InvalidPlan(f"{step.code} does not apply")
    best = max(trajectories, key=lambda each: (each.world.holds(task.goal, {}), each.likeliest))
    return best.branches()
