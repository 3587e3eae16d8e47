"""The backward search, against Bellman and Ford's algorithm."""

import math
import random
from array import array

import pytest

from planner.mdp.dijkstra import Dijkstra
from planner.mdp.graph import Graph
from planner.runtime.budget import Budget

STATES, EDGES = 2000, 5000  # so that one value has more edges than a batch


@pytest.mark.parametrize("costs", [(1, 1), (0, 1), (1, 3)])
def test_each_state_gets_its_least_cost(costs):
    pick = random.Random(0).randrange
    edges = [(pick(STATES), pick(len(costs)), pick(STATES)) for _ in range(EDGES)]
    graph = Graph(Budget())
    graph.sources, graph.operators, graph.targets = (
        array("i", column) for column in zip(*edges, strict=True)
    )
    graph.edge_count = EDGES
    least = [0 if state % 4 == 0 else math.inf for state in range(STATES)]
    for value in least:
        graph.is_goal.push(value == 0)
    before = None
    while least != before:
        before = least.copy()
        for source, operator, target in edges:
            least[source] = min(least[source], costs[operator] + least[target])
    values = Dijkstra(graph, array("q", costs)).values
    assert list(values) == [value if value < math.inf else -1 for value in least]
