"""The successor generator."""

from array import array

from planner.runtime import machine
from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask
from planner.states.patterns import Patterns
from planner.states.registry import StateRegistry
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
        self.effects = packed.effects
        self.goal = packed.goal
        self.index = packed.index
        self.conditional_effects = packed.conditional_effects
        self.has_conditional_effects = packed.conditional_effects.size > 0
        self.fired = array("i", [0]) * packed.conditional_effects.size
        self.width = packed.layout.width
        self.field_masks = packed.layout.field_masks
        self.field_shifts = packed.layout.field_shifts
        self.field_members = packed.layout.field_members
        self.members = packed.layout.members
        self.facts = array("i", [0]) * len(packed.task.facts)
        self.operators = array("i", [0]) * len(packed.task.steps)
        self.successors = array("i", [0]) * len(packed.task.steps)
        self.registry = StateRegistry(self.width, budget)
        self.view = StateView(packed, self.registry, budget)
        self.work_per_successor = WORK_PER_SUCCESSOR + 2 * self.width + self.view.work
        self.registry.make_room(1)
        self._overwrite(0, self.start, 0)
        self.registry.announce(0)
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
        fact_count = self.find_facts(state)
        self.view.look_at(state)
        count = 0
        work = self.width + self.view.work
        for at in range(fact_count + 1):
            key = self.facts[at] if at < fact_count else self.index.count - 1
            for candidate in range(self.index.starts[key], self.index.starts[key + 1]):
                operator = self.index.items[candidate]
                if self.view.matches(self.conditions, operator):
                    self.operators[count] = operator
                    count += 1
            work += 2 + 2 * (self.index.starts[key + 1] - self.index.starts[key])
        self.meter.spend(work)
        return count

    def expand(self, state: int) -> int:
        """Leaves the applicable operators in `operators`, and where they lead in `successors`."""
        return self.apply_operators(state, self.find_operators(state))

    def apply_operators(self, state: int, count: int) -> int:
        """Leaves in `successors` where the first of `operators` lead."""
        self.meter.spend(count * self.work_per_successor)
        self.registry.make_room(count)
        for at in range(count):
            self._apply(state, self.operators[at], at)
        first_draft = self.registry.count
        for at in range(count):
            self.successors[at] = self.registry.register(first_draft, at)
        return count

    def successor(self, state: int, operator: int) -> int:
        """Where an applicable operator leads."""
        self.meter.spend(self.work_per_successor)
        self.registry.make_room(1)
        self._apply(state, operator, 0)
        return self.registry.register(self.registry.count, 0)

    def applies(self, state: int, operator: int) -> bool:
        self.view.look_at(state)
        return self.view.matches(self.conditions, operator)

    def jot(self, slot: int, state: int, operator: int) -> int:
        """Like `successor`, but the state takes no memory: it replaces the one in the slot.

        A space that is jotted in must not register any more states.
        """
        self.meter.spend(self.work_per_successor - WORK_PER_SUCCESSOR + 4)
        self.registry.make_room(slot + 2)
        self._apply(state, operator, 0)
        self._draft(self.registry.count, slot + 1)
        self.view.state = -1
        return self.registry.count + slot + 1

    def find(self, other: StateSpace, state: int) -> int:
        """The number here of a state in another space of the same task, or -1."""
        self._draft_from(other, state)
        return self.registry.find_draft()

    def adopt(self, other: StateSpace, state: int) -> int:
        """Likewise, but it is added if it is new."""
        self._draft_from(other, state)
        return self.registry.register(self.registry.count, 0)

    def _draft_from(self, other: StateSpace, state: int) -> None:
        self.registry.make_room(1)
        start = self.registry.count * self.width
        for word in range(self.width):
            self.registry.words[start + word] = other.registry.words[state * self.width + word]
        self.registry.announce(0)

    def cheapest_operator(self, state: int, successor: int) -> int:
        """The cheapest operator from one state to the other, or -1."""
        best = -1
        self.registry.make_room(1)
        for at in range(self.find_operators(state)):
            operator = self.operators[at]
            if best < 0 or self.costs[operator] < self.costs[best]:
                self.meter.spend(self.work_per_successor)
                self._apply(state, operator, 0)
                if self.registry.find_draft() == successor:
                    best = operator
        return best

    def _apply(self, state: int, operator: int, draft: int) -> None:
        start = self._draft(state, draft)
        if self.has_conditional_effects:
            self._apply_conditionally(state, operator, start)
        else:
            self._overwrite(start, self.effects, operator)
        self.registry.announce(draft)

    def _apply_conditionally(self, state: int, operator: int, start: int) -> None:
        """Every condition is read in the old state, and all deletes come before all adds."""
        self.view.look_at(state)
        fired = 0
        for at in range(
            self.conditional_effects.starts[operator], self.conditional_effects.starts[operator + 1]
        ):
            effect = self.conditional_effects.items[at]
            if self.view.matches(self.conditions, effect):
                self._overwrite(start, self.effects, effect)
                self.fired[fired] = effect
                fired += 1
        self._overwrite(start, self.effects, operator)
        for at in range(fired):
            effect = self.fired[at]
            for entry in range(self.effects.starts[effect], self.effects.starts[effect + 1]):
                self.registry.words[start + self.effects.words[entry]] |= self.effects.values[entry]
        self.meter.spend(4 * self.conditional_effects.length(operator))

    def _draft(self, state: int, draft: int) -> int:
        """Copies the state to the draft's place, and returns where that starts."""
        start = (self.registry.count + draft) * self.width
        for word in range(self.width):
            self.registry.words[start + word] = self.registry.words[state * self.width + word]
        return start

    def _overwrite(self, start: int, patterns: Patterns, row: int) -> None:
        for entry in range(patterns.starts[row], patterns.starts[row + 1]):
            at = start + patterns.words[entry]
            kept = self.registry.words[at] & ~patterns.masks[entry]
            self.registry.words[at] = kept | patterns.values[entry]
