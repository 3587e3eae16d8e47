"""What an agent is paid. Rewards are only a way to learn: results report the true costs."""

from array import array

from planner.grounding.ground_task import GroundTask

LONGEST_PLAN = 10**9  # there are never more states
FIRST_CHARGE = 0.1  # for a free step, as a share of the cheapest other one


class Rewards:
    """A step earns its operator's reward, and more or less if it ends the episode.

    The scheme `cost` pays minus the cost. A dead end is then worth less than any plan, or it
    would be a cheap way out, and a free step has a small charge, or circling would beat arriving.
    The scheme `goal` pays 1 at the goal and nothing else.
    """

    def __init__(self, task: GroundTask, scheme: str) -> None:
        unit = float(task.cost_unit) if scheme == "cost" else 0.0
        self.of_operator = array("d", [-unit * cost for cost in task.costs])
        self.at_goal = 1.0 if scheme == "goal" else 0.0
        self.at_dead_end = -unit * (max(task.costs, default=0) or 1) * LONGEST_PLAN
        self._free = [operator for operator, cost in enumerate(task.costs) if cost == 0]
        self.charge = 0.0
        self.set_charge(FIRST_CHARGE * unit * min(filter(None, task.costs), default=1))

    def set_charge(self, charge: float) -> None:
        for operator in self._free:
            self.of_operator[operator] = -charge
            self.charge = charge
