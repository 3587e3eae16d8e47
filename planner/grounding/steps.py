"""What each ground operator is in the lifted model."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import overload

from planner.grounding.rules import Rules
from planner.language.model import Operator, Step
from planner.runtime.rows import Rows


class Steps(Sequence[Step]):
    """Makes each step when it is asked for: a task may have millions, and a plan has few.

    An instance is a row of integers: a key of `operators`, and then the objects.
    """

    def __init__(
        self, rules: Rules, instances: Rows, operators: dict[int, Operator], objects: list[str]
    ) -> None:
        self._rules = rules
        self._instances = instances
        self._operators = operators
        self._objects = objects

    def of(self, rules: Rules) -> Steps:
        """The steps of `rules`, which is a selection of the same ground operators."""
        return Steps(rules, self._instances, self._operators, self._objects)

    def __len__(self) -> int:
        return self._rules.operator_count

    @overload
    def __getitem__(self, number: int) -> Step: ...
    @overload
    def __getitem__(self, number: slice) -> list[Step]: ...
    def __getitem__(self, number: int | slice) -> Step | list[Step]:
        if isinstance(number, slice):
            return [self[each] for each in range(len(self))[number]]
        key, *objects = self.instance(range(len(self))[number])
        return Step(self._operators[key], tuple([self._objects[each] for each in objects]))

    def instance(self, number: int) -> list[int]:
        return self._instances.row(self._rules.owners.get(number))

    def chances(self) -> tuple[array[float], array[int]]:
        """The ground task's `probabilities` and `branch_counts`."""
        probabilities, counts = array("d"), array("i")
        for operator, numbers in self.by_operator():
            own = array("d", [float(branch.probability) for branch in operator.branches()])
            steps = len(numbers) // len(own)
            probabilities += own * steps
            counts += array("i", [len(own)] + [0] * (len(own) - 1)) * steps
        return probabilities, counts

    def by_operator(self) -> Iterator[tuple[Operator, range]]:
        """The ground operators of each lifted one. They are numbered in the task's order."""
        places = {key: place for place, key in enumerate(self._operators)}
        start = 0
        while start < len(self):
            key = self.instance(start)[0]
            end = bisect_right(
                range(len(self)), places[key], start, key=lambda n: places[self.instance(n)[0]]
            )
            yield self._operators[key], range(start, end)
            start = end
