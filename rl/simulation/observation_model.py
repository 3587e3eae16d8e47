"""Which facts an agent observes, and which step each of its actions means."""

from array import array

from planner.language.model import Step
from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask
from planner.states.space import StateSpace
from rl.simulation.labels import label, label_key, refuse_unless_alike

MAX_SCRATCH_STATES = 100_000


class ObservationModel:
    """The agent has the same `actions` everywhere, since a mask would give the state away.

    An action that means no step in the true state is idle: it changes nothing, and costs what
    the cheapest of its steps does.
    """

    def __init__(self, packed: PackedTask, hidden: frozenset[str], budget: Budget) -> None:
        task = packed.task
        self.packed = packed
        self.budget = budget
        self.hidden = hidden
        self.is_visible = array("b", [*[fact[0] not in hidden for fact in task.facts], False])
        groups: dict[str, list[int]] = {}
        for operator in budget.paced(task.first_operators()):
            groups.setdefault(label_key(task.steps[operator]), []).append(operator)
        self.actions: list[Step] = []
        self.action_of = array("i", [-1]) * (len(task.costs) + 1)  # at each step's first operator
        self.idle_operators = array("i", [0]) * (len(groups) + 1)
        for operators in budget.paced(groups.values()):
            first, last = task.steps[operators[0]], task.steps[operators[len(operators) - 1]]
            self.idle_operators[len(self.actions)] = min(operators, key=task.costs.__getitem__)
            for operator in operators:
                self.action_of[operator] = len(self.actions)
            self.actions.append(label(first, first.operator is not last.operator))
        self.action_count = len(groups)
        self.may_clash = len(groups) < len(task.first_operators())  # steps share an action
        self.meanings = array("i", [0]) * (len(groups) + 1)  # each action's operator, in a check
        self.scratch = StateSpace(packed, budget)  # keeps trial steps out of others' spaces
        self.checks = 0
        self.last_checks = array("q", [0]) * (len(groups) + 1)  # at which each action applied

    def check_actions(self, space: StateSpace, state: int) -> None:
        """Raises `InputError` if an action could mean two different steps in the state."""
        self.checks += 1
        for at in range(0 if space.is_goal(state) else space.find_operators(state)):
            operator = space.operators[at]
            action = self.action_of[operator]
            if action >= 0 and self.last_checks[action] == self.checks:
                self._compare(space, state, self.meanings[action], operator)
            elif action >= 0:
                self.last_checks[action] = self.checks
                self.meanings[action] = operator

    def _compare(self, space: StateSpace, state: int, one: int, other: int) -> None:
        if self.scratch.registry.count > MAX_SCRATCH_STATES:
            self.scratch = StateSpace(self.packed, self.budget)
        refuse_unless_alike(self.scratch, self.scratch.adopt(space, state), one, other)
        self.budget.spend(2000)
