"""The states found so far: what searches, heuristics and the MDP work on."""

from planner.runtime import machine
from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask
from planner.states.patterns import Patterns
from planner.states.registry import StateRegistry
from planner.states.successor_generator import SuccessorGenerator
from planner.states.view import StateView

WORK_PER_SUCCESSOR = 20  # mostly waiting for the hash table


class StateSpace:
    """The states discovered so far, by number. The start is state 0.

    Methods that find several things leave them in an array and return how many there are.
    """

    def __init__(self, packed: PackedTask, budget: Budget, start: Patterns | None = None) -> None:
        self.packed = packed
        self.start = packed.start if start is None else start
        self.task = packed.task
        self.budget = budget
        self.meter = budget
        self.costs = packed.task.costs
        self.conditions = packed.conditions
        self.goal = packed.goal
        self.width = packed.layout.width
        self.field_masks = packed.layout.field_masks
        self.field_shifts = packed.layout.field_shifts
        self.field_members = packed.layout.field_members
        self.members = packed.layout.members
        self.registry = StateRegistry(self.width, budget)
        self.view = StateView(packed, self.registry, budget)
        self.generator = SuccessorGenerator(packed, self.view, budget)
        self.facts = self.generator.facts
        self.operators = self.generator.operators
        self.successors = self.generator.successors
        self.work_per_successor = WORK_PER_SUCCESSOR + 2 * self.width + self.view.work
        self.registry.make_room(1)
        self.generator.overwrite(0, self.start, 0)
        self.registry.finish_draft(0)
        self.registry.register(0, 0)

    def afresh(self) -> StateSpace:
        """A space with the same start, and no other state yet."""
        return StateSpace(self.packed, self.budget, self.start)

    def is_goal(self, state: int) -> bool:
        self.view.look_at(state)
        return self.view.matches(self.goal, 0)

    def find_facts(self, state: int) -> int:
        """Leaves the state's true facts in `facts`, without the derived ones."""
        count = 0
        for word in range(self.width):
            bits = self.registry.words[state * self.width + word]
            while bits:
                bit = 64 * word + machine.lowest_bit(bits)
                field = bits & self.field_masks[bit]
                value = field >> self.field_shifts[bit]
                self.facts[count] = self.members[self.field_members[bit] + value - 1]
                count += 1
                bits ^= field
        return count

    def fact_numbers(self, state: int) -> list[int]:
        return [self.facts[at] for at in range(self.find_facts(state))]

    def find_operators(self, state: int) -> int:
        """Leaves the state's applicable operators in `operators`."""
        return self.generator.find_applicable(state, self.find_facts(state))

    def expand(self, state: int) -> int:
        """Leaves the applicable operators in `operators`, and where they lead in `successors`."""
        return self.apply_operators(state, self.find_operators(state))

    def apply_operators(self, state: int, count: int) -> int:
        """Leaves in `successors` where the first `count` of `operators` lead."""
        self.meter.spend(count * self.work_per_successor)
        self.generator.generate(state, count)
        return count

    def successor(self, state: int, operator: int) -> int:
        """Where an applicable operator leads."""
        self.meter.spend(self.work_per_successor)
        self.registry.make_room(1)
        self.generator.apply(state, operator, 0)
        return self.registry.register(self.registry.count, 0)

    def applies(self, state: int, operator: int) -> bool:
        self.view.look_at(state)
        return self.view.matches(self.conditions, operator)

    def scratch_successor(self, slot: int, state: int, operator: int) -> int:
        """Like `successor`, but overwrites a scratch slot instead of registering the state.

        The slots lie just after the registered states, so no state may be registered afterwards.
        """
        self.meter.spend(self.work_per_successor - WORK_PER_SUCCESSOR + 4)
        self.registry.make_room(slot + 2)
        self.generator.apply(state, operator, 0)
        self.generator.copy(self.registry.count, slot + 1)
        self.view.state = -1
        return self.registry.count + slot + 1

    def find(self, other: StateSpace, state: int) -> int:
        """The number here of a state in another space of the same task, or -1."""
        self._draft_from(other, state)
        return self.registry.find_draft()

    def adopt(self, other: StateSpace, state: int) -> int:
        """Like `find`, but registers the state if it is new."""
        self._draft_from(other, state)
        return self.registry.register(self.registry.count, 0)

    def _draft_from(self, other: StateSpace, state: int) -> None:
        self.registry.make_room(1)
        start = self.registry.count * self.width
        for word in range(self.width):
            self.registry.words[start + word] = other.registry.words[state * self.width + word]
        self.registry.finish_draft(0)

    def cheapest_operator(self, state: int, successor: int) -> int:
        """The cheapest operator from one state to the other, or -1."""
        best = -1
        self.registry.make_room(1)
        for at in range(self.find_operators(state)):
            operator = self.operators[at]
            if best < 0 or self.costs[operator] < self.costs[best]:
                self.meter.spend(self.work_per_successor)
                self.generator.apply(state, operator, 0)
                if self.registry.find_draft() == successor:
                    best = operator
        return best
