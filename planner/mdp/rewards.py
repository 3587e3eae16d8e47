"""What an agent is paid. Rewards are only a way to learn: results report the true costs."""

from array import array

from planner.grounding.ground_task import GroundTask
from planner.mdp.objective import Objective

MAX_PLAN_LENGTH = 10**9  # there are never more states
CHANCE_PENALTY_STEPS = 250
FIRST_CHARGE = 0.1  # for a free step, as a share of the cheapest other one


def penalty_of(task: GroundTask, steps: int) -> float:
    """That many times the cost of the task's most expensive step."""
    return float(task.cost_unit) * (task.max_cost or 1) * steps


class Rewards:
    """Each operator's reward, and what is added when an episode ends in a goal or a dead end.

    If the objective minimises cost, reward = -cost. A dead end then has a penalty, or it would be
    a cheap way out, and a free step has a small `charge`, or looping would beat reaching the goal.
    Otherwise only the goal pays.
    """

    def __init__(self, task: GroundTask, objective: Objective, penalty: float) -> None:
        unit = float(task.cost_unit) if objective.minimises_cost else 0.0
        if task.has_equal_costs:
            self.of_operator = array("d", [-unit * task.max_cost]) * len(task.costs)
        else:
            self.of_operator = array("d", [-unit * cost for cost in task.costs])
        self.at_goal = objective.goal_reward
        self.at_dead_end = -penalty if objective.minimises_cost else 0.0
        self._free = [] if task.cheapest else [at for at, cost in enumerate(task.costs) if not cost]
        self.charge = 0.0
        least = task.cheapest or min(filter(None, task.costs), default=1)
        self.set_charge(FIRST_CHARGE * unit * least)

    def set_charge(self, charge: float) -> None:
        for operator in self._free:
            self.of_operator[operator] = -charge
            self.charge = charge
