"""One state at a time, with its derived facts."""

from array import array

from planner.runtime.budget import Budget
from planner.runtime.rows import Rows
from planner.states.packed_task import PackedTask
from planner.states.patterns import Patterns
from planner.states.registry import StateRegistry


class StateView:
    """Derived facts are worked out when a state is looked at, so they take no room in it.

    Each stratum's axioms are tested once in turn. When one derives a fact, those before it that
    need the fact are tested again.
    """

    def __init__(self, packed: PackedTask, registry: StateRegistry, budget: Budget) -> None:
        task, layout = packed.task, packed.layout
        self.registry = registry
        self.rules = task.rules
        self.conditions = packed.conditions
        self.fact_words = layout.words
        self.fact_masks = layout.masks
        self.fact_values = layout.values
        self.words = array("Q", [0]) * layout.full_width
        self.state = -1
        self.first_axiom = self.rules.count - self.rules.axiom_count
        self.queue = array("i", [0]) * (len(task.facts) - task.basic_count)
        self.queue_length = 0
        needs = Rows(budget)
        for axiom in range(self.first_axiom, self.rules.count):
            needs.append(self.rules.preconditions.row(axiom))
        self.needed_by = needs.inverted(len(task.facts))  # axioms, counted from the first
        self.work = 3 * needs.count + needs.size

    def look_at(self, state: int) -> None:
        if state == self.state:
            return
        self.state = state
        width = self.registry.width
        for word in range(width):
            self.words[word] = self.registry.words[state * width + word]
        if self.first_axiom < self.rules.count:
            self._derive()

    def holds(self, fact: int) -> bool:
        return self.words[self.fact_words[fact]] & self.fact_masks[fact] == self.fact_values[fact]

    def matches(self, patterns: Patterns, row: int) -> bool:
        for entry in range(patterns.starts[row], patterns.starts[row + 1]):
            if self.words[patterns.words[entry]] & patterns.masks[entry] != patterns.values[entry]:
                return False
        return True

    def _derive(self) -> None:
        for word in range(self.registry.width, len(self.words)):
            self.words[word] = 0
        for axiom in range(self.first_axiom, self.rules.count):
            self._test(axiom)
            while self.queue_length:
                self.queue_length -= 1
                fact = self.queue[self.queue_length]
                for at in range(self.needed_by.starts[fact], self.needed_by.starts[fact + 1]):
                    earlier = self.first_axiom + self.needed_by.items[at]
                    if earlier >= axiom:
                        break
                    self._test(earlier)

    def _test(self, axiom: int) -> None:
        head = self.rules.adds.items[self.rules.adds.starts[axiom]]
        if self.matches(self.conditions, axiom) and not self.holds(head):
            self.words[self.fact_words[head]] |= self.fact_masks[head]
            self.queue[self.queue_length] = head
            self.queue_length += 1
