"""The successor generator: which operators apply in a state, and where they lead."""

from array import array

from planner.runtime.budget import Budget
from planner.states.packed_task import PackedTask
from planner.states.patterns import Patterns
from planner.states.registry import StateRegistry
from planner.states.view import StateView


class SuccessorGenerator:
    """A state is a few 64-bit words, and preconditions and effects are masks on those words.

    `index` files each operator under one precondition, the one least likely to hold, so only the
    operators filed under a true fact are tested. A successor is built as a draft in the registry:
    a copy of the state, on which the effects overwrite their bits.
    """

    def __init__(self, packed: PackedTask, view: StateView, budget: Budget) -> None:
        self.meter = budget
        self.view = view
        self.registry: StateRegistry = self.view.registry
        self.width = packed.layout.width
        self.index = packed.index
        self.conditions = packed.conditions
        self.effects = packed.effects
        self.conditional_effects = packed.conditional_effects
        self.has_conditional_effects = packed.conditional_effects.size > 0
        self.fired = array("i", [0]) * packed.conditional_effects.size
        self.facts = array("i", [0]) * len(packed.task.facts)
        self.operators = array("i", [0]) * len(packed.task.steps)
        self.successors = array("i", [0]) * len(packed.task.steps)

    def find_applicable(self, state: int, fact_count: int) -> int:
        """Fills `operators` and returns their count. `facts` must start with the true facts."""
        self.view.look_at(state)
        unfiled = self.index.count - 1  # the row of operators with no precondition to file under
        count = 0
        work = self.width + self.view.work
        for at in range(fact_count + 1):
            row = self.facts[at] if at < fact_count else unfiled
            for candidate in range(self.index.starts[row], self.index.starts[row + 1]):
                operator = self.index.items[candidate]
                if self.view.matches(self.conditions, operator):
                    self.operators[count] = operator
                    count += 1
            work += 2 + 2 * (self.index.starts[row + 1] - self.index.starts[row])
        self.meter.spend(work)
        return count

    def generate(self, state: int, count: int) -> None:
        """Applies the first `count` of `operators`, and puts the new states in `successors`."""
        self.registry.make_room(count)
        for at in range(count):
            self.apply(state, self.operators[at], at)
        first_draft = self.registry.count
        for at in range(count):
            self.successors[at] = self.registry.register(first_draft, at)

    def apply(self, state: int, operator: int, draft: int) -> None:
        """Builds the successor as that draft. The registry must have room for it."""
        start = self.copy(state, draft)
        if self.has_conditional_effects:
            self._apply_conditionally(state, operator, start)
        else:
            self.overwrite(start, self.effects, operator)
        self.registry.finish_draft(draft)

    def _apply_conditionally(self, state: int, operator: int, start: int) -> None:
        """Every condition is read in the old state, and all deletes come before all adds."""
        self.view.look_at(state)
        fired = 0
        for at in range(
            self.conditional_effects.starts[operator], self.conditional_effects.starts[operator + 1]
        ):
            effect = self.conditional_effects.items[at]
            if self.view.matches(self.conditions, effect):
                self.overwrite(start, self.effects, effect)
                self.fired[fired] = effect
                fired += 1
        self.overwrite(start, self.effects, operator)
        for at in range(fired):
            effect = self.fired[at]
            for entry in range(self.effects.starts[effect], self.effects.starts[effect + 1]):
                self.registry.words[start + self.effects.words[entry]] |= self.effects.values[entry]
        self.meter.spend(4 * self.conditional_effects.length(operator))

    def copy(self, state: int, draft: int) -> int:
        """Copies the state to the draft's place, and returns its first word's index."""
        start = (self.registry.count + draft) * self.width
        for word in range(self.width):
            self.registry.words[start + word] = self.registry.words[state * self.width + word]
        return start

    def overwrite(self, start: int, patterns: Patterns, row: int) -> None:
        """Sets the row's true facts and clears its false ones, in the state at word `start`."""
        for entry in range(patterns.starts[row], patterns.starts[row + 1]):
            at = start + patterns.words[entry]
            kept = self.registry.words[at] & ~patterns.masks[entry]
            self.registry.words[at] = kept | patterns.values[entry]
