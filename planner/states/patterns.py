"""Conditions and effects as masks on the words of a packed state."""

from array import array

from planner.runtime.arrays import zeros
from planner.runtime.rows import Rows
from planner.states.layout import Layout

NEVER = 1  # under a mask of 0, no word has this value


class Patterns:
    """For each row of true and false facts, the words that they touch.

    Entries `starts[row]` to `starts[row + 1]` each have a word, a mask and the masked value.
    """

    def __init__(self, layout: Layout, true_facts: Rows, false_facts: Rows) -> None:
        self.fact_words = layout.words
        self.fact_masks = layout.masks
        self.fact_values = layout.values
        max_entries = true_facts.size + false_facts.size
        self.starts = zeros("i", true_facts.count + 1)
        self.words = zeros("i", max_entries)
        self.masks = zeros("Q", max_entries)
        self.values = zeros("Q", max_entries)
        self.entry_of_word = array("i", [-1]) * layout.full_width
        for row in range(true_facts.count):
            self._add_row(row, true_facts, false_facts)

    def _add_row(self, row: int, true_facts: Rows, false_facts: Rows) -> None:
        self.starts[row + 1] = self.starts[row]
        for at in range(true_facts.starts[row], true_facts.starts[row + 1]):
            fact = true_facts.items[at]
            entry = self._entry(row, self.fact_words[fact])
            self.masks[entry] |= self.fact_masks[fact]
            self.values[entry] |= self.fact_values[fact]
        for at in range(false_facts.starts[row], false_facts.starts[row + 1]):
            fact = false_facts.items[at]
            self.masks[self._entry(row, self.fact_words[fact])] |= self.fact_masks[fact]
        if self._contradicts_itself(row, true_facts, false_facts):
            self.masks[self.starts[row]] = 0
            self.values[self.starts[row]] = NEVER

    def _contradicts_itself(self, row: int, true_facts: Rows, false_facts: Rows) -> bool:
        """Whether the row's pattern misstates a fact, as when two of them share a field."""
        for at in range(true_facts.starts[row], true_facts.starts[row + 1]):
            if not self._implies(row, true_facts.items[at]):
                return True
        for at in range(false_facts.starts[row], false_facts.starts[row + 1]):
            if self._implies(row, false_facts.items[at]):
                return True
        return False

    def _implies(self, row: int, fact: int) -> bool:
        entry = self._entry(row, self.fact_words[fact])
        return self.values[entry] & self.fact_masks[fact] == self.fact_values[fact]

    def _entry(self, row: int, word: int) -> int:
        if self.entry_of_word[word] < self.starts[row]:
            self.entry_of_word[word] = self.starts[row + 1]
            self.words[self.starts[row + 1]] = word
            self.starts[row + 1] += 1
        return self.entry_of_word[word]

    def is_impossible(self, row: int) -> bool:
        return self.starts[row] < self.starts[row + 1] and self.masks[self.starts[row]] == 0
