"""Top-k planning: a region's plans in order of cost.

A plan here ends at its first goal and never returns to a state, so free steps cannot make endlessly
many. The method is Yen's (1971, "Finding the k shortest loopless paths in a network"), with each
deviation searched only when its lower bound comes up.
"""

import heapq
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from planner.authoring.listing.region import Region
from planner.runtime.budget import INTERPRETED_WORK


class Path(NamedTuple):
    cost: int
    states: tuple[int, ...]
    operators: tuple[int, ...]


class TopKPlans:
    def __init__(self, region: Region) -> None:
        self._region = region
        self._budget = region.space.budget
        self._costs = region.space.task.costs
        self._distances = region.distances()
        self._latest_first = count(0, -1)

    def __iter__(self) -> Iterator[Path]:
        # An entry stands for the paths that begin with `length` steps of one path, and go on by
        # none of the banned operators. Once searched, its path is the cheapest of them.
        banned: frozenset[int] = frozenset()
        queue = [(0, True, 0, Path(0, (0,), ()), 0, banned)] if self._distances[0] >= 0 else []
        while queue:
            _, is_open, _, path, length, banned = heapq.heappop(queue)
            if is_open:
                if best := self._cheapest(path, length, banned):
                    order = next(self._latest_first)
                    heapq.heappush(queue, (best.cost, False, order, best, length, banned))
                continue
            yield path
            spent = sum(self._costs[operator] for operator in path.operators[:length])
            for at in range(length, len(path.operators)):
                banned |= {path.operators[at]}
                edges = self._edges(path.states[at], banned)
                if bounds := [self._costs[op] + self._distances[to] for op, to in edges]:
                    order = next(self._latest_first)
                    heapq.heappush(queue, (spent + min(bounds), True, order, path, at, banned))
                spent, banned = spent + self._costs[path.operators[at]], frozenset()

    def _edges(self, state: int, banned: frozenset[int]) -> list[tuple[int, int]]:
        edges = self._region.edges(state)
        self._budget.spend(INTERPRETED_WORK * (1 + len(edges)))
        return [(op, to) for op, to in edges if op not in banned and self._distances[to] >= 0]

    def _cheapest(self, path: Path, length: int, banned: frozenset[int]) -> Path | None:
        """The best deviation after `length` steps, by A* with the exact distances as heuristic."""
        fork, closed = path.states[length], set(path.states[:length])
        prefix = path.operators[:length]
        parents = {path.states[at + 1]: (path.states[at], op) for at, op in enumerate(prefix)}
        spent = sum(self._costs[operator] for operator in prefix)
        queue = [(spent + self._distances[fork], 0, spent, fork, parents.get(fork, (0, 0)))]
        while queue:
            total, _, spent, state, parent = heapq.heappop(queue)
            if state in closed:
                continue
            closed.add(state)
            parents[state] = parent
            if self._region.space.is_goal(state):
                states, operators = [state], []
                while states[-1]:
                    operators.append(parents[states[-1]][1])
                    states.append(parents[states[-1]][0])
                return Path(total, tuple(states[::-1]), tuple(operators[::-1]))
            for operator, to in self._edges(state, banned if state == fork else frozenset())[::-1]:
                cost, order = spent + self._costs[operator], next(self._latest_first)
                entry = (cost + self._distances[to], order, cost, to, (state, operator))
                heapq.heappush(queue, entry)
        return None
